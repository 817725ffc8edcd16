#include "replica/game/traveller.h"

#include <algorithm>
#include <utility>

#include "engine/rules/standing.h"
#include "replica/facts/tags.h"

namespace undercroft {
namespace {

constexpr int kLeftBehindLevels = 2;
// A player who has come back may look around this far, and still catch up.
constexpr int kLookAroundCells = 8;

}  // namespace

int Traveller::party_level() const {
  std::array<int, kLevels> players{};
  for (const Body& player : roster_.bodies()) ++players[player.stance.place.level];
  if (const auto* most = std::ranges::max_element(players); *most > 0) {
    return static_cast<int>(most - players.data());
  }
  int deepest = 0;
  for (const PlayerId& id : world_.players()) {
    if (!world_.is_shut_out(id))
      deepest = std::max(deepest, world_.vitals(tags::player(id)).stairs);
  }
  return deepest;
}

std::optional<Place> Traveller::place_of(Tag player) const {
  if (const LinkedPeer* peer = roster_.find_player(player)) return peer->stance->place;
  const bool is_statue = std::ranges::any_of(world_.players(), [&](const PlayerId& id) {
    return id != self_.id && tags::player(id) == player && !world_.is_shut_out(id);
  });
  return is_statue ? std::optional(world_.statue(player).place) : std::nullopt;
}

bool Traveller::may_catch_up_to(Place place) const {
  return returned_at_ && std::abs(place.level - returned_at_->level) >= kLeftBehindLevels;
}

Result<void> Traveller::travel(Tag player) {
  const std::optional<Place> place = place_of(player);
  if (!place) return fail_as(code::kNoTarget, "no friend has that tag");
  if (!walker_.in_sanctuary() && player != catch_up_with()) {
    return fail_as(code::kNoSanctuary, "you can travel only from a sanctuary");
  }
  returned_at_.reset();
  editor_.change_vitals([&](fact::Vitals& vitals) { vitals.stairs = place->level; });
  walker_.put_near(safe_place_near(world_.terrain(), *place));
  return {};
}

std::optional<Tag> Traveller::catch_up_with() const {
  return returned_at_ && far_friend_ ? std::optional(tags::player(*far_friend_)) : std::nullopt;
}

void Traveller::check() {
  const Place here = self_.body().place;
  if (returned_at_ && (here.level != returned_at_->level ||
                       distance(here.cell, returned_at_->cell) > kLookAroundCells)) {
    returned_at_.reset();
  }
  if (!returned_at_) return;

  // A friend who is here comes before a statue, and of those the deepest. A statue above is no
  // goal.
  std::optional<PlayerId> chosen;
  std::pair<bool, int> best{false, here.level};
  for (const PlayerId& id : world_.players()) {
    const std::optional<Place> place = place_of(tags::player(id));
    if (!place) continue;
    const std::pair rank{roster_.find_player(tags::player(id)) != nullptr, place->level};
    if (rank > best) std::tie(chosen, best) = std::pair(id, rank);
  }
  if (!may_catch_up_to({{}, best.second})) chosen.reset();
  if (!std::exchange(far_friend_, chosen) && chosen) {
    events_.note(fmt::format("{} is on level {}. You can travel to them from where you stand.",
                             names_.of(*chosen), best.second));
  }
}

}  // namespace undercroft
