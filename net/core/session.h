// One conversation with one peer, from the first message of its handshake to its end.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "net/core/circuit.h"
#include "net/core/control.h"
#include "net/core/link.h"
#include "net/core/wire.h"

namespace undercroft::net {

/// Turns a handshake into a link, and is both to its caller.
class SecureChannel {
 public:
  SecureChannel(Role role, const Identity& identity, const CipherKey& pre_shared, Millis now);

  /// As Link::receive. The handshake's own messages yield nothing.
  Result<std::optional<Bytes>> receive(const Frame& frame, Millis now);
  std::vector<Frame> take_frames();

  /// Null until the handshake is finished; `peer` holds from then on.
  Link* link() { return link_ ? &*link_ : nullptr; }
  [[nodiscard]] const Link* link() const { return link_ ? &*link_ : nullptr; }
  [[nodiscard]] const PublicKey& peer() const { return peer_; }

 private:
  bool continue_handshake(Millis now);

  std::optional<Handshake> handshake_;
  std::optional<Link> link_;
  PublicKey peer_{};
  std::vector<Frame> handshake_frames_;
  Millis wrote_at_;
};

struct DirectPath {
  ConnectionId connection{};
  Address address;
};
struct RelayedPath {
  PublicKey relay{};
  Alias far_end{};
  std::uint32_t circuit = 0;
  bool opened = false;
  [[nodiscard]] bool carries(const PublicKey& via, const Parcel& parcel) const {
    return relay == via && far_end == parcel.far_end &&
           (circuit == parcel.circuit || parcel.step == Parcel::Step::Lost);
  }
};
using Path = std::variant<DirectPath, RelayedPath>;

struct Session {
  enum class Stage : std::uint8_t {
    Greeting,  ///< The handshake and the hellos.
    Weighing,  ///< Each end decides whether it wants this link.
    Linked,
    Refusing,  ///< We said no, and wait for the other end to hang up.
    Ended,
  };

  Path path;
  SecureChannel channel;
  Millis give_up_at = 0;  ///< Unless it is linked by then.
  Stage stage = Stage::Greeting;

  /// Why we dialled, if we did: for a contact, or for an invite.
  std::optional<PublicKey> sought;
  std::optional<Address> invite;

  Hello hello;
  /// When an older link to this peer was asked for proof of life.
  std::optional<Millis> challenged_at;
  bool accept_sent = false;
  std::optional<Accept> accept_heard;
  /// Messages that overtook the Accept on another lane.
  std::vector<Frame> early;
  std::size_t early_bytes = 0;
  /// The key that the peer is known to use.
  WorldKey key;
  /// Turns the peer's key generations into ours.
  std::uint32_t generation_offset = 0;

  [[nodiscard]] const PublicKey& peer() const { return channel.peer(); }
  [[nodiscard]] const DirectPath* direct() const { return std::get_if<DirectPath>(&path); }
  [[nodiscard]] const RelayedPath* relayed() const { return std::get_if<RelayedPath>(&path); }
  [[nodiscard]] Route route() const { return direct() != nullptr ? Route::Direct : Route::Relayed; }
  [[nodiscard]] bool is_linked() const { return stage == Stage::Linked; }
  [[nodiscard]] bool is_pending() const { return stage != Stage::Linked && stage != Stage::Ended; }
};

}  // namespace undercroft::net
