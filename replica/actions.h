// What a player can ask for, and what they are told.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/result.h"
#include "engine/rules/combat.h"

namespace undercroft {

/// A player's public key.
using PlayerId = std::array<std::uint8_t, 32>;

/// In characters.
inline constexpr std::size_t kMaxNameLength = 32;
inline constexpr std::size_t kMaxChatLength = 1000;

namespace action {

/// One cell. It opens a door in the way, and falls where there is no floor.
struct Step {
  Direction direction{};
};
/// By way of doors, the party's keys, stairs and ladders. A wound ends it.
struct Goto {
  Cell cell;
  std::optional<int> level;
};
/// Takes the stairs or the ladder underfoot.
struct Climb {};
struct Look {
  Angle angle = 0;
};
/// A blow if the monster is close, and otherwise a shot. It waits for the last one's recovery.
struct Attack {
  Tag target{};
};
/// A blow or shot along the weapon, at whatever is there. Refused while recovering.
struct Swing {
  Reach reach{};
  int pitch = 0;  ///< 256ths of a turn above the horizon.
};
struct Revive {
  Tag player{};
};
/// A fallen player stops waiting for a friend.
struct Wake {};
struct Take {
  Tag item{};
};
struct Drop {
  Tag item{};
};
/// Drinks a potion, or takes up a weapon or armour in place of the best one carried.
struct Use {
  Tag item{};
};
struct Say {
  std::string text;
  bool shout = false;
};
struct Spawn {
  MonsterKind kind{};  ///< One of the world's own comes from Rules::monster_named.
};

}  // namespace action

using Action = std::variant<action::Step, action::Goto, action::Climb, action::Look, action::Attack,
                            action::Swing, action::Revive, action::Wake, action::Take, action::Drop,
                            action::Use, action::Say, action::Spawn>;

/// A stick or held keys. It holds until the next one.
struct Steering {
  Angle heading = 0;  ///< Where to walk. The body turns that way even when it is blocked.
  int percent = 0;    ///< Of walking speed. Above 0, it ends a Step or Goto.
  Angle head = 0;
  Angle weapon = 0;
};

/// Pairs an action with its answer.
enum class Ticket : std::uint64_t {};

namespace event {

/// Comes once for each action, after whatever the action changed is on the disk.
struct Answer {
  Ticket ticket{};
  Result<Tag> result;  ///< The monster that was spawned or hit, or else Tag::None.
  /// For `rekey`: those who stored the new key, and those linked when it began who did not.
  std::vector<PlayerId> received;
  std::vector<PlayerId> missed;
};
struct Chat {
  PlayerId from{};
  std::string name;
  std::string text;
  bool shout = false;
};
struct Note {
  std::string text;
};

enum class CueKind : std::uint8_t {
  Swing,       ///< `subject` struck a blow, whether or not it landed.
  Shot,        ///< `subject` shot towards `to`.
  Hit,         ///< A monster lost `amount`.
  Hurt,        ///< A player lost `amount`, to something at `to`.
  Death,       ///< A monster died.
  Healed,      ///< A player drank, or was revived.
  Fallen,      ///< A player's health ran out.
  Dropped,     ///< This player dropped `amount` levels.
  Climbed,     ///< This player took stairs or a ladder.
  DoorOpened,  ///< At `at`.
  DoorLocked,  ///< This player walked into a door that the party has no key for.
  Taken,       ///< This player got the item `subject`.
  Arrived,     ///< A player came, or came back to life from stone.
  Petrified,
  Victory,
};

/// A moment for a front end to show or sound.
struct Cue {
  CueKind kind{};
  Tag subject = Tag::None;
  Place at;
  Place to;
  int amount = 0;
};

}  // namespace event

using Event = std::variant<event::Answer, event::Chat, event::Note, event::Cue>;

}  // namespace undercroft
