// What `host` and `join` share: their options, and running a peer under one of three front ends.
#pragma once

#include <functional>
#include <memory>

#include "app/cli/network_arguments.h"
#include "formats/pictures/avatar_file.h"
#include "replica/peer.h"

namespace undercroft::cli {

using StartPeer = std::function<Result<std::unique_ptr<Peer>>(const PeerOptions&)>;

struct PlayArguments {
  std::optional<std::string> name;
  std::optional<std::string> role;
  NetworkArguments network;
  std::string advertise;
  int monsters = 0;
  std::optional<std::string> avatar;
  formats::AvatarChoices avatar_choices;
  bool lan = false;
  bool headless = false;
  bool stdio = false;

  /// The command's `own` arguments, followed by the shared ones.
  std::vector<Argument> appended_to(std::vector<Argument> own);
  /// Starts a peer and runs it until it is told to leave.
  Result<void> play(const std::filesystem::path& data, const StartPeer& start) const;
};

}  // namespace undercroft::cli
