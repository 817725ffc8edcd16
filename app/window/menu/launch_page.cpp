#include "app/window/menu/launch_page.h"

#include <cmath>
#include <string>
#include <utility>

#include "app/window/menu/network_widgets.h"
#include "app/window/ui/widgets.h"

namespace undercroft::window {

LaunchPage::LaunchPage(Shell& shell, PeerOptions options, Launch::Job job)
    : shell_(shell), options_(std::move(options)), job_(std::move(job)) {
  launch_.emplace(options_, job_);
}

std::optional<Launch::Outcome> LaunchPage::draw() {
  const std::optional<net::Waiting> waiting = launch_->waiting();
  if (!waiting || launch_->cancelled()) {
    draw_progress();
  } else {
    waiting->offline ? draw_offline(*waiting) : draw_waiting(*waiting);
  }
  if (!launch_->finished()) return std::nullopt;

  Launch::Outcome outcome = launch_->take();
  if (!launch_->cancelled()) return outcome;
  if (!std::exchange(restarting_, false)) return Launch::Outcome(nullptr);
  if (outcome) return outcome;  // The link came just as the button was pressed.
  launch_.emplace(options_, job_);
  return std::nullopt;
}

void LaunchPage::draw_progress() {
  const ui::Page page("Going down", 30);
  const bool leaving = launch_->cancelled() && !restarting_;
  ui::code_text(leaving ? "Turning back." : ui::as_sentence(launch_->progress()), " ,");
  const ImVec2 centre = ImGui::GetCursorScreenPos() + ImVec2(ui::column_width(1) / 2, ui::em(0.8F));
  for (int i = -2; i <= 2; ++i) {
    const float glow = std::sin((4 * static_cast<float>(ImGui::GetTime())) - (0.8F * i));
    ui::Painter::page().diamond(centre + ui::em(1.1F * i, 0), ui::em(0.25F + (0.1F * glow)),
                                ui::kEmber);
  }
  ImGui::Dummy(ui::em(0, 1.6F));
  draw_cancel_button();
}

void LaunchPage::draw_offline(const net::Waiting& waiting) {
  const ui::Page page("No network", 30);
  ui::paragraph(waiting.advice);
  ui::small_text("Stay on this page: it keeps trying.");
  draw_cancel_button();
}

void LaunchPage::draw_waiting(const net::Waiting& waiting) {
  const ui::Page page("Nobody answers yet", 36);
  if (waiting.needs_stun) offer_stun();
  ui::paragraph(
      "Send this code to the friend who invited you. They open the menu and choose “Paste a "
      "callback code”. Stay on this page: it keeps trying.");
  ui::code_text(waiting.callback, "-", ui::kGold, ui::Face::Heading, ui::Align::Top);
  if (ui::button("Copy the code")) {
    copy_to_clipboard(shell_, waiting.callback, "The code is copied: send it to your friend");
    copied_code_ = waiting.callback;
  }
  ui::focus_first();
  if (!copied_code_.empty() && copied_code_ != waiting.callback) {
    ui::paragraph("The code has changed since you copied it. Send this one.", ui::kAlarm);
  }
  ui::small_text(ui::as_sentence(waiting.why));
  ui::small_text(waiting.advice);
  for (const std::string& answer : waiting.answers) {
    ui::paragraph(answer, ui::kParchment, ui::Face::Small);
  }
  if (ask_router_button(ui::column_width(2))) {
    options_.upnp = true;
    restart();
  }
  ImGui::SameLine();
  draw_cancel_button();
}

void LaunchPage::offer_stun() {
  ui::paragraph(options_.stun.empty()
                    ? "If your friend is elsewhere, first add your outer address to the code:"
                    : "The STUN server gave no address. Ask again, or name another in Settings.",
                ui::kEmber);
  if (ask_stun_button(shell_.settings())) {
    options_.stun = shell_.settings().stun_server;
    restart();
  }
  ui::gap();
}

void LaunchPage::draw_cancel_button() {
  if (!ui::back_button("Cancel")) return;
  restarting_ = false;
  launch_->cancel();
}

void LaunchPage::restart() {
  restarting_ = true;
  launch_->cancel();
}

}  // namespace undercroft::window
