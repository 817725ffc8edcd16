// Who runs which monster, and the running of this peer's share.
//
// A level is awake while a player is on it or can see into it. Its monsters go, by rendezvous
// hashing, to the players on it (or else to those who watch it) and to the headless peers. Every
// peer works that out alone from who it is linked to, so there is nothing to agree on and nobody to
// lose.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "replica/core/context.h"

namespace undercroft {

class Herd {
 public:
  explicit Herd(Context& context) : context_(context) {}

  /// Takes up and lets go of monsters, if anyone has come, gone or changed level. True if so.
  bool reassign();
  /// One tick of this peer's monsters. Returns those that have just struck or shot.
  std::vector<Monster> run();

  /// The peer's tag, or Tag::None while the level sleeps.
  [[nodiscard]] Tag owner_of(Tag monster, int level) const;
  /// The levels that a peer with this stance, or with no body, gets records of.
  [[nodiscard]] std::uint32_t levels_followed(const std::optional<Stance>& stance) const;
  /// The levels on which this peer has a share.
  [[nodiscard]] std::uint32_t my_levels() const { return my_levels_; }

 private:
  struct Member {
    Tag tag{};
    std::optional<int> level;  ///< Nothing for a headless peer.
    bool operator==(const Member&) const = default;
  };

  [[nodiscard]] std::vector<Tag> candidates_for(int level) const;
  void release(int level);

  Context& context_;
  std::vector<Member> members_;
  std::array<std::vector<Tag>, kLevels> candidates_;
  std::array<Millis, kLevels> run_from_ms_{};
  std::uint32_t awake_ = 0;
  std::uint32_t followed_ = 0;
  std::uint32_t my_levels_ = 0;
};

}  // namespace undercroft
