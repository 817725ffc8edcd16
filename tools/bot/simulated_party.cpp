#include "tools/bot/simulated_party.h"

#include <deque>

#include "app/line/session.h"
#include "tools/sim/simulation.h"

namespace undercroft::bot {
namespace {

using sim::Simulation;

constexpr Millis kMomentMs = kTickMs / 4;
/// Friends in one country, on ordinary lines.
constexpr sim::Weather kWeather{.latency_ms = 25, .jitter_ms = 10, .loss_percent = 1};

class SimulatedGame final : public line::Game {
 public:
  explicit SimulatedGame(sim::Machine& machine) : machine_(machine) {}

  Ticket act(const Action& action) override { return machine_.act(action); }
  void stop() override {
    machine_.turn([](PeerCore& core) { core.stop(); });
  }
  Ticket rekey(const std::vector<PlayerId>& shut_out) override {
    Ticket ticket{};
    machine_.turn([&](PeerCore& core) { ticket = core.rekey(shut_out); });
    return ticket;
  }
  Result<void> call(const std::string& code) override {
    Result<void> begun;
    machine_.turn([&](PeerCore& core) { begun = core.call(code); });
    return begun;
  }
  Result<void> again(const std::string& /*seed*/) override { return follow(); }
  Result<void> follow() override { return fail("a simulated machine holds only one world"); }
  Snapshot snapshot() override { return machine_.core()->snapshot(); }
  net::Reachability reachability() override { return machine_.core()->mesh().reachability(); }

 private:
  sim::Machine& machine_;
};

class SimulatedConnections final : public Connections {
 public:
  explicit SimulatedConnections(Simulation& simulation) : simulation_(simulation) {
    for (int peer = 0; peer < simulation.peers(); ++peer) {
      sessions_.emplace_back(games_.emplace_back(simulation.machine(peer)));
    }
  }

  void send(int member, std::string_view lines) override { sessions_[member].handle_input(lines); }

  std::optional<std::string> receive(int member) override {
    const std::string_view output = sessions_[member].output();
    if (output.empty()) return std::nullopt;
    std::string line(output.substr(0, output.find('\n')));
    sessions_[member].consume_output(line.size() + 1);
    return line;
  }

  Result<Millis> wait() override {
    simulation_.run_for(kMomentMs);
    const bool ticked = simulation_.now_ms() % kTickMs < kMomentMs;
    for (int peer = 0; peer < simulation_.peers(); ++peer) {
      const std::vector<Event> events = simulation_.take_events(peer);
      if (ticked || !events.empty()) sessions_[peer].handle_events(events);
      if (simulation_.machine(peer).refused_messages() > 0)
        return fail("a replica refused another's message");
    }
    return simulation_.now_ms();
  }

 private:
  Simulation& simulation_;
  std::deque<SimulatedGame> games_;
  std::deque<line::Session> sessions_;
};

}  // namespace

Result<PartyReport> play_simulated_party(const PartyOptions& options) {
  const Result<std::shared_ptr<const Dungeon>> dungeon = grow_dungeon(options);
  if (!dungeon) return fail(dungeon);
  Simulation simulation(*dungeon, options.seed);
  simulation.network().weather = kWeather;
  for (int member = 1; member <= options.size; ++member) {
    simulation.add_peer({.name = fmt::format("bot{}", member)});
    if (!simulation.run_until([&] { return simulation.everyone_playing(); })) {
      return fail("a bot could not enter the world");
    }
  }
  SimulatedConnections connections(simulation);
  return lead_party(connections, options);
}

}  // namespace undercroft::bot
