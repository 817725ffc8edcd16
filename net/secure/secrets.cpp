#include "net/secure/secrets.h"

#include <sodium.h>

#include "base/digest.h"

namespace undercroft::net {
namespace {

template <typename Key>
Key derive(const WorldKey& world_key, std::string_view purpose) {
  const Digest digest =
      digest_of(as_bytes(fmt::format("undercroft {} {}", purpose, world_key.text)));
  Key key{};
  std::copy_n(digest.begin(), key.size(), key.begin());
  return key;
}

}  // namespace

Secrets secrets_of(const WorldKey& key) {
  return {.handshake = derive<CipherKey>(key, "handshake"),
          .probe = derive<TagKey>(key, "probe"),
          .from_dialler = derive<TagKey>(key, "dialler"),
          .from_listener = derive<TagKey>(key, "listener")};
}

std::uint64_t tag_of(const TagKey& key, ByteView bytes) {
  std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
  crypto_shorthash(hash.data(), bytes.data(), bytes.size(), key.data());
  return ByteReader(hash).number<std::uint64_t>();
}

}  // namespace undercroft::net
