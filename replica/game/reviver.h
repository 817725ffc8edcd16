// Reviving a fallen friend: kneeling by them for a while, and then waiting for their peer's word.
#pragma once

#include <optional>
#include <vector>

#include "replica/game/health.h"

namespace undercroft {

class Reviver {
 public:
  Reviver(const Self& self, const Roster& roster, const World& world, WorldEditor& editor,
          CommitQueue& commits, EventQueue& events, const Walker& walker, const Posture& posture)
      : self_(self),
        roster_(roster),
        world_(world),
        editor_(editor),
        commits_(commits),
        events_(events),
        walker_(walker),
        posture_(posture) {}

  void revive(Ticket ticket, Tag player);
  /// Ends the kneeling with this error.
  void interrupt(const Error& why);
  void cancel_all(const Error& why);
  /// Answers the revivals whose player is up, or gone.
  void check_revivals();
  void tick();

  /// How far the kneeling has got, while it lasts.
  [[nodiscard]] std::optional<int> percent() const;

 private:
  struct Revival {
    Ticket ticket{};
    Tag player{};
    std::uint32_t fall = 0;
  };
  struct Kneeling {
    Revival revival;
    int ticks = 0;
    int ticks_needed = 0;
    // As they were when it began.
    Point point;
    int harm = 0;
    std::uint32_t actions = 0;
  };

  [[nodiscard]] Result<void> check_can_revive(Tag player) const;
  [[nodiscard]] Result<void> check_undisturbed(const Kneeling& kneeling) const;
  void finish_if_due();

  const Self& self_;
  const Roster& roster_;
  const World& world_;
  WorldEditor& editor_;
  CommitQueue& commits_;
  EventQueue& events_;
  const Walker& walker_;
  const Posture& posture_;
  std::optional<Kneeling> kneeling_;
  std::vector<Revival> written_;  ///< These wait for that player's peer to write that they are up.
};

}  // namespace undercroft
