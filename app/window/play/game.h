// The frame loop during play: it passes the player's input to the peer, and draws its snapshot.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/window/hud/hud.h"
#include "app/window/menu/game_menu.h"
#include "app/window/play/interactions.h"
#include "app/window/play/player_controller.h"
#include "replica/peer.h"

namespace undercroft::window {

class Game {
 public:
  Game(Shell& shell, Peer& peer);

  /// Until the player leaves, or the peer fails.
  Exit run();

 private:
  /// Decides how an action's answer is handled.
  enum class Purpose : std::uint8_t { Attack, Other };
  enum class Overlay : std::uint8_t { None, Map, Help };
  struct Banner {
    std::string title;
    std::string detail;
    float seconds_left = 0;
  };

  [[nodiscard]] bool playing() const { return !menu_.showing() && !chat_.typing(); }

  void frame();
  void steer();
  void attack();
  void handle_keys();
  void send_profile_changes();
  void request(const Action& action, Purpose purpose = Purpose::Other);

  void handle(const event::Answer& answer);
  void handle(const event::Chat& chat);
  void handle(const event::Note& note);
  void handle(const event::Cue& cue);
  void handle_level_change();

  void show_world();
  void draw_hud();
  void draw_prompts();

  Shell& shell_;
  Peer& peer_;
  Snapshot snapshot_;
  PlayerController controller_;
  Animator animator_;
  AutoPickup pickup_;
  Chat chat_;
  GameMenu menu_{shell_, peer_};

  std::map<Ticket, Purpose> pending_;
  std::optional<Reach> next_attack_;
  float recovery_seconds_ = 0;
  Overlay overlay_ = Overlay::None;
  Banner banner_;
  std::optional<int> level_;
  std::string sent_name_;
  std::shared_ptr<const Avatar> sent_avatar_;
};

}  // namespace undercroft::window
