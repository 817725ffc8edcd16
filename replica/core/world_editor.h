// The one way in which a running replica's facts change. Each change is merged into the world,
// queued for the disk, and reported to the player.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "replica/core/announcer.h"
#include "replica/core/commit_queue.h"
#include "replica/core/event_queue.h"
#include "replica/core/losses.h"
#include "replica/core/self.h"
#include "replica/core/world.h"
#include "replica/facts/shared_facts.h"

namespace undercroft {

class WorldEditor {
 public:
  WorldEditor(const Self& self, World& world, SharedFacts& shared, CommitQueue& commits,
              EventQueue& events, Announcer& announcer, Losses& losses)
      : self_(self),
        world_(world),
        shared_(shared),
        commits_(commits),
        events_(events),
        announcer_(announcer),
        losses_(losses) {}

  /// Makes a change of this peer's own. It shows here at once, and is pushed once it is stored.
  void write(const Fact& fact);
  /// Each writes the next version of this player's fact, if `change` changes it.
  void change_vitals(const std::function<void(fact::Vitals&)>& change);
  void change_profile(const std::function<void(fact::Profile&)>& change);
  void change_tally(const std::function<void(fact::Tally&)>& change);
  void consume(Tag item);

  /// Takes in another peer's fact. False if it changed nothing. For a fact that `may_be_old`, no
  /// blow, death or opening door is shown. Once the player has had a body in this run, a Profile or
  /// Vitals from another copy of theirs is not taken in: their own is written again, above it.
  bool merge(const Fact& fact, bool may_be_old);
  /// Counts one rewrite of the player's own fact above another copy's. False once this run has made
  /// so many that the other copy must be running too: the two would never stop.
  bool allow_rewrite();
  /// Writes the place of each death seen since the last call, unless another peer has. Blows from
  /// two peers may add up to a death that neither caused alone. Call it after a message's merges.
  void write_deaths();

 private:
  [[nodiscard]] std::optional<Fact> known(const FactKey& key) const;
  /// The player's own fact with a later version than `theirs`, if that is from another copy.
  [[nodiscard]] std::optional<Fact> outranking(const Fact& theirs) const;
  enum class Source : std::uint8_t { Own, Fresh, MayBeOld };
  bool apply(const std::optional<Fact>& before, const Fact& fact, Source source);

  const Self& self_;
  World& world_;
  SharedFacts& shared_;
  CommitQueue& commits_;
  EventQueue& events_;
  Announcer& announcer_;
  Losses& losses_;
  std::vector<fact::Rest> unwritten_deaths_;
  int rewrites_ = 0;
};

}  // namespace undercroft
