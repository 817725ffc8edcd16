#include "app/window/menu/call_page.h"

#include <string_view>

#include "app/window/menu/network_widgets.h"
#include "app/window/ui/widgets.h"
#include "base/log.h"
#include "net/callback.h"

namespace undercroft::window {
namespace {

constexpr std::size_t kMaxCallNotes = 3;
constexpr std::string_view kCallBegun = "The call has begun. It takes up to 15 seconds.";

}  // namespace

void CallPage::open() {
  code_.clear();
  problem_.clear();
  called_ = false;
  notes_.clear();
  if (const std::string copied = ui::clipboard_text(); net::parse_callback(copied)) call(copied);
}

void CallPage::call(const std::string& text) {
  if (const Result<net::Callback> found = net::parse_callback(text)) code_ = to_string(*found);
  const Result<void> begun = peer_.call(text);
  called_ = begun.has_value();
  problem_ = begun ? "" : begun.error().message;
  notes_.clear();
  log(Severity::Debug, "call: {}", begun ? kCallBegun : problem_);
}

bool CallPage::show_note(const std::string& text) {
  if (!called_) return false;
  if (notes_.size() == kMaxCallNotes) notes_.pop_front();
  notes_.push_back(ui::as_sentence(text));
  log(Severity::Debug, "call: {}", notes_.back());
  return true;
}

bool CallPage::draw() {
  const ui::Page page("Call a friend back", 34);
  ui::small_text(
      "A friend who tries your invite and gets no answer is shown a code. Paste it here while they "
      "wait.");
  ui::label("Their code", 6);
  if (ui::text_field("code", "cb-…", code_, kMaxPastedCharacters, !called_)) {
    call(code_);
    if (!called_) ui::keep_typing();
  }
  ui::error_text(problem_);
  if (called_ && notes_.empty()) ui::paragraph(kCallBegun, ui::kMoss);
  for (const std::string& note : notes_) ui::paragraph(note);
  ui::gap();
  const float width = ui::column_width(3);
  if (ui::button("Call", width)) call(code_);
  ImGui::SameLine();
  if (ui::button("Paste and call", width)) call(ui::clipboard_text());
  ImGui::SameLine();
  const bool back = ui::back_button();
  if (called_) ui::focus_first();
  return !back;
}

}  // namespace undercroft::window
