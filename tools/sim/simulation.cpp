#include "tools/sim/simulation.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/world/dungeon_bytes.h"
#include "generator/generator.h"

namespace undercroft::sim {

Simulation::Simulation(std::shared_ptr<const Dungeon> dungeon, std::uint64_t seed, bool peaceful,
                       std::optional<std::uint64_t> dungeon_seed)
    : dungeon_(std::move(dungeon)),
      header_{.seed = dungeon_seed,
              .generator = kGeneratorVersion,
              .dungeon = digest_of(*dungeon_),
              .peaceful = peaceful,
              .rules = dungeon_->rules},
      rng_(mix(seed, 1)),
      network_(agenda_, mix(seed, 2)) {
  SecureRandom random(header_.dungeon);
  header_.key = net::generate_world_key(random).text;
}

int Simulation::add_peer(const Entrance& entrance, Uplink uplink) {
  const int peer = peers();
  Machine& added = machines_.emplace_back(agenda_, network_, uplink, entrance, rng_.next());
  events_.emplace_back();
  added.on_event = [this, peer](Event event) { events_[peer].push_back(std::move(event)); };
  if (peer == 0) {
    assert(network_.public_address(peer));
    added.disk.create("simulated", header_, *dungeon_).value();
  }
  start(peer);
  return peer;
}

void Simulation::start(int peer) {
  if (machine(peer).core() != nullptr) return;
  if (machine(peer).disk.has_world()) return machine(peer).resume();
  for (int member = 0; member < peers(); ++member) {
    if (join_through(peer, member)) return;
  }
}

bool Simulation::join_through(int peer, int member, const std::optional<net::WorldKey>& key) {
  const std::optional<Address> address = network_.share_router(peer, member)
                                             ? network_.local_address(member)
                                             : network_.public_address(member);
  if (!address || machine(member).replica() == nullptr) return false;
  machine(peer).join(key.value_or(machine(member).core()->mesh().key()), *address);
  return true;
}

bool Simulation::run_until(const std::function<bool()>& condition, Millis limit_ms) {
  for (const Millis end_ms = now_ms() + limit_ms; !condition(); run_for(kTickMs)) {
    if (now_ms() >= end_ms) return false;
  }
  return true;
}

std::optional<net::Member> Simulation::link(int peer, int other) const {
  if (machine(peer).core() == nullptr) return std::nullopt;
  for (const net::Member& member : machine(peer).core()->mesh().members()) {
    if (member.key == machine(other).id()) return member;
  }
  return std::nullopt;
}

bool Simulation::everyone_playing() const {
  return std::ranges::all_of(machines_, &Machine::playing);
}

bool Simulation::agreed() const {
  std::optional<Digest> first;
  return std::ranges::all_of(machines_, [&](const Machine& one) {
    if (one.replica() == nullptr) return true;
    const Digest digest = one.replica()->world().facts().digest();
    if (!first) first = digest;
    return digest == first;
  });
}

std::vector<Event> Simulation::take_events(int peer) { return std::exchange(events_[peer], {}); }

}  // namespace undercroft::sim
