// "Who can reach you" from the main menu, where no world is open yet.
#pragma once

#include <future>
#include <stop_token>

#include "app/window/menu/diagnosis_view.h"
#include "app/window/shell.h"
#include "net/live/checkup.h"

namespace undercroft::window {

class CheckupPage {
 public:
  /// Begins a checkup that contacts nobody.
  CheckupPage(Shell& shell, net::EndpointConfig endpoint);
  /// Cancels a checkup under way, so that quitting does not wait for it.
  ~CheckupPage() { leaving_.request_stop(); }
  CheckupPage(const CheckupPage&) = delete;
  CheckupPage& operator=(const CheckupPage&) = delete;

  /// False once the player has gone back. A checkup under way is ended first, since it holds the
  /// port that a world would need.
  bool draw();

 private:
  void run();
  void ask(Ask whom);
  void draw_findings(const net::Checkup& checkup);

  Shell& shell_;
  std::stop_source leaving_;
  net::CheckupConfig config_;
  std::future<Result<net::Checkup>> running_;
  Result<net::Checkup> found_;
};

}  // namespace undercroft::window
