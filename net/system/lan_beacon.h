// The answering side of a search on the local network.
#pragma once

#include <string>

#include "net/core/node.h"
#include "net/system/socket.h"

namespace undercroft::net {

/// Every announcing peer on a machine shares this port, and each gets a copy of a broadcast.
inline constexpr std::uint16_t kSearchPort = 19905;

class LanBeacon {
 public:
  LanBeacon(Descriptor socket, std::string world_name)
      : socket_(std::move(socket)), world_name_(std::move(world_name)) {}

  /// Answers the searches that have come. It does so through `wire`, so that an answer's source is
  /// the address to join.
  void answer(const Node& node, Wire& wire, Millis now);
  void rename(const std::string& world_name) { world_name_ = world_name; }
  [[nodiscard]] int descriptor() const { return socket_.number(); }

 private:
  Descriptor socket_;
  std::string world_name_;
  Allowance allowance_{kProbeAnswers};
};

}  // namespace undercroft::net
