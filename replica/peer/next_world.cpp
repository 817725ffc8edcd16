#include "replica/peer/next_world.h"

#include <chrono>
#include <thread>

#include "base/os/clock.h"
#include "base/text.h"
#include "generator/seed.h"
#include "replica/peer/opening.h"
#include "storage/data_directory.h"

namespace undercroft {
namespace {

// Whoever made the offer may still be in the old world, and then refuses the new key.
constexpr Millis kRetryRefusalsMs = 6000;
constexpr std::chrono::milliseconds kBetweenTries{250};
constexpr std::size_t kAddressesOfOfferer = 4;

PeerOptions carried_over(const Sequel& sequel, PeerOptions options) {
  if (!sequel.last.chosen_name.empty()) options.name = sequel.last.chosen_name;
  options.avatar = sequel.last.me.avatar;
  options.role = sequel.last.me.role;
  options.port = sequel.handover.port;
  options.advertise = sequel.handover.advertise;
  options.upnp = sequel.asks_router;
  options.stun = sequel.stun_server;
  return options;
}

/// "crypt" for "crypt-2".
std::string without_number(const std::string& name) {
  const std::size_t hyphen = name.rfind('-');
  const bool is_numbered =
      hyphen != std::string::npos && hyphen > 0 && parse_number<unsigned>(name.substr(hyphen + 1));
  return is_numbered ? name.substr(0, hyphen) : name;
}

/// The others' addresses serve if they have followed already, and the first cannot be reached.
std::vector<net::HostPort> addresses_of(const std::vector<net::Contact>& party) {
  std::vector<net::HostPort> all;
  for (const net::Contact& member : party) {
    const std::size_t most = all.size() + (all.empty() ? kAddressesOfOfferer : 1);
    for (const net::Address& address : member.addresses) {
      if (all.size() < std::min(most, net::kMaxInviteAddresses)) {
        all.push_back(net::host_port_of(address));
      }
    }
  }
  return all;
}

}  // namespace

NextWorld host_next_world(const Sequel& sequel, const std::string& seed) {
  return [sequel, seed = clean_text(seed)](const PeerOptions& options) {
    const Ruleset& rules = sequel.last.rules;
    const HostOptions world{
        .world = storage::DataDirectory(options.data).free_name(without_number(sequel.last.world)),
        .seed = seed.empty() ? std::nullopt : std::optional(parse_seed(seed)),
        .peaceful = sequel.last.peaceful,
        // So that a group with a world from then gets today's game.
        .rules = rules == Ruleset::of_first_release() ? Ruleset() : rules,
        .seed_text = seed};
    return host_with(sequel.handover, carried_over(sequel, options), world);
  };
}

NextWorld join_next_world(const Sequel& sequel) {
  return [sequel](const PeerOptions& given) -> Result<std::unique_ptr<Peer>> {
    const PeerOptions options = carried_over(sequel, given);
    const std::vector<net::HostPort> addresses = addresses_of(sequel.handover.party);
    if (addresses.empty()) return fail_as(code::kNoWay, "no address of the new world is known");
    for (const Millis last_try_ms = monotonic_ms() + kRetryRefusalsMs;;) {
      Result<std::unique_ptr<Peer>> peer = join_with(sequel.handover, options, addresses);
      if (peer || peer.error().code != code::kKey) return peer;
      if (monotonic_ms() >= last_try_ms) {
        return fail_as(code::kKey, "nobody is in the new world now: ask a friend for its invite");
      }
      std::this_thread::sleep_for(kBetweenTries);
    }
  };
}

}  // namespace undercroft
