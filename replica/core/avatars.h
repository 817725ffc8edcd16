// Avatars, named by their digests: kept in the store, and fetched once from whoever has them.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "replica/core/context.h"

namespace undercroft {

/// Unpacks a stored or received avatar. Null unless it is whole and has that digest.
std::shared_ptr<const Avatar> unpack_avatar(const Digest& digest, ByteView packed);

class Avatars {
 public:
  explicit Avatars(Context& context) : context_(context) {}

  /// Takes back a stored avatar, if a player still wears it.
  void restore(const Digest& digest, ByteView packed);
  /// Stores this player's own.
  Digest add(std::shared_ptr<const Avatar> avatar);
  [[nodiscard]] std::shared_ptr<const Avatar> find(const std::optional<Digest>& digest) const;

  /// Asks for those that players wear and this peer lacks: the wearer first, then each fellow.
  void fetch_missing();
  /// `packed` is empty when the fellow does not have it.
  void receive(const Fellow& fellow, const Digest& digest, ByteView packed);
  void lost(const PlayerId& fellow);

 private:
  struct Search {
    std::optional<PlayerId> asking;
    std::set<PlayerId> asked;
    Millis again_ms = 0;  ///< When those who did not have it are worth asking again.
  };

  [[nodiscard]] std::map<Digest, PlayerId> worn() const;
  void keep(const Digest& digest, std::shared_ptr<const Avatar> avatar, Bytes packed);

  Context& context_;
  std::map<Digest, std::shared_ptr<const Avatar>> known_;
  std::map<Digest, Search> searches_;
};

}  // namespace undercroft
