// The page while a world opens. When nobody answers a join, it shows the callback code.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/window/menu/launch.h"
#include "app/window/shell.h"

namespace undercroft::window {

class LaunchPage {
 public:
  LaunchPage(Shell& shell, PeerOptions options, Launch::Job job);

  /// Gives the outcome once there is one. Its peer is null if the player cancelled.
  std::optional<Launch::Outcome> draw();

 private:
  void draw_progress();
  void draw_offline(const net::Waiting& waiting);
  void draw_waiting(const net::Waiting& waiting);
  void offer_stun();
  void draw_cancel_button();
  /// Ends the job, to run it again with `options_`.
  void restart();

  Shell& shell_;
  PeerOptions options_;
  Launch::Job job_;
  std::optional<Launch> launch_;
  bool restarting_ = false;
  std::string copied_code_;
};

}  // namespace undercroft::window
