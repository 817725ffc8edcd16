#include "replica/peer/join_steps.h"

#include <utility>

#include "replica/peer/stored_form.h"
#include "storage/world_name.h"

namespace undercroft {
namespace {

// With no link for this long, a join gives up.
constexpr Millis kAbandonedMs = 30'000;
// The same with links only to other joiners, who have nothing to give.
constexpr Millis kOnlyJoinersMs = 45'000;
constexpr std::size_t kCrowdedMembers = net::kMaxMembers / 2;
constexpr int kMaxTries = 4;
constexpr Millis kLongestRetryMs = 2000;
// Some links may never come: if the key changes meanwhile, none can until this peer has stored it.
constexpr Millis kLongestRoomWaitMs = 8000;

}  // namespace

JoinSteps::JoinSteps(net::Dialling member, net::Mesh& mesh, DiskQueue& disk, SecureRandom& random,
                     std::vector<std::string>& progress, Millis now_ms)
    : member_(std::move(member)),
      mesh_(mesh),
      disk_(disk),
      random_(random),
      progress_(progress),
      invite_key_(mesh.key()),
      joiner_(progress),
      last_linked_ms_(now_ms),
      last_had_member_ms_(now_ms),
      dialled_ms_(now_ms) {
  mesh_.dial(member_);
}

void JoinSteps::handle(net::MeshEvent event, Millis now_ms) {
  const auto* refused = std::get_if<net::Refused>(&event);
  if (refused != nullptr && dial_again_ms_) return mesh_.start_over();
  const bool accepted = !mesh_.members().empty();
  if (refused != nullptr && refused->why.code == code::kFull && accepted &&
      step_ == Step::AwaitingOffer && tries_ < kMaxTries) {
    return retry_later(now_ms);
  }
  // Once nothing more is needed from the members, a refusal is the running peer's to judge. So is
  // one member's word on a key that another has accepted.
  const bool needs_members =
      step_ != Step::Opening && step_ != Step::StoringKeys && !joiner_.dungeon();
  if (refused != nullptr && (!needs_members || (accepted && refused->why.code == code::kKey))) {
    late_refusals_.push_back(std::move(event));
  } else if (std::holds_alternative<net::WasShutOut>(event) && needs_members) {
    finish(fail_as(code::kKey, "a member shut you out while you were joining"));
  } else if (const Result<void> handled = joiner_.handle(std::move(event)); !handled) {
    finish(fail(handled));
  }
}

void JoinSteps::retry_later(Millis now_ms) {
  ++tries_;
  mesh_.start_over();
  dial_again_ms_ = now_ms + 1 + static_cast<Millis>(random_.number() % kLongestRetryMs);
}

bool JoinSteps::competes_for_room(Millis now_ms) const {
  const std::size_t linked = mesh_.members().size();
  if (tries_ > 1 && (dial_again_ms_ || linked == 0)) return true;
  if (now_ms >= dialled_ms_ + kLongestRoomWaitMs) return false;
  // With nobody expected by name, it is a member's list of the others that has yet to come.
  const std::size_t expected = mesh_.expected_members().size();
  return mesh_.expects_links() &&
         (tries_ > 1 || expected == 0 || linked + expected >= kCrowdedMembers);
}

void JoinSteps::proceed(Millis now_ms) {
  if (outcome_ || step_ == Step::Opening || step_ == Step::Storing) return;
  if (step_ == Step::StoringKeys) return store_keys();
  if (dial_again_ms_ && now_ms >= *dial_again_ms_) {
    dial_again_ms_.reset();
    dialled_ms_ = now_ms;
    mesh_.dial(member_);
  }
  for (const Outgoing& out : joiner_.poll_outgoing()) mesh_.send(out.to, out.channel, out.bytes);
  if (mesh_.awaits_callback()) dialled_ms_ = now_ms;
  if (mesh_.awaits_callback() || !mesh_.members().empty()) last_linked_ms_ = now_ms;
  if (mesh_.awaits_callback() || joiner_.has_member()) last_had_member_ms_ = now_ms;
  if (step_ == Step::AwaitingOffer && joiner_.offer()) {
    if (!competes_for_room(now_ms)) open_copy();
  } else if (joiner_.dungeon()) {
    store_dungeon();
  } else if (now_ms - last_linked_ms_ > kAbandonedMs ||
             now_ms - last_had_member_ms_ > kOnlyJoinersMs) {
    finish(fail_as(code::kSilent, "the world's members went silent before it could be joined"));
  }
}

std::vector<net::MeshEvent> JoinSteps::take_backlog() {
  std::vector<net::MeshEvent> backlog = joiner_.take_backlog();
  backlog.insert(backlog.end(), late_refusals_.begin(), late_refusals_.end());
  return backlog;
}

void JoinSteps::open_copy() {
  step_ = Step::Opening;
  disk_.post([id = joiner_.offer()->id](Disk& disk) { return disk.open(id); },
             [this](std::optional<StoredCopy> copy) { use_copy(std::move(copy)); });
}

void JoinSteps::use_copy(std::optional<StoredCopy> copy) {
  if (outcome_) return;
  // Whoever knows a world's id can offer it, and must not be able to take the key off our copy.
  if (copy && copy->has_key && invite_key_.text.empty() &&
      !(copy->contents && key_ring_from(*copy->contents).history.has_retired(invite_key_))) {
    return finish(
        fail_as(code::kKey,
                "that address offers {} without a key, but your copy has one; ask for a new invite",
                copy->name));
  }
  if (copy && copy->contents && digest_of(copy->contents->header.rules) != joiner_.offer()->rules) {
    return finish(fail_as(code::kDiffers,
                          "that address offers {} with other rules than your copy has, so the two "
                          "cannot play together",
                          copy->name));
  }
  if (copy && (copy->contents || copy->contents.error().code != code::kDamaged)) {
    return settle_keys(std::move(copy->contents));
  }
  if (copy) {
    damaged_copy_ = copy->name;
    progress_.push_back("Your copy of " + copy->name +
                        " is damaged: setting it aside, and repairing it from your friends");
  }
  step_ = Step::AwaitingDungeon;
  joiner_.obtain_dungeon();
}

void JoinSteps::store_dungeon() {
  step_ = Step::Storing;
  disk_.post(
      [damaged = damaged_copy_, name = storage::safe_world_name(joiner_.offer()->name),
       header = header(), dungeon = joiner_.dungeon()](Disk& disk) {
        return damaged ? disk.rebuild(*damaged, header, *dungeon)
                       : disk.create(name, header, *dungeon);
      },
      [this](Result<storage::WorldContents> stored) { settle_keys(std::move(stored)); });
}

void JoinSteps::settle_keys(Result<storage::WorldContents> world) {
  if (!world) return finish(std::move(world));
  const net::KeyRing stored = key_ring_from(*world);
  invite_is_out_of_date_ = stored.history.has_retired(invite_key_);
  if (stored.is_shut_out && (invite_is_out_of_date_ || stored.key == invite_key_)) {
    return finish(fail_as(code::kKey,
                          "you have been shut out of {}, and that invite is out of date: ask a "
                          "member for the current one",
                          world->name));
  }
  invite_is_out_of_date_ ? mesh_.restore_keys(stored) : mesh_.merge_keys(stored);
  world_ = std::move(*world);
  step_ = Step::StoringKeys;
}

void JoinSteps::store_keys() {
  if (mesh_.keys_are_stored()) return finish(std::move(*world_));
  const std::optional<net::KeyRing> ring = mesh_.take_keys_to_store();
  if (!ring) return;
  world_->header.key = ring->key.text;
  disk_.post(key_write(*ring), [this](const Result<void>& stored) {
    stored ? mesh_.handle_keys_stored() : finish(fail(stored));
  });
}

void JoinSteps::finish(Result<storage::WorldContents> outcome) {
  if (!outcome_) outcome_ = std::move(outcome);
}

storage::WorldHeader JoinSteps::header() const {
  const WorldInfo& offer = *joiner_.offer();
  return {offer.id,       offer.seed,       offer.generator,          offer.dungeon,
          offer.peaceful, invite_key_.text, joiner_.dungeon()->rules, offer.seed_text};
}

}  // namespace undercroft
