// The steps of `join`, from the first link to this machine's own copy of the world: the stored one,
// a repaired one or a new one. Nothing is stored until a member has accepted this peer.
//
// Each member admits peers by its own count, so joiners who come at once can each get a part of the
// last place. In a crowded world a joiner therefore goes on only when it is linked to everyone. If
// a member turns it away, it gives up its links and tries again after a random wait.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replica/peer/disk.h"
#include "replica/peer/joiner.h"

namespace undercroft {

class JoinSteps {
 public:
  /// Dials `member`. It adds to `progress` what the player should be shown meanwhile.
  JoinSteps(net::Dialling member, net::Mesh& mesh, DiskQueue& disk, SecureRandom& random,
            std::vector<std::string>& progress, Millis now_ms);

  void handle(net::MeshEvent event, Millis now_ms);
  /// Takes the next step, if it can be taken.
  void proceed(Millis now_ms);

  /// Set when the steps are over.
  [[nodiscard]] const std::optional<Result<storage::WorldContents>>& outcome() const {
    return outcome_;
  }
  /// The copy has retired the invite's key, and so the mesh has gone back to the stored one.
  [[nodiscard]] bool invite_is_out_of_date() const { return invite_is_out_of_date_; }
  /// What the mesh has reported meanwhile, for the replica.
  std::vector<net::MeshEvent> take_backlog();

 private:
  enum class Step : std::uint8_t { AwaitingOffer, Opening, AwaitingDungeon, Storing, StoringKeys };

  [[nodiscard]] bool competes_for_room(Millis now_ms) const;
  void retry_later(Millis now_ms);
  void open_copy();
  void use_copy(std::optional<StoredCopy> copy);
  void store_dungeon();
  void settle_keys(Result<storage::WorldContents> world);
  void store_keys();
  void finish(Result<storage::WorldContents> outcome);
  /// Once the joiner has the dungeon.
  [[nodiscard]] storage::WorldHeader header() const;

  net::Dialling member_;
  net::Mesh& mesh_;
  DiskQueue& disk_;
  SecureRandom& random_;
  std::vector<std::string>& progress_;
  net::WorldKey invite_key_;
  Joiner joiner_;
  Step step_ = Step::AwaitingOffer;
  Millis last_linked_ms_;  ///< Or when it last waited for a callback.
  Millis last_had_member_ms_;
  int tries_ = 1;
  std::optional<Millis> dial_again_ms_;
  Millis dialled_ms_;
  std::optional<std::string> damaged_copy_;
  std::optional<storage::WorldContents> world_;  ///< While its keys are being stored.
  bool invite_is_out_of_date_ = false;
  std::vector<net::MeshEvent> late_refusals_;
  std::optional<Result<storage::WorldContents>> outcome_;
};

}  // namespace undercroft
