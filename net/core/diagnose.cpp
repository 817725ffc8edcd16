#include "net/core/diagnose.h"

#include <algorithm>

#include "net/core/refusals.h"

namespace undercroft::net {
namespace {

using State = Inquiry::State;

bool is_on_a_network(const OwnAddresses& own) {
  return scope_of(own.listening.addresses.front().address.ip) != Scope::Machine;
}

bool is_offline(const OwnAddresses& own) {
  return !is_on_a_network(own) && !own.listening.is_bound;
}

bool offers_ipv6(const OwnAddresses& own) { return own.global_ipv6() && !own.hides_global_ipv6(); }

std::string who_can_reach(const OwnAddresses& own) {
  if (own.is_reachable()) {
    if (!own.advertised.empty()) {
      return "This invite works wherever the address that you gave leads to this machine.";
    }
    if (own.router.address || own.public_ipv4() || own.proven.front().ip.is_v4()) {
      return "Friends anywhere who have IPv4 can probably join with this invite.";
    }
    return "Friends anywhere who have IPv6 can probably join with this invite.";
  }
  if (!is_on_a_network(own) && own.advertised.empty()) {
    return is_offline(own) ? "This invite works only on this machine, which is on no network."
                           : "This invite works only on this machine.";
  }
  if (own.stun.address || offers_ipv6(own)) {
    return fmt::format(
        "This invite works on your local network. Friends elsewhere{} may need a callback.",
        own.stun.address ? "" : " need IPv6, and");
  }
  return "This invite works only on your local network, as far as is known.";
}

std::string describe(const LocalAddress& local, const OwnAddresses& own) {
  const Ip& ip = local.address.ip;
  std::string_view what = "is on a local network";
  if (scope_of(ip) == Scope::Machine) {
    what = "works only on this machine";
  } else if (is_global_ipv6(ip) && own.hides_global_ipv6()) {
    what = "is a global IPv6 address, at which an open world does not answer";
  } else if (scope_of(ip) == Scope::Internet && !local.leads_out) {
    what = "is not this machine's way to the internet, so it may belong to a VPN";
  } else if (is_global_ipv6(ip)) {
    what = "is a global IPv6 address. Most routers let nothing in there without a callback";
  } else if (local.address == own.public_ipv4()) {
    what = "is a public IPv4 address. A firewall may still be in the way";
  }
  return fmt::format("{} {}.", to_string(ip), what);
}

std::string describe_router(const Inquiry& router) {
  if (router.address) return fmt::format("The router forwards {}.", to_string(*router.address));
  if (router.state == State::Failed)
    return fmt::format("The port is not open: {}.", router.problem);
  return router.state == State::Asking ? "The router is being asked to forward the port."
                                       : "The router has not been asked to forward the port.";
}

std::string describe_stun(const OwnAddresses& own) {
  const Inquiry& stun = own.stun;
  if (stun.address) {
    return fmt::format("A STUN server sees this machine at {}{}.", to_string(*stun.address),
                       stun.address->port == own.listening.port()
                           ? ""
                           : ". The router changed the port, and may pick another for each friend");
  }
  if (stun.state == State::Failed) return fmt::format("STUN failed: {}.", stun.problem);
  return stun.state == State::Asking ? "A STUN server is being asked for the outer address."
                                     : "No STUN server has been asked for the outer address.";
}

std::vector<std::string> findings_of(const OwnAddresses& own) {
  std::vector<std::string> findings;
  for (const HostPort& address : own.advertised) {
    findings.push_back(fmt::format("You gave {}, which has not been checked.", to_string(address)));
  }
  for (const Address& address : own.proven) {
    findings.push_back(fmt::format("A friend has joined from outside at {}.", to_string(address)));
  }
  for (const LocalAddress& local : own.listening.addresses)
    findings.push_back(describe(local, own));
  if (!is_on_a_network(own)) return findings;
  if (!own.way_out(true)) {
    findings.emplace_back("This machine has no IPv4 route to the internet.");
  } else if (!own.public_ipv4()) {
    findings.push_back(describe_router(own.router));
    findings.push_back(describe_stun(own));
  }
  if (!own.global_ipv6()) findings.emplace_back("This machine has no IPv6 route to the internet.");
  return findings;
}

NextStep next_step(const OwnAddresses& own) {
  if (own.is_reachable()) return NextStep::ShareInvite;
  if (!is_on_a_network(own) && own.listening.is_bound) return NextStep::ListenWidely;
  if (!own.way_out(true) && !own.global_ipv6()) return NextStep::Connect;
  if (own.router.state == State::Asking || own.stun.state == State::Asking) return NextStep::Wait;
  if (own.stun.address && !own.port_was_changed()) return NextStep::UseCallback;
  if (own.way_out(true) && own.router.state == State::NotAsked) return NextStep::AskRouter;
  if (own.way_out(true) && own.stun.state == State::NotAsked) return NextStep::AskStunServer;
  return offers_ipv6(own) ? NextStep::UseCallback : NextStep::LetAFriendHost;
}

}  // namespace

Diagnosis diagnose(const OwnAddresses& own) {
  return {who_can_reach(own), findings_of(own), next_step(own),
          own.way_out(true).value_or(own.listening.addresses.front().address)};
}

Waiting waiting_for(const OwnAddresses& own, const std::vector<HostPort>& invite,
                    const Error& why) {
  const auto is_usable = [&](const HostPort& one) {
    const std::optional<Address> numeric = one.numeric();
    return scope_of(one) == Scope::Internet && (!numeric || own.way_out(numeric->ip.is_v4()));
  };
  const auto is_elsewhere = [](const HostPort& one) { return scope_of(one) > Scope::Machine; };
  Waiting waiting{.why = why.message,
                  .callback = to_string(callback_of(own)),
                  .needs_stun = own.way_out(true) && !own.outer_ipv4() && own.advertised.empty()};
  waiting.offline = is_offline(own) && std::ranges::any_of(invite, is_elsewhere);
  if (waiting.offline) {
    waiting.advice =
        "This machine is on no network. Connect it to the internet, or to your friend's network.";
    return waiting;
  }
  if (own.router.state != State::NotAsked) waiting.answers.push_back(describe_router(own.router));
  if (own.stun.state != State::NotAsked) waiting.answers.push_back(describe_stun(own));
  waiting.advice = fmt::format(
      "If no link comes within 15 seconds of their pasting it{}, a router on the way probably "
      "picks a new port for each destination. {}",
      waiting.needs_stun ? ", even with your outer address in it" : "", kWhatWorksInstead);
  if (std::ranges::none_of(invite, is_usable) && !own.is_reachable()) {
    waiting.advice = fmt::format(
        "That invite has no internet address that this machine can use. If you are not on its "
        "network, ask for one that has{}. {}",
        own.way_out(true) ? ": a STUN server tells its sender theirs" : "", kWhatWorksInstead);
  }
  if (own.world_is_open) {
    waiting.advice.insert(0, "You gave no key, so this code works only for an open world. ");
  }
  return waiting;
}

}  // namespace undercroft::net
