// What is known about who can reach a peer, and the one thing to try next.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "net/address.h"

namespace undercroft::net {

inline constexpr std::string_view kDefaultStunServer = "stun.cloudflare.com:3478";

enum class NextStep : std::uint8_t {
  ShareInvite,     ///< Friends can probably dial this peer as it is.
  Wait,            ///< The router or the STUN server has yet to answer.
  ListenWidely,    ///< It was told to listen on this machine alone.
  Connect,         ///< The machine has no route to the internet.
  AskRouter,       ///< By UPnP.
  AskStunServer,   ///< For the router's outer address.
  UseCallback,     ///< The invite has an address at which a hole can be opened.
  LetAFriendHost,  ///< Or forward the port by hand.
};

struct Diagnosis {
  /// Whole sentences, which name no command-line option.
  std::string who_can_reach;
  std::vector<std::string> findings;
  NextStep next = NextStep::ShareInvite;
  /// Where a router should forward the port to.
  Address local;
};

/// The next step in sentences. A terminal's name options, and a window's name none.
enum class Wording : std::uint8_t { Terminal, Window };
std::string describe_next_step(const Diagnosis& diagnosis, Wording wording);

/// What a joiner is shown while nobody answers.
struct Waiting {
  std::string why;
  std::string callback;  ///< The code to send to whoever gave the invite.
  /// The code lacks this machine's outer IPv4 address, which a STUN server can give.
  bool needs_stun = false;
  bool offline = false;              ///< This machine is on no network, so the code cannot help.
  std::vector<std::string> answers;  ///< The router's and the STUN server's, if they were asked.
  std::string advice;                ///< What to do if the code does not help.
  bool operator==(const Waiting&) const = default;
};

}  // namespace undercroft::net
