// Peer's implementation: drives a PeerCore with a real socket, clock and disk.
//
// One mutex guards the core. The network thread, the disk thread and callers each take it and run a
// turn.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "net/live/endpoint.h"
#include "replica/peer.h"
#include "replica/peer/disk_thread.h"
#include "replica/peer/next_world.h"
#include "replica/peer/peer_core.h"

namespace undercroft {

class LivePeer final : public Peer {
 public:
  LivePeer(const PeerSetup& setup, std::unique_ptr<net::Endpoint> endpoint,
           std::unique_ptr<Disk> disk);
  ~LivePeer() override;

  /// `first_input` calls `resume` or `join`. Blocks until the world is playable.
  Result<void> start(const PeerOptions& options, const std::function<void(PeerCore&)>& first_input);

  Ticket act(const Action& action) override;
  void stop() override;
  void steer(const Steering& steering) override;
  Ticket rekey(const std::vector<PlayerId>& shut_out) override;
  void set_name(const std::string& name) override;
  void set_avatar(std::shared_ptr<const Avatar> avatar) override;
  void map_port() override;
  Result<void> ask_stun(const std::string& server) override;
  Result<void> call(const std::string& code) override;
  Result<NextWorld> again(const std::string& seed) override;
  Result<NextWorld> follow() override;
  std::vector<Event> poll(Millis timeout_ms) override;
  void interrupt() override;
  Snapshot snapshot() override;
  net::Reachability reachability() override;
  net::Diagnosis diagnosis() override;
  std::optional<std::string> parting_warning() override;
  std::optional<Error> failure() override;
  Result<void> leave() override;

 private:
  /// Takes the lock, and runs a turn with `input` and the datagrams that have come.
  void turn(const std::function<void()>& input);
  void run_network();
  /// Call it within a turn.
  [[nodiscard]] Sequel sequel_of(Handover handover) const;

  std::mutex mutex_;
  std::condition_variable changed_;
  PeerCore core_;
  std::unique_ptr<net::Endpoint> endpoint_;  ///< Null after leaving, like `disk_`.
  std::unique_ptr<Disk> disk_;
  Millis network_wakes_at_ = 0;
  bool interrupted_ = false;
  // What the player has allowed, by an option or during play.
  bool asks_router_ = false;
  std::string stun_server_;

  std::mutex leaving_;
  DiskThread disk_thread_;
  std::jthread network_thread_;
};

}  // namespace undercroft
