#include "app/window/window.h"

#include <future>
#include <optional>
#include <string>
#include <utility>

#include "app/window/menu/main_menu.h"
#include "app/window/play/game.h"
#include "app/window/ui/widgets.h"
#include "base/os/signals.h"

namespace undercroft::window {
namespace {

/// A world opened by a command gets the name and avatar chosen in the menu, unless it has others.
void apply_saved_profile(Shell& shell, const PeerOptions& options, Peer& peer) {
  const Snapshot now = peer.snapshot();
  const std::string& name = shell.settings().name;
  if (!options.name && now.chosen_name == options.default_name && !name.empty())
    peer.set_name(name);
  if (!now.me.avatar && shell.avatar()) peer.set_avatar(shell.avatar());
}

/// Leaving waits for the disk and the network, so it runs on a thread while the window draws.
Result<void> leave(Shell& shell, std::unique_ptr<Peer> peer) {
  std::future<Result<void>> left = std::async(std::launch::async, [&]() -> Result<void> {
    const std::optional<Error> failure = peer->failure();
    Result<void> stored = peer->leave();
    peer.reset();
    if (failure) return tl::unexpected(*failure);
    return stored;
  });
  while (!is_ready(left)) {
    shell.begin_frame();
    ui::Painter::hud()->AddRectFilled({0, 0}, ui::screen_size(), ui::kSoot);
    draw_banner("You turn to stone", "Everything will be as you left it", ui::kGold, 1);
    shell.end_frame(Mode::Pages);
  }
  return left.get();
}

}  // namespace

Result<void> play(const PeerOptions& options, std::unique_ptr<Peer> peer) {
  Result<std::unique_ptr<Screen>> screen = Screen::open(load_placement(options.data));
  if (!screen) return fail(screen);
  Shell shell(*std::move(screen), options.data);
  if (peer) apply_saved_profile(shell, options, *peer);

  Result<void> last_result;
  Exit exit;
  while (true) {
    if (!peer) {
      MainMenu menu(shell, options, last_result ? "" : last_result.error().message);
      if (exit.next_world && last_result) menu.launch(exit.next_world);
      peer = menu.run();
    }
    if (!peer) return last_result;
    exit = Game(shell, *peer).run();
    last_result = leave(shell, std::exchange(peer, nullptr));
    // What went wrong is shown in the menu: nobody may be watching the terminal.
    if (os::quit_requested() || (exit.kind == Exit::Quit && last_result)) return last_result;
  }
}

}  // namespace undercroft::window
