#include "replica/peer/live_peer.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/os/clock.h"

namespace undercroft {

LivePeer::LivePeer(const PeerSetup& setup, std::unique_ptr<net::Endpoint> endpoint,
                   std::unique_ptr<Disk> disk)
    : core_(setup, SecureRandom::unpredictable(), monotonic_ms()),
      endpoint_(std::move(endpoint)),
      disk_(std::move(disk)) {}

LivePeer::~LivePeer() { static_cast<void>(leave()); }

Result<void> LivePeer::start(const PeerOptions& options,
                             const std::function<void(PeerCore&)>& first_input) {
  turn([&] {
    asks_router_ = options.upnp;
    stun_server_ = options.stun;
    if (options.upnp) endpoint_->map_port(core_.mesh());
    first_input(core_);
  });
  network_thread_ = std::jthread([this] { run_network(); });
  const std::stop_callback cancel(
      options.cancel, [&] { turn([&] { core_.abort({"cancelled", code::kCancelled}); }); });

  std::optional<net::Waiting> shown;
  for (bool started = false; !started;) {
    std::vector<std::string> progress;
    std::optional<net::Waiting> waiting;
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] {
        progress = core_.take_progress();
        waiting = core_.mesh().waiting();
        if (waiting == shown) waiting.reset();
        // The first invite should hold the outer address.
        started = core_.phase() > PeerCore::Phase::Playing ||
                  (core_.phase() == PeerCore::Phase::Playing && !core_.mesh().awaits_stun());
        return started || !progress.empty() || waiting;
      });
    }
    if (options.progress) std::ranges::for_each(progress, std::cref(options.progress));
    if (waiting && !started) options.on_waiting(*(shown = waiting));
  }
  if (const std::optional<Error> why = failure()) return tl::unexpected(*why);
  turn([&] { endpoint_->announce(core_.world_name()); });
  return {};
}

void LivePeer::turn(const std::function<void()>& input) {
  const std::scoped_lock lock(mutex_);
  const auto ticks = [&] { return core_.replica() != nullptr ? core_.replica()->ticks() : 0; };
  const std::uint32_t ticks_before = ticks();
  const Millis now_ms = monotonic_ms();
  PeerCore::Output output = core_.turn(now_ms, [&] {
    input();
    if (!endpoint_) return;
    endpoint_->deliver_to(core_.mesh(), now_ms);
    for (std::string& text : endpoint_->take_notices()) core_.note(std::move(text));
  });
  for (DiskJob& job : output.disk_jobs) {
    disk_thread_.post([this, job = std::move(job)] { turn(job(*disk_)); });
  }
  if (endpoint_) {
    endpoint_->send_for(core_.mesh(), output.datagrams);
    if (core_.due_at() < network_wakes_at_ || core_.is_closed()) endpoint_->wake();
  }
  interrupted_ = interrupted_ || ticks() != ticks_before;
  changed_.notify_all();
}

void LivePeer::run_network() {
  for (;;) {
    turn([&] { network_wakes_at_ = 0; });
    std::unique_lock lock(mutex_);
    if (core_.is_closed()) return;
    const Millis wakes_at = network_wakes_at_ = core_.due_at();
    lock.unlock();
    endpoint_->wait(wakes_at - monotonic_ms());
  }
}

Ticket LivePeer::act(const Action& action) {
  Ticket ticket{};
  turn([&] { ticket = core_.act(action); });
  return ticket;
}

void LivePeer::stop() {
  turn([&] { core_.stop(); });
}

void LivePeer::steer(const Steering& steering) {
  turn([&] { core_.steer(steering); });
}

Ticket LivePeer::rekey(const std::vector<PlayerId>& shut_out) {
  Ticket ticket{};
  turn([&] { ticket = core_.rekey(shut_out); });
  return ticket;
}

void LivePeer::set_name(const std::string& name) {
  turn([&] { core_.set_name(name); });
}

void LivePeer::set_avatar(std::shared_ptr<const Avatar> avatar) {
  turn([&] { core_.set_avatar(std::move(avatar)); });
}

void LivePeer::map_port() {
  turn([&] {
    asks_router_ = true;
    if (core_.phase() == PeerCore::Phase::Playing) endpoint_->map_port(core_.mesh());
  });
}

Result<void> LivePeer::ask_stun(const std::string& server) {
  return net::parse_stun_server(server).map([&](const net::HostPort& parsed) {
    turn([&] {
      stun_server_ = server;
      core_.mesh().ask_stun(parsed);
    });
  });
}

Result<void> LivePeer::call(const std::string& code) {
  Result<void> begun;
  turn([&] { begun = core_.call(code); });
  return begun;
}

Sequel LivePeer::sequel_of(Handover handover) const {
  return {std::move(handover), core_.snapshot(), asks_router_, stun_server_};
}

Result<NextWorld> LivePeer::again(const std::string& seed) {
  Result<Sequel> sequel;
  turn([&] { sequel = core_.offer_world().map([&](const auto& it) { return sequel_of(it); }); });
  return sequel.map([&](const Sequel& it) { return host_next_world(it, seed); });
}

Result<NextWorld> LivePeer::follow() {
  Result<Sequel> sequel;
  turn([&] { sequel = core_.accept_offer().map([&](const auto& it) { return sequel_of(it); }); });
  return sequel.map(join_next_world);
}

std::vector<Event> LivePeer::poll(Millis timeout_ms) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::milliseconds(timeout_ms),
                    [&] { return !core_.events().empty() || interrupted_ || core_.failure(); });
  interrupted_ = false;
  return core_.events().take();
}

void LivePeer::interrupt() {
  const std::scoped_lock lock(mutex_);
  interrupted_ = true;
  changed_.notify_all();
}

Snapshot LivePeer::snapshot() {
  turn([] {});
  const std::scoped_lock lock(mutex_);
  return core_.snapshot();
}

net::Reachability LivePeer::reachability() {
  const std::scoped_lock lock(mutex_);
  return core_.mesh().reachability();
}

net::Diagnosis LivePeer::diagnosis() {
  const std::scoped_lock lock(mutex_);
  return core_.mesh().diagnosis();
}

std::optional<std::string> LivePeer::parting_warning() {
  const std::scoped_lock lock(mutex_);
  if (!core_.mesh().is_reachable()) return std::nullopt;
  const std::vector<net::Member> members = core_.mesh().members();
  if (members.empty() || std::ranges::any_of(members, &net::Member::reachable)) return std::nullopt;
  return "You are the only member who can be reached from the internet. The others can play on, "
         "but nobody outside their networks can join until you are back.";
}

std::optional<Error> LivePeer::failure() {
  const std::scoped_lock lock(mutex_);
  return core_.failure();
}

Result<void> LivePeer::leave() {
  const std::scoped_lock one_caller(leaving_);
  turn([&] { core_.leave(); });
  // If that thread could not be started, the disk's jobs must still end before the disk does.
  network_thread_.joinable() ? network_thread_.join() : run_network();

  // These close after the lock is released: that may take a write, and a call to the router.
  std::unique_ptr<net::Endpoint> endpoint;
  std::unique_ptr<Disk> disk;
  const std::scoped_lock lock(mutex_);
  endpoint = std::move(endpoint_);
  disk = std::move(disk_);
  if (core_.failure()) return tl::unexpected(*core_.failure());
  return {};
}

}  // namespace undercroft
