#include "base/log.h"

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <array>

#include "base/text.h"

namespace undercroft {

void log_line(Severity severity, std::string_view line) {
  static const auto logger = [] {
    auto made = spdlog::stderr_logger_mt("undercroft");
    made->set_pattern("[%T] %v");
    spdlog::cfg::load_env_levels();
    return made;
  }();
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn};
  logger->log(kLevels[static_cast<std::size_t>(severity)], clean_text(line));
}

}  // namespace undercroft
