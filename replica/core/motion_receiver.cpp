#include "replica/core/motion_receiver.h"

#include <cassert>
#include <utility>

#include "proto/replica.pb.h"
#include "replica/core/attack_cue.h"
#include "replica/core/stance_record.h"

namespace undercroft {

bool MotionReceiver::receive_presence(LinkedPeer& peer, const wire::Presence& presence) {
  const auto batch = proto::decode_batch(as_bytes(presence.batch()));
  if (!batch) return false;
  if (!batch->records.empty()) {
    const std::optional<Stance> stance = to_stance(batch->records.front(), world_.dungeon().depth);
    if (!stance) return false;
    peer.stance = stance;
  }
  peer.entered = true;
  received_[peer].stamp = presence.stamp();
  received_[peer].stance_stamp = presence.stamp();
  return true;
}

bool MotionReceiver::receive_aliases(const LinkedPeer& peer, const wire::Message& message) {
  std::vector<Tag>& aliases = received_[peer].aliases;
  if (aliases.size() + message.aliases_size() > kMaxAliases) return false;
  for (const std::uint64_t tag : message.aliases()) aliases.push_back(Tag{tag});
  return true;
}

std::optional<std::vector<Monster>> MotionReceiver::receive_batch(LinkedPeer& peer,
                                                                  ByteView bytes) {
  const auto batch = proto::decode_batch(bytes);
  if (!batch) return std::nullopt;
  ReceivedFromPeer& received = received_[peer];
  std::vector<Monster> attackers;
  const auto ahead = static_cast<std::int16_t>(batch->stamp - received.stamp);
  if (!peer.entered || ahead < 0) return attackers;
  received.stamp += ahead;

  const std::uint32_t followed = ownership_.levels_followed(self_.stance);
  const int depth = world_.dungeon().depth;
  for (const proto::LevelRecord& entry : batch->records) {
    const std::optional<Stance> stance = to_stance(entry, depth);
    if (!stance) return std::nullopt;
    const std::size_t pid = entry.record.pid;
    if (pid == kOwnPlayerPid) {
      if (!peer.stance) continue;
      if (begins_attack(peer.stance->pose, stance->pose)) {
        const Blow shot = blow_of(world_.rules(), world_.gear_of(peer.id), Reach::Ranged);
        events_.cue(attack_cue(world_.terrain(), peer.tag, *stance, shot.range));
      }
      if (stance->pose == Pose::Shove && peer.stance->pose != Pose::Shove) {
        events_.cue({event::CueKind::Shoved, peer.tag, stance->place, stance->place});
      }
      peer.stance = stance;
      received.stance_stamp = received.stamp;
    } else if (pid <= received.aliases.size() && has_level(followed, entry.level)) {
      // Only living monsters are found, so a late record cannot bring back a dead one.
      Monster* monster = world_.monster(received.aliases[pid - 1], entry.level);
      if (monster == nullptr || ownership_.owner_of(monster->tag, entry.level) != peer.tag ||
          !knocks_.admits_record(monster->tag, stance->pose)) {
        continue;
      }
      const Pose before = std::exchange(monster->stance, *stance).pose;
      if (begins_attack(before, stance->pose)) attackers.push_back(*monster);
    }
  }
  return attackers;
}

fact::Statue MotionReceiver::last_seen(const LinkedPeer& peer) const {
  assert(peer.stance);
  fact::Statue statue{peer.tag, received_[peer].stance_stamp, *peer.stance};
  statue.stance.pose = Pose::Stand;
  return statue;
}

}  // namespace undercroft
