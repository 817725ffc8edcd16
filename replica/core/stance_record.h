// Converts between a being's stance and its 8-byte record, and between a place and its number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "engine/rules/movement.h"
#include "proto/record.h"

namespace undercroft {

/// A record's pid for its sender's own player. The others are aliases for monsters' tags.
inline constexpr std::uint16_t kOwnPlayerPid = 0;
inline constexpr std::size_t kMaxAliases = std::numeric_limits<std::uint16_t>::max();

inline proto::LevelRecord to_record(const Stance& stance, std::uint16_t pid) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  return {byte(stance.place.level),
          {byte(stance.place.cell.x), byte(stance.place.cell.y),
           byte(stance.spos | (static_cast<int>(stance.pose) << 4)), stance.body, stance.head,
           stance.weapon, pid}};
}

/// A place as messages give it.
constexpr std::uint32_t number_of(Place place) {
  return (place.level * kCells) + index_of(place.cell);
}
/// Nothing unless it lies in a dungeon of `depth` levels.
constexpr std::optional<Place> place_numbered(std::uint32_t number, int depth) {
  if (number >= static_cast<std::uint32_t>(depth * kCells)) return std::nullopt;
  return Place{cell_at(static_cast<int>(number % kCells)), static_cast<int>(number / kCells)};
}

/// Nothing unless every field is in range, for a dungeon of `depth` levels.
inline std::optional<Stance> to_stance(const proto::LevelRecord& entry, int depth) {
  const proto::Record& record = entry.record;
  const Place place{{record.dx, record.dy}, entry.level};
  const int spos = record.spos & 15;
  const int pose = record.spos >> 4;
  if (!inside(place) || place.level >= depth || spos > 8 || pose >= kPoses) return std::nullopt;
  return Stance{place,
                static_cast<std::uint8_t>(spos),
                static_cast<Pose>(pose),
                record.bvec,
                record.hvec,
                record.wvec};
}

}  // namespace undercroft
