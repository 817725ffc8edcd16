// An avatar, end to end: from one player's file to another's rendered view.
#include <gtest/gtest.h>

#include "app/scene/scene_of.h"
#include "base/files.h"
#include "formats/pictures/png_encoder.h"
#include "replica/peer.h"
#include "tests/support/player.h"
#include "view/renderer.h"

namespace undercroft::test {
namespace {

// A broad figure, in a colour that nothing in the dungeon has.
Image magenta_figure() {
  Image picture(48, 96);
  for (int y = 4; y < 92; ++y) {
    for (int x = 8; x < 40; ++x) picture.at(x, y) = {255, 0, 255, 255};
  }
  return picture;
}

int magenta_pixels(const Image& frame) {
  return static_cast<int>(std::ranges::count_if(frame.pixels, [](Rgba pixel) {
    return pixel.r > (3 * pixel.g) + 40 && pixel.b > (3 * pixel.g) + 20;
  }));
}

/// The first of the other players, from the cell to their west.
Image picture_of_wearer(const Snapshot& snapshot) {
  Spot eye = spot_of(snapshot.players.at(0).stance);
  eye.x -= 1;
  eye.depth -= kEyeHeight;
  Image frame(320, 200);
  Renderer().draw(View::FirstPerson, scene_of(snapshot), {eye, 90}, frame);
  return frame;
}

std::unique_ptr<Peer> join(const std::string& data, const std::string& invite) {
  return Peer::join({.data = data, .port = 0, .bind = "127.0.0.1"},
                    net::parse_invite(invite).value())
      .value();
}

/// Waits for the wearer to be there in that state, with their avatar.
Snapshot once_seen(Peer& peer, PlayerState state) {
  Snapshot now;
  EXPECT_TRUE(eventually([&] {
    now = peer.snapshot();
    return std::ranges::any_of(now.players, [&](const PlayerView& player) {
      return player.avatar && player.state == state;
    });
  }));
  return now;
}

TEST(Avatar, ShowsInAFriendsViewAndThenAsAStatueForOneWhoComesLater) {
  const Scratch home;
  ASSERT_TRUE(write_file(home / "me.png", formats::encode_png(magenta_figure())));
  Player wearer(
      home / "a",
      Words{"host", "--seed", "42", "--peaceful", "--avatar", home / "me.png"} + on_loopback());
  const auto witness = join(home / "b", wearer.invite);

  Snapshot seen = once_seen(*witness, PlayerState::Present);
  EXPECT_GT(magenta_pixels(picture_of_wearer(seen)), 1000);
  seen.players.at(0).avatar = nullptr;
  EXPECT_LT(magenta_pixels(picture_of_wearer(seen)), 100);

  ASSERT_EQ(wearer.quit(), 0);
  const auto latecomer = join(home / "c", witness->reachability().invite);
  seen = once_seen(*latecomer, PlayerState::Stone);
  std::erase_if(seen.players, [](const PlayerView& player) { return !player.avatar; });
  const Image statue = picture_of_wearer(seen);
  EXPECT_LT(magenta_pixels(statue), 100);
  seen.players.at(0).avatar = nullptr;
  EXPECT_FALSE(statue == picture_of_wearer(seen)) << "the statue has the default shape";
}

}  // namespace
}  // namespace undercroft::test
