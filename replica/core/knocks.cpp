#include "replica/core/knocks.h"

#include <cassert>

#include "proto/replica.pb.h"
#include "replica/core/stance_record.h"
#include "replica/facts/tags.h"

namespace undercroft {
namespace {

// After this long the knock is taken to have missed the owner, and its records count again.
constexpr Millis kConfirmKnockMs = 1000;
// A weapon's stagger and its property's add up.
constexpr std::uint32_t kMaxKnockTicks = 2 * kMaxStaggerTicks;

}  // namespace

void Knocks::knock(const Monster& monster, int ticks, Cell cell) {
  const int level = monster.stance.place.level;
  Monster* knocked = world_.monster(monster.tag, level);
  assert(knocked != nullptr);
  stagger(*knocked, ticks, cell);
  if (!knocked->mine) unconfirmed_until_ms_[knocked->tag] = clock_.now_ms() + kConfirmKnockMs;
  show_stagger(*knocked, ticks);
  send(knocked->tag, {cell, level}, ticks, false);
}

void Knocks::plunge(const Monster& monster, Cell into) {
  const Place from = monster.stance.place;
  events_.cue({event::CueKind::Plunged, monster.tag, from, {into, from.level}});
  send(monster.tag, {into, from.level}, 0, true);
}

void Knocks::send(Tag monster, Place place, int ticks, bool falls) {
  wire::Message message;
  wire::Knock& knock = *message.mutable_knock();
  knock.set_monster(tags::bits(monster));
  knock.set_place(number_of(place));
  knock.set_ticks(ticks);
  knock.set_falls(falls);
  for (const LinkedPeer& peer : roster_.peers()) {
    if (peer.entered && has_level(ownership_.levels_followed(peer.stance), place.level)) {
      outbox_.send(peer, message);
    }
  }
}

void Knocks::show_stagger(const Monster& monster, int ticks) {
  steady_until_ms_[monster.tag] =
      clock_.now_ms() + ((ticks + world_.rules().stagger.steady_ticks) * kTickMs);
  events_.cue({event::CueKind::Staggered, monster.tag, monster.stance.place, monster.stance.place});
}

bool Knocks::is_steady(Tag monster) const { return steady_until_ms_.contains(monster); }

bool Knocks::receive(const wire::Knock& knock) {
  const std::optional<Place> place = place_numbered(knock.place(), world_.dungeon().depth);
  if (!place || knock.ticks() > kMaxKnockTicks) return false;
  Monster* monster = world_.monster(Tag{knock.monster()}, place->level);
  if (monster == nullptr) return true;
  if (knock.falls()) {
    events_.cue({event::CueKind::Plunged, monster->tag, monster->stance.place, *place});
    return true;
  }
  const auto ticks = static_cast<int>(knock.ticks());
  if (monster->mine) {
    // The sender may know of an open door that this peer has yet to hear of.
    const LevelBoards& boards = world_.terrain()[place->level];
    const Bitboard& ground = world_.rules().of(monster->kind).flies ? boards.fly : boards.walk;
    stagger(*monster, ticks, ground.has(place->cell) ? place->cell : monster->stance.place.cell);
  }
  show_stagger(*monster, ticks);
  return true;
}

bool Knocks::admits_record(Tag monster, Pose pose) {
  if (pose == Pose::Stagger) unconfirmed_until_ms_.erase(monster);
  return !unconfirmed_until_ms_.contains(monster);
}

void Knocks::tick() {
  const auto is_over = [this](const auto& entry) { return entry.second <= clock_.now_ms(); };
  std::erase_if(steady_until_ms_, is_over);
  std::erase_if(unconfirmed_until_ms_, is_over);
}

}  // namespace undercroft
