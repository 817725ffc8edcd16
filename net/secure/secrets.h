// The separate keys that come from one world key, and short keyed hashes under them.
#pragma once

#include <array>
#include <cstdint>

#include "base/bytes.h"
#include "net/keys.h"

namespace undercroft::net {

using CipherKey = std::array<std::uint8_t, 32>;
using TagKey = std::array<std::uint8_t, 16>;

struct Secrets {
  CipherKey handshake{};  ///< Noise's pre-shared key.
  TagKey probe{};
  /// One for each direction, so that a datagram cannot be turned back on its sender.
  TagKey from_dialler{};
  TagKey from_listener{};
};
Secrets secrets_of(const WorldKey& key);

/// SipHash-2-4.
std::uint64_t tag_of(const TagKey& key, ByteView bytes);

}  // namespace undercroft::net
