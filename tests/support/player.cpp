#include "tests/support/player.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>

#include "base/os/clock.h"

namespace undercroft::test {

Player::Player(const std::string& data, const Words& arguments, const Words& prefix)
    : process(start(prefix + Words{built(), "--data", data} + arguments + Words{"--stdio"})) {
  if (!is_ready()) throw std::runtime_error("no READY line: " + process->errors());
}

bool Player::is_ready(Millis timeout_ms) {
  if (!invite.empty()) return true;
  std::istringstream first_line(process->read_line(timeout_ms).value_or(""));
  std::string word;
  return first_line >> word && word == "READY" && first_line >> address >> invite;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the player.
void Player::send(const std::string& command) { process->write(command + "\n"); }

std::string Player::answer() {
  const Millis deadline = monotonic_ms() + (3 * kTimeoutMs);
  while (const auto line = process->read_line(deadline - monotonic_ms())) {
    if (line->starts_with("OK") || line->starts_with("ERR ")) return *line;
    events.push_back(*line);
  }
  throw std::runtime_error("no answer: " + process->errors());
}

std::string Player::ask(const std::string& command) {
  send(command);
  return answer();
}

Json Player::status() { return Json::parse(ask("status").substr(3)); }

Json Player::sees(const std::string& name) {
  const Json now = status();
  for (const Json& player : now["players"]) {
    if (player["name"] == name) return player;
  }
  return nullptr;
}

bool Player::hears(const std::string& text) {
  return eventually([&] {
    ask("status");
    return std::ranges::any_of(
        events, [&](const std::string& line) { return line.find(text) != std::string::npos; });
  });
}

int Player::quit() {
  ask("quit");
  return process->wait(kTimeoutMs).value_or(-1);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the player.
void Player::crash() {
  process->kill();
  process->wait(kTimeoutMs);
}

bool converge(const std::vector<Player*>& players) {
  return eventually([&] {
    std::set<std::string> digests;
    for (Player* player : players) {
      const Json now = player->status();
      digests.insert(now["dungeon"].dump() + now["facts"].dump());
    }
    return digests.size() == 1;
  });
}

}  // namespace undercroft::test
