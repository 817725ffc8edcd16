#include "app/window/hud/chat.h"

#include <fmt/format.h>

#include <ranges>
#include <string_view>
#include <utility>

#include "app/window/ui/widgets.h"
#include "base/log.h"
#include "base/text.h"

namespace undercroft::window {
namespace {

constexpr float kChatWidthEm = 24;
constexpr double kLineSeconds = 12;
constexpr double kSpeechSeconds = 6;

}  // namespace

void Chat::add(Line line) {
  log(Severity::Debug, "shown: {}{}", line.prefix, line.text);
  line.added_at = ImGui::GetTime();
  if (lines_.size() == kMaxLines) lines_.pop_front();
  lines_.push_back(std::move(line));
}

void Chat::add_message(const event::Chat& chat) {
  add({chat.from, fmt::format("{} {}: ", chat.name, chat.shout ? "shouts" : "says"), chat.text,
       chat.shout ? ui::kGold : ui::kParchment});
}

void Chat::add_note(std::string text) { add({std::nullopt, "", std::move(text), ui::kAsh}); }

std::string_view Chat::speech_of(const PlayerId& player) const {
  for (const Line& line : std::views::reverse(lines_)) {
    if (ImGui::GetTime() - line.added_at > kSpeechSeconds) break;
    if (line.from == player) return line.text;
  }
  return {};
}

void Chat::open(bool shout) {
  typing_ = true;
  shout_ = shout;
  ui::Gui::current().text_entry().expect_typing();
}

void Chat::draw_newest(ImVec2 corner) const {
  const float ceiling = corner.y - ui::em(7);
  for (const Line& line : std::views::reverse(lines_)) {
    const auto left = static_cast<float>(kLineSeconds - (ImGui::GetTime() - line.added_at));
    if (left <= 0 || corner.y < ceiling) break;
    const ui::TextStyle style{line.from ? ui::Face::Body : ui::Face::Small,
                              ui::faded(line.colour, left), ui::Align::BottomLeft,
                              ui::em(kChatWidthEm)};
    corner.y -= ui::Painter::hud().caption(corner, line.prefix + line.text, style).y + 1;
  }
}

void Chat::draw_history() {
  const ui::ScrollArea history("history", 9);
  const bool following =
      ui::Gui::current().settling() || ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
  for (const Line& line : lines_) {
    ui::paragraph(line.prefix + line.text, line.colour, ui::Face::Small);
  }
  if (const int pages = ui::pages_turned(); pages != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() + (pages * ui::em(7)));
  } else if (following && ImGui::GetIO().MouseWheel == 0) {
    ImGui::SetScrollHereY(1);
  }
}

std::optional<action::Say> Chat::draw(ImVec2 corner) {
  if (!typing_) {
    draw_newest(corner);
    return std::nullopt;
  }
  const ui::Region region("Chat", corner, {0, 1}, ui::em(kChatWidthEm + 2, 0));
  ui::Painter::hud().panel(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize());
  draw_history();
  const char* const hint = shout_ ? "Shout to the whole party" : "Say to those nearby";
  ui::type_in_next_field();
  const bool entered = ui::text_field("draft", hint, draft_, kMaxChatLength);
  const bool dismissed = ui::back_pressed() || ui::Gui::current().text_entry().leaving_field();
  if (!entered && !dismissed) return std::nullopt;
  typing_ = false;
  std::string text = clean_text(std::exchange(draft_, {}));
  if (!entered || text.empty()) return std::nullopt;
  return action::Say{std::move(text), shout_};
}

}  // namespace undercroft::window
