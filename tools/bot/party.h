// Leads a party of bots through a world, wherever that world runs, and reports how it went.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "tools/bot/tactics.h"

namespace undercroft::bot {

struct PartyOptions {
  std::uint64_t seed = 42;
  std::string rules_file;  ///< Empty for the default.
  int size = 3;
  PlayStyle style = PlayStyle::Careful;
  /// The party stops once it has come through this many levels. All of them is a win.
  int levels = kLevels;
  /// Called when the party reaches a level, and when one of them falls.
  std::function<void(const std::string&)> progress = [](const std::string&) {};
};

enum class Outcome : std::uint8_t {
  Arrived,  ///< Through the levels that were asked for.
  Won,
  Fell,  ///< All were down at once.
};

struct PartyReport {
  Outcome outcome{};
  int deepest = 0;
  int falls = 0;
  int treasure = 0;
  Millis played_ms = 0;
};

std::string describe(const PartyReport& report);

/// A line protocol session for each member of the party, all in one world.
class Connections {
 public:
  virtual ~Connections() = default;
  virtual void send(int member, std::string_view lines) = 0;
  /// A line that has come, without its end.
  virtual std::optional<std::string> receive(int member) = 0;
  /// Waits briefly, and returns the time. It fails if a member's game has ended.
  virtual Result<Millis> wait() = 0;
};

/// It fails if the party gets stuck, or if its replicas do not come to agree at the end.
Result<PartyReport> lead_party(Connections& connections, const PartyOptions& options);

}  // namespace undercroft::bot
