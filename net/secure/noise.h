// Noise_XXpsk3_25519_ChaChaPoly_SHA256, over libsodium's primitives.
//
//   -> e
//   <- e, ee, s, es
//   -> s, se, psk
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/bytes.h"
#include "base/digest.h"
#include "net/keys.h"
#include "net/secure/secrets.h"

namespace undercroft::net {

inline constexpr std::size_t kCipherTagBytes = 16;

/// Appends the ciphertext and its tag to `out`. A key must never meet one nonce twice.
void encrypt(const CipherKey& key, std::uint64_t nonce, ByteView associated, ByteView plain,
             Bytes& out);
std::optional<Bytes> decrypt(const CipherKey& key, std::uint64_t nonce, ByteView associated,
                             ByteView sealed);

enum class Role : std::uint8_t { Initiator, Responder };

struct SessionKeys {
  CipherKey sending{};
  CipherKey receiving{};
};

class Handshake {
 public:
  /// `ephemeral` must be fresh randomness.
  Handshake(Role role, const Identity& identity, const SecretKey& ephemeral,
            const CipherKey& pre_shared, ByteView prologue);

  [[nodiscard]] bool finished() const { return messages_done_ == 3; }
  [[nodiscard]] bool writes_next() const;
  /// The next message, and the next message's payload. After a failure the handshake is useless.
  std::optional<Bytes> write(ByteView payload);
  std::optional<Bytes> read(ByteView message);

  /// These three hold once it is finished.
  [[nodiscard]] SessionKeys keys() const;
  [[nodiscard]] const PublicKey& peer() const { return their_static_; }
  [[nodiscard]] const Digest& hash() const { return hash_; }

 private:
  enum class Token : std::uint8_t;

  [[nodiscard]] std::span<const Token> next_tokens() const;
  void mix_hash(ByteView data);
  void mix_key(ByteView material);
  bool mix_shared_secret(Token token);
  void encrypt_and_hash(ByteView plain, Bytes& out);
  std::optional<Bytes> decrypt_and_hash(ByteView sealed);

  Role role_;
  Identity static_;
  Identity ephemeral_;
  CipherKey pre_shared_;
  PublicKey their_static_{};
  PublicKey their_ephemeral_{};
  Digest hash_;
  Digest chain_;
  CipherKey key_{};
  std::uint64_t nonce_ = 0;
  int messages_done_ = 0;
};

}  // namespace undercroft::net
