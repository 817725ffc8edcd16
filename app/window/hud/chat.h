// The log of chat and notes. The newest lines show over the picture, and all of them while the
// player is typing.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "app/window/ui/paint.h"
#include "replica/actions.h"

namespace undercroft::window {

class Chat {
 public:
  static constexpr std::size_t kMaxLines = 300;

  void add_message(const event::Chat& chat);
  void add_note(std::string text);
  /// What that player said a moment ago, to show over their head; or empty.
  [[nodiscard]] std::string_view speech_of(const PlayerId& player) const;

  void open(bool shout);
  void close() { typing_ = false; }
  [[nodiscard]] bool typing() const { return typing_; }
  /// `corner` is the bottom left. Returns what the player has just finished typing.
  std::optional<action::Say> draw(ImVec2 corner);

 private:
  struct Line {
    std::optional<PlayerId> from;
    std::string prefix;
    std::string text;
    ui::Colour colour = 0;
    double added_at = 0;
  };

  void add(Line line);
  void draw_newest(ImVec2 corner) const;
  void draw_history();

  std::deque<Line> lines_;
  std::string draft_;
  bool typing_ = false;
  bool shout_ = false;
};

}  // namespace undercroft::window
