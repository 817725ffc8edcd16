// The fellows that a peer knows of, where they were, and when to look for them next.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "net/core/control.h"
#include "net/core/limits.h"

namespace undercroft::net {

struct Fellow {
  Contact contact;
  std::uint64_t token = 0;  ///< Marks the probes sent to it.
  std::optional<Route> route;
  std::optional<Route> last_route;
  Millis sought_since = 0;
  Millis probe_at = 0;
  /// A member that has a direct link to it, and when to stop hoping for one of our own.
  std::optional<PublicKey> relay;
  Millis relay_at = 0;
  std::string refusal_told;  ///< The code of the last one, since it was last linked.

  /// Probes at once and often, for a while.
  void seek_afresh(Millis now);
  void schedule_probe(Millis now);
};

class AddressBook {
 public:
  /// Puts `contact`'s addresses before those already known. A full book forgets whom it has not
  /// heard of for longest, so this ends references to other fellows.
  Fellow& learn(const Contact& contact, Millis now);
  /// Someone else answers there now.
  void forget_address(const PublicKey& key, Address address);
  void forget(const PublicKey& key);

  Fellow* find(const PublicKey& key);
  Fellow* find_by_token(std::uint64_t token);
  std::span<Fellow> fellows() { return fellows_; }
  [[nodiscard]] std::span<const Fellow> fellows() const { return fellows_; }

  /// Those heard of longest ago come first.
  [[nodiscard]] std::vector<Contact> contacts() const;
  /// Whether a key or an address has come or gone since the last call.
  bool take_changed();

 private:
  std::vector<Fellow> fellows_;
  bool changed_ = false;
};

}  // namespace undercroft::net
