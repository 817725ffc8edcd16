// Digests, system randomness and text forms of bytes, over libsodium.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace undercroft {

using Digest = std::array<std::uint8_t, 32>;

/// BLAKE2b-256.
Digest digest_of(ByteView bytes);
/// SipHash-2-4 under a zero key: quick, and the same everywhere. It finds damage, not forgery.
std::uint64_t checksum_of(ByteView bytes);

void fill_random(std::span<std::uint8_t> out);
std::uint64_t random_number();

std::string to_hex(ByteView bytes);
std::optional<Bytes> from_hex(std::string_view hex);
std::string to_base64(ByteView bytes);

}  // namespace undercroft
