#include "tests/net/paper_network.h"

#include <algorithm>

namespace undercroft::net {

Machine::Machine(PaperNetwork& network, Address at, const std::string& name,
                 const WorldKey& world_key)
    : address(at),
      key(identity_named(name).public_key),
      node(*this, identity_named(name), world_key, kRealm),
      network_(network) {}

std::optional<ConnectionId> Machine::connect(Address to) {
  const ConnectionId connection{++network_.connections_made_};
  connections_[connection] = {to, address, {ConnectionAccepted{connection, address}}};
  return connection;
}

void Machine::send(ConnectionId connection, Frame frame) {
  const auto far = connections_.find(connection);
  if (far == connections_.end() || far->second.own_address != address) return;
  if (is_reliable(frame.lane)) {
    far->second.held.emplace_back(FrameArrived{connection, std::move(frame)});
    pass(connection);
  } else {
    network_.carry(*this, far->second.address, FrameArrived{connection, std::move(frame)});
  }
}

void Machine::pass(ConnectionId connection) {
  Far& far = connections_.at(connection);
  if (far.own_address != address) return;
  std::erase_if(far.held,
                [&](const WireEvent& event) { return network_.carry(*this, far.address, event); });
}

void Machine::close(ConnectionId connection) {
  const auto far = connections_.extract(connection);
  if (!far.empty() && far.mapped().own_address == address) {
    network_.carry(*this, far.mapped().address, ConnectionClosed{connection});
  }
}

void Machine::send_datagram(Address to, ByteView bytes) {
  network_.carry(*this, to, DatagramArrived{address, to_bytes(bytes)});
}

std::optional<Route> Machine::route_to(const Machine& other) const {
  for (const Member& member : node.members()) {
    if (member.key == other.key) return member.route;
  }
  return std::nullopt;
}

Address PaperNetwork::fresh_address() { return {0x0A000000 + ++addresses_given_, kDefaultPort}; }

Machine& PaperNetwork::start(const std::string& name) {
  return machines_.emplace_back(*this, fresh_address(), name, key_);
}

Machine& PaperNetwork::join(const std::string& name, const Machine& member) {
  Machine& machine = start(name);
  machine.node.dial(member.address, now_);
  return machine;
}

Machine& PaperNetwork::restart(const std::string& name, const Machine& before) {
  Machine& machine = start(name);
  machine.node.recall(before.node.contacts(), now_);
  return machine;
}

void PaperNetwork::clear() {
  machines_.clear();
  walls_.clear();
}

void PaperNetwork::wall(const Machine& first, const Machine& second) {
  walls_.insert({{&first, &second}, {&second, &first}});
}

void PaperNetwork::open_wall(const Machine& first, const Machine& second) {
  walls_.erase({&first, &second});
  walls_.erase({&second, &first});
}

bool PaperNetwork::carry(const Machine& from, Address to, const WireEvent& event) {
  const auto target = std::ranges::find(machines_, to, &Machine::address);
  if (target == machines_.end() || !from.plugged_in || !target->plugged_in ||
      walls_.contains({&from, &*target})) {
    return false;
  }
  target->inbox_.emplace(now_ + delay_ms_, event);
  return true;
}

void PaperNetwork::step() {
  now_ += 10;
  for (Machine& machine : machines_) {
    if (!machine.running) continue;
    std::vector<WireEvent> arrived;
    while (!machine.inbox_.empty() && machine.inbox_.begin()->first <= now_) {
      arrived.push_back(std::move(machine.inbox_.extract(machine.inbox_.begin()).mapped()));
      if (const auto* accepted = std::get_if<ConnectionAccepted>(&arrived.back())) {
        machine.connections_[accepted->connection] = {accepted->from, machine.address};
      } else if (const auto* frame = std::get_if<FrameArrived>(&arrived.back())) {
        machine.frames_seen.push_back(frame->frame.bytes);
      }
    }
    // Only when the node asks for it, so that a forgotten deadline shows.
    if (!arrived.empty() || machine.node.due_at() <= now_) machine.node.advance(arrived, now_);
    machine.take(machine.node.take_events());
    for (const auto& [connection, far] : machine.connections_) machine.pass(connection);
  }
}

void PaperNetwork::run_for(Millis duration_ms) {
  time_until([] { return false; }, duration_ms);
}

Millis PaperNetwork::time_until(const std::function<bool()>& condition, Millis limit_ms) {
  const Millis start_at = now_;
  while (!condition()) {
    if (now_ >= start_at + limit_ms) return kNever;
    step();
  }
  return now_ - start_at;
}

Millis PaperNetwork::time_to_link(const std::vector<Machine*>& group) {
  return time_until([&] {
    return std::ranges::all_of(group, [&](const Machine* one) {
      return one->linked.size() == group.size() - 1 &&
             std::ranges::all_of(group, [&](const Machine* other) {
               return other == one || one->linked.contains(other->key);
             });
    });
  });
}

}  // namespace undercroft::net
