#include "replica/peer/joiner.h"

#include "base/compress.h"
#include "engine/ruleset/rules_bytes.h"
#include "engine/world/dungeon_bytes.h"
#include "generator/generator.h"
#include "generator/seed.h"
#include "proto/replica.pb.h"

namespace undercroft {
namespace {

constexpr std::size_t kMaxBacklogBytes = std::size_t{32} << 20;

std::optional<WorldInfo> offer_from(const wire::WorldInfo& info) {
  const auto id = to_array<sizeof(WorldId)>(as_bytes(info.id()));
  const auto dungeon = to_array<sizeof(Digest)>(as_bytes(info.dungeon()));
  const auto rules = to_array<sizeof(Digest)>(as_bytes(info.rules()));
  if (!id || !dungeon || !rules) return std::nullopt;
  const auto seed = info.has_seed() ? std::optional(info.seed()) : std::nullopt;
  return WorldInfo{
      *id,      info.name(),     seed,   info.generator(),
      *dungeon, info.peaceful(), *rules, seed ? seed_as_typed(info.seed_text(), *seed) : ""};
}

/// `what` names the blob in an error.
Result<Bytes> unpack(ByteView compressed, std::size_t max_bytes, const Digest& digest,
                     std::string_view what) {
  Result<Bytes> plain = decompress(compressed, max_bytes);
  if (plain && digest_of(*plain) == digest) return plain;
  return fail("the {} that a member sent is not the one that it announced", what);
}

tl::unexpected<Error> needs_newer_version(const Error& why) {
  return fail("{}; the world may need a newer version", why.message);
}

}  // namespace

Result<void> Joiner::handle(net::MeshEvent event) {
  if (const auto* refused = std::get_if<net::Refused>(&event)) return tl::unexpected(refused->why);
  if (const auto* gone = std::get_if<net::Unlinked>(&event)) {
    const bool was_asked = !members_.empty() && members_.front() == gone->peer;
    std::erase(members_, gone->peer);
    if (was_asked) ask();
  }
  if (const auto* received = std::get_if<net::Received>(&event)) {
    if (received->channel == Channel::Unreliable) return {};
    if (Result<void> understood = receive(*received); !understood) return understood;
    backlog_bytes_ += received->bytes.size();
    if (backlog_bytes_ > kMaxBacklogBytes) return fail("the world sends more than can be held");
  }
  backlog_.push_back(std::move(event));
  return {};
}

Result<void> Joiner::receive(const net::Received& received) {
  wire::Message message;
  if (!message.ParseFromArray(received.bytes.data(), static_cast<int>(received.bytes.size()))) {
    return fail("a member sent a message that makes no sense");
  }
  if (message.has_hello()) {
    if (!offer_) offer_ = offer_from(message.hello());
    if (!offer_) return fail("a member described its world in a way that makes no sense");
    members_.push_back(received.peer);
    if (members_.size() == 1) ask();
  }
  if (!fetching_ || message.blob().digest() != as_text(*fetching_)) return {};
  fetching_.reset();
  const ByteView content = as_bytes(message.blob().content());
  return rules_ ? receive_dungeon(content) : receive_rules(content);
}

Result<void> Joiner::receive_rules(ByteView compressed) {
  const Result<Bytes> plain = unpack(compressed, kMaxRulesBytes, offer_->rules, "ruleset");
  if (!plain) return fail(plain);
  const Result<Ruleset> rules = Ruleset::from_bytes(*plain);
  if (!rules) return needs_newer_version(rules.error());
  rules_ = *rules;
  grow_dungeon();
  return {};
}

Result<void> Joiner::receive_dungeon(ByteView compressed) {
  const Result<Bytes> plain = unpack(compressed, kMaxDungeonBytes, offer_->dungeon, "dungeon");
  if (!plain) return fail(plain);
  Result<Dungeon> dungeon = decode_dungeon(*plain, *rules_);
  if (!dungeon) return needs_newer_version(dungeon.error());
  dungeon_ = std::make_shared<Dungeon>(std::move(*dungeon));
  return {};
}

void Joiner::obtain_dungeon() {
  for (const Ruleset& built_in : {Ruleset(), Ruleset::of_first_release()}) {
    if (digest_of(built_in) == offer_->rules) rules_ = built_in;
  }
  rules_ ? grow_dungeon() : fetch(offer_->rules, "Fetching the world's rules");
}

void Joiner::grow_dungeon() {
  progress_.emplace_back("Growing the dungeon");
  if (offer_->seed) {
    auto grown = std::make_shared<Dungeon>(generate_dungeon(*offer_->seed, *rules_));
    if (digest_of(*grown) == offer_->dungeon) dungeon_ = std::move(grown);
  }
  if (!dungeon_) fetch(offer_->dungeon, "No seed makes this dungeon here: fetching it");
}

void Joiner::fetch(const Digest& digest, std::string progress) {
  progress_.push_back(std::move(progress));
  fetching_ = digest;
  ask();
}

void Joiner::ask() {
  if (!fetching_ || members_.empty()) return;
  wire::Message message;
  message.set_want(fetching_->data(), fetching_->size());
  outgoing_.push_back(
      {members_.front(), Channel::Reliable, to_bytes(as_bytes(message.SerializeAsString()))});
}

}  // namespace undercroft
