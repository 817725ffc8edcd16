// Reads settings.json in the data directory. The window keeps it, and commands use it too.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace undercroft {

inline constexpr std::string_view kStunServerSetting = "stun_server";

std::filesystem::path settings_file(const std::filesystem::path& data);

struct SettingsDocument {
  nlohmann::json entries;  ///< An object, with its names in lower case.
  std::optional<int> first_comment_line;
};
/// It has no entries if there is no file. Comments in the style of C++ are skipped.
Result<SettingsDocument> read_settings_file(const std::filesystem::path& data);

/// The setting's value, if it names a server.
Result<std::string> read_stun_server(const nlohmann::json& value);
/// That setting from the file, or else the default.
Result<std::string> load_stun_server(const std::filesystem::path& data);

}  // namespace undercroft
