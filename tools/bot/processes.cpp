#include "tools/bot/processes.h"

#include <chrono>
#include <thread>
#include <vector>

#include "base/os/clock.h"
#include "base/os/process.h"
#include "base/os/signals.h"

namespace undercroft::bot {
namespace {

constexpr Millis kTimeoutMs = 60'000;
constexpr std::chrono::milliseconds kPollInterval{10};

class Processes final : public Connections {
 public:
  /// Returns the invite on the new member's READY line.
  Result<std::string> add(const std::vector<std::string>& command) {
    auto started = os::Process::start(command);
    if (!started) return fail(started);
    os::Process& process = *members_.emplace_back(std::move(*started));
    const std::string ready = process.read_line(kTimeoutMs).value_or("");
    if (!ready.starts_with("READY ")) return fail("a game did not start: {}", process.errors());
    return ready.substr(ready.rfind(' ') + 1);
  }

  void send(int member, std::string_view lines) override { members_[member]->write(lines); }
  std::optional<std::string> receive(int member) override { return members_[member]->read_line(0); }

  Result<Millis> wait() override {
    std::this_thread::sleep_for(kPollInterval);
    if (os::quit_requested()) return fail("interrupted");
    for (const auto& process : members_) {
      if (process->wait(0)) return fail("a game ended: {}", process->errors());
    }
    return monotonic_ms();
  }

  Result<void> quit() {
    for (const auto& process : members_) process->write("stop\nquit\n");
    for (const auto& process : members_) {
      if (process->wait(kTimeoutMs) != 0) {
        return fail("a game did not end cleanly: {}", process->errors());
      }
    }
    return {};
  }

 private:
  std::vector<std::unique_ptr<os::Process>> members_;
};

}  // namespace

Result<PartyReport> play_processes(const std::string& program, const std::filesystem::path& data,
                                   const PartyOptions& options) {
  Processes processes;
  std::vector<std::string> opening{"host", "bots", "--seed", std::to_string(options.seed)};
  if (!options.rules_file.empty()) opening.insert(opening.end(), {"--rules", options.rules_file});
  for (int member = 1; member <= options.size; ++member) {
    const std::string name = fmt::format("bot{}", member);
    std::vector<std::string> command{program, "--data", (data / name).string()};
    command.insert(command.end(), opening.begin(), opening.end());
    command.insert(command.end(),
                   {"--name", name, "--bind", "127.0.0.1", "--port", "0", "--stdio"});
    const Result<std::string> invite = processes.add(command);
    if (!invite) return fail(invite);
    opening = {"join", *invite};
  }
  Result<PartyReport> report = lead_party(processes, options);
  if (const Result<void> left = processes.quit(); report && !left) return fail(left);
  return report;
}

}  // namespace undercroft::bot
