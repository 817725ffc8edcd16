#include "app/window/menu/checkup_page.h"

#include <string>
#include <utility>

#include "app/window/menu/launch.h"
#include "app/window/menu/network_widgets.h"
#include "app/window/ui/widgets.h"
#include "base/log.h"

namespace undercroft::window {

CheckupPage::CheckupPage(Shell& shell, net::EndpointConfig endpoint)
    : shell_(shell), config_{.endpoint = std::move(endpoint), .cancel = leaving_.get_token()} {
  run();
}

void CheckupPage::run() { running_ = std::async(std::launch::async, net::run_checkup, config_); }

void CheckupPage::ask(Ask whom) {
  if (whom == Ask::Router) {
    config_.upnp = true;
  } else if (const auto server = net::parse_stun_server(shell_.settings().stun_server)) {
    config_.stun = *server;
  } else {
    return shell_.show_error(server.error());
  }
  run();
}

bool CheckupPage::draw() {
  if (is_ready(running_)) {
    found_ = running_.get();
    log(Severity::Debug, "shown: {}",
        found_ ? found_->diagnosis.who_can_reach : found_.error().message);
  }
  if (running_.valid()) {
    const ui::Page page("Checking");
    ui::paragraph("This can take a few seconds.");
    if (ui::back_button()) leaving_.request_stop();
    return true;
  }
  if (leaving_.stop_requested()) return false;

  const ui::Page page(kDiagnosisTitle, 36);
  found_ ? draw_findings(*found_) : ui::error_text(found_.error().message);
  const bool back = ui::back_button();
  ui::focus_first();
  return !back;
}

void CheckupPage::draw_findings(const net::Checkup& checkup) {
  const std::string& invite = checkup.reachability.invite;
  invite_text("An invite would list " + invite, ui::kAsh, ui::Face::Small);
  if (const auto whom = draw_diagnosis(checkup.diagnosis, shell_.settings())) ask(*whom);
  if (config_.upnp || config_.stun) {
    ui::paragraph(
        "This was a trial. Once in a world, open the menu, choose this page and ask again.",
        ui::kEmber, ui::Face::Small);
  }
  if (const auto whom = draw_other_steps(checkup.diagnosis, invite, shell_.settings())) ask(*whom);
}

}  // namespace undercroft::window
