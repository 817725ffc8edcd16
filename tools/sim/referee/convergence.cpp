#include "tools/sim/referee/convergence.h"

#include <utility>

#include "base/overloaded.h"
#include "replica/facts/tags.h"

namespace undercroft::sim {
namespace {

std::string describe(const Fact& fact) {
  constexpr std::array kKinds{"doors",    "map",      "spawn",  "blow",  "resting place",
                              "item",     "name",     "health", "place", "revival",
                              "progress", "shut-out", "tally"};
  static_assert(kKinds.size() == std::variant_size_v<Fact>);
  return fmt::format("{} ({})", kKinds[fact.index()], key_of(fact).subject);
}

}  // namespace

bool includes(const Facts& facts, const Fact& fact) {
  const Fact* known = facts.find(key_of(fact));
  if (known == nullptr) return false;
  const auto held = [&]<typename Kind>(const Kind&) -> const Kind& {
    return std::get<Kind>(*known);
  };
  return std::visit(
      Overloaded{
          [&](const fact::Doors& it) { return !(it.cells - held(it).cells).any(); },
          [&](const fact::Explored& it) { return !(it.cells - held(it).cells).any(); },
          [&](const fact::Summoned&) { return true; },
          [&](const fact::Wound& it) {
            return std::pair(held(it).damage, held(it).healed) >= std::pair(it.damage, it.healed);
          },
          [&](const fact::Rest& it) {
            return held(it).died || (!it.died && held(it).count >= it.count);
          },
          [&](const fact::Whereabouts& it) {
            return held(it).consumed || (!it.consumed && held(it).moves >= it.moves);
          },
          [&](const fact::Profile& it) { return held(it).version >= it.version; },
          [&](const fact::Vitals& it) { return held(it).version >= it.version; },
          [&](const fact::Statue& it) { return held(it).stamp >= it.stamp; },
          [&](const fact::Revival& it) { return held(it).fall >= it.fall; },
          [&](const fact::ShutOut& it) { return held(it).version >= it.version; },
          [&](const fact::Tally& it) { return held(it).version >= it.version; },
          [&](const fact::Progress& it) {
            return held(it).won || (!it.won && held(it).deepest >= it.deepest);
          },
      },
      fact);
}

void Convergence::follow(int author, const Fact& fact) {
  const Machine& machine = simulation_.machine(author);
  followed_.push_back({fact, author, machine.disk.rollbacks()});
  followed_.back().held_since_ms.fill(kNever);
}

void Convergence::follow_unanswered_kinds(int peer) {
  const Machine& machine = simulation_.machine(peer);
  if (!machine.playing() || !machine.replica()->stance()) return;
  const World& world = machine.replica()->world();
  const int level = machine.replica()->stance()->place.level;
  std::vector keys{key_of(fact::Doors{level}), key_of(fact::Explored{level}),
                   key_of(fact::Progress{}), key_of(fact::Revival{tags::player(machine.id())}),
                   key_of(fact::Tally{tags::player(machine.id())})};
  if (const auto monsters = world.monsters(level); !monsters.empty())
    keys.push_back(key_of(fact::Rest{monsters.front().tag}));
  for (const FactKey& key : keys) {
    const std::optional<Fact> stored = machine.disk.fact(key);
    if (!stored) continue;
    const auto [last, is_first] = last_unanswered_.try_emplace(key, *stored);
    if (!is_first && !join(last->second, *stored)) continue;
    follow(peer, *stored);
  }
}

void Convergence::check() {
  for (int peer = 0; peer < simulation_.peers(); ++peer) follow_unanswered_kinds(peer);
  for (int peer = 0; peer < simulation_.peers(); ++peer) update_peer(peer);
  for (Followed& followed : followed_) {
    for (int peer = 0; peer < simulation_.peers(); ++peer) {
      if (((followed.judged >> peer) & 1U) == 0) judge(followed, peer);
    }
  }
}

void Convergence::update_peer(int peer) {
  const Machine& machine = simulation_.machine(peer);
  const Millis now_ms = simulation_.now_ms();
  if (machine.replica() == nullptr) return;
  const bool restarted = std::exchange(runs_[peer], machine.runs()) != machine.runs();
  const Facts& facts = machine.replica()->world().facts();
  for (Followed& followed : followed_) {
    Millis& since_ms = followed.held_since_ms[peer];
    if (restarted) {
      since_ms = kNever;
      followed.judged &= ~(1U << peer);
    }
    if (since_ms != kNever) continue;
    if (includes(facts, followed.fact)) {
      since_ms = now_ms;
    } else if (peer == followed.author && machine.disk.rollbacks() == followed.author_rollbacks) {
      findings_.report("peer {}'s own {} is lost", peer, describe(followed.fact));
    }
  }
}

void Convergence::judge(Followed& followed, int peer) {
  bool due = false;
  for (int holder = 0; holder < simulation_.peers(); ++holder) {
    if (holder == peer || !paths_.path_is_healthy(holder, peer) ||
        followed.held_since_ms[holder] > simulation_.now_ms() - kHealMs) {
      continue;
    }
    due = true;
    break;
  }
  if (!due) return;
  followed.judged |= 1U << peer;
  if (followed.held_since_ms[peer] != kNever) {
    ++deliveries_;
    return;
  }
  findings_.report("peer {}'s {} has not reached peer {} over a healthy path", followed.author,
                   describe(followed.fact), peer);
}

void Convergence::check_nothing_was_undone() {
  for (int peer = 0; peer < simulation_.peers(); ++peer) {
    const Machine& machine = simulation_.machine(peer);
    if (machine.replica() == nullptr || machine.runs() != runs_[peer]) continue;
    for (const Followed& followed : followed_) {
      if (followed.held_since_ms[peer] == kNever ||
          includes(machine.replica()->world().facts(), followed.fact))
        continue;
      findings_.report("peer {}'s {} is lost at peer {}", followed.author, describe(followed.fact),
                       peer);
    }
  }
}

}  // namespace undercroft::sim
