// Records: what is sent to whom each tick, and what is made of those that arrive.
//
// A being in a fellow's range is sent whenever it changes, and twice more after its last change.
// One out of range is sent slowly. A heartbeat carries this peer's own record and the monster that
// has gone unsent longest, so even a run of losses leaves nobody misplaced for good.
#pragma once

#include <map>
#include <vector>

#include "proto/record.h"
#include "replica/core/context.h"
#include "replica/core/herd.h"

namespace undercroft {

namespace wire {
class Presence;
}

constexpr bool begins_attack(Pose before, Pose after) {
  return after != before && (after == Pose::Strike || after == Pose::Shoot);
}

/// The cue for a being that has just entered Strike or Shoot.
event::Cue attack_cue(const Terrain& terrain, Tag tag, const Stance& stance);

class Motion {
 public:
  Motion(Context& context, const Herd& herd) : context_(context), herd_(herd) {}

  void send_presence(const Fellow& fellow);
  /// False if it makes no sense.
  bool receive_presence(Fellow& fellow, const wire::Presence& presence) const;

  /// Sends this tick's batches.
  void send_records();
  /// Makes every monster's record due again: its receivers may have taken another peer for its
  /// owner.
  void resend_all();
  /// Returns the monsters that have just struck or shot; nothing if the batch makes no sense.
  std::optional<std::vector<Monster>> receive_records(Fellow& fellow, ByteView bytes);

 private:
  struct Range {
    Place eye;
    Bitboard clear;  ///< The level's sight board, which changes as doors open.
    Bitboard cells;
  };

  const Bitboard& range_of(Tag viewer, Place eye, int level);
  std::vector<Tag> owners_near_me();
  void add_my_record(Fellow& fellow, bool heartbeat, bool wanted);
  void add_monsters(Fellow& fellow, bool heartbeat);
  void add(Told& told, const Stance& stance);

  Context& context_;
  const Herd& herd_;
  std::map<std::pair<Tag, int>, Range> ranges_;  ///< By viewer and level.
  std::vector<proto::LevelRecord> records_;      ///< The batch being made.
};

}  // namespace undercroft
