// The messages of the control lane as checked values. proto/net.proto explains their fields.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "base/bytes.h"
#include "net/mesh.h"

namespace undercroft::net {

struct Contact {
  PublicKey key{};
  /// Each list has the likeliest first.
  std::vector<Address> addresses;
  std::vector<HostPort> names;
  bool only_invited = false;  ///< They were offered this world, and have never been seen in it.
  bool operator==(const Contact&) const = default;
};

/// Where a peer believes that it can be dialled.
struct DialInfo {
  std::vector<Address> addresses;
  bool reachable = false;
  std::vector<HostPort> names;
  bool operator==(const DialInfo&) const = default;
};

struct Hello {
  std::optional<Realm> realm;
  std::uint64_t run = 0;
  std::uint32_t key_generation = 0;
  DialInfo dial_info;
  std::optional<Address> invited_at;
  KeyHistory key_history;
};
struct Accept {
  std::uint32_t serial = 0;
};
enum class Refusal : std::uint8_t { OtherRealm, Full, Twin };
struct Introductions {
  std::vector<Contact> contacts;
};
struct Seek {
  std::vector<PublicKey> keys;
};
struct KeyOrder {
  std::uint32_t generation = 0;
  WorldKey key;
  KeyHistory history;
};
struct ShutOutNotice {
  ShutOuts shut_outs;
};
using ControlMessage =
    std::variant<Hello, Accept, Refusal, Introductions, Seek, KeyOrder, ShutOutNotice>;

Bytes encode_control(const ControlMessage& control);
/// Nothing if it is malformed or past a limit. Addresses that cannot be dialled are left out.
std::optional<ControlMessage> decode_control(ByteView bytes);

Bytes encode_contacts(const std::vector<Contact>& contacts);
std::optional<std::vector<Contact>> decode_contacts(ByteView bytes);

Bytes encode_key_ring(const KeyRing& ring);
std::optional<KeyRing> decode_key_ring(ByteView bytes);

}  // namespace undercroft::net
