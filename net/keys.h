// A player's identity and a world's key.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"

namespace undercroft::net {

using PublicKey = std::array<std::uint8_t, 32>;
using SecretKey = std::array<std::uint8_t, 32>;

/// An X25519 key pair.
struct Identity {
  SecretKey secret_key{};
  PublicKey public_key{};
};
Identity identity_from(const SecretKey& secret);

/// A world's key in its canonical spelling. An open world's is empty.
struct WorldKey {
  std::string text;
  bool operator==(const WorldKey&) const = default;
};
WorldKey generate_world_key();
/// Forgives letter case and spaces.
Result<WorldKey> parse_world_key(std::string_view text);

}  // namespace undercroft::net
