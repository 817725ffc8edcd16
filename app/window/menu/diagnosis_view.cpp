#include "app/window/menu/diagnosis_view.h"

#include <algorithm>
#include <string>

#include "app/window/menu/network_widgets.h"
#include "app/window/ui/widgets.h"
#include "net/invite.h"

namespace undercroft::window {
namespace {

using net::NextStep;

bool lists_outer_ipv4(std::string_view invite) {
  const auto is_outer = [](const net::HostPort& one) {
    const std::optional<net::Address> numeric = one.numeric();
    return numeric && numeric->ip.is_v4() && scope_of(one) == net::Scope::Internet;
  };
  const Result<net::Invite> parsed = net::parse_invite(invite);
  return parsed && std::ranges::any_of(parsed->addresses, is_outer);
}

}  // namespace

std::optional<Ask> draw_diagnosis(const net::Diagnosis& diagnosis, const Settings& settings) {
  ui::paragraph(diagnosis.who_can_reach, ui::kGold);
  for (const std::string& finding : diagnosis.findings) ui::bullet(ui::as_sentence(finding));
  firewall_note();
  ui::gap();
  ui::paragraph(describe_next_step(diagnosis, net::Wording::Window));
  if (diagnosis.next == NextStep::AskRouter && ask_router_button()) return Ask::Router;
  if (diagnosis.next == NextStep::AskStunServer && ask_stun_button(settings)) {
    return Ask::StunServer;
  }
  return std::nullopt;
}

std::optional<Ask> draw_other_steps(const net::Diagnosis& diagnosis, std::string_view invite,
                                    const Settings& settings) {
  const NextStep next = diagnosis.next;
  const bool may_help = next == NextStep::AskRouter || next == NextStep::AskStunServer ||
                        next == NextStep::UseCallback || next == NextStep::LetAFriendHost;
  if (!may_help || !diagnosis.local.ip.is_v4()) return std::nullopt;
  ui::small_text("Or else:");
  std::optional<Ask> asked;
  if (next != NextStep::AskRouter && ask_router_button()) asked = Ask::Router;
  if (next != NextStep::AskStunServer && !lists_outer_ipv4(invite) && ask_stun_button(settings))
    asked = Ask::StunServer;
  return asked;
}

}  // namespace undercroft::window
