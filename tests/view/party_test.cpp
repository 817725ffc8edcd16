// What the views show of a party: looks, roles, zones, and monsters behind friends.
#include <gtest/gtest.h>

#include "tests/view/scenes.h"
#include "view/looks.h"

namespace undercroft::test {
namespace {

constexpr Spot kViewer{4.5F, 5.5F, 0};

class BothViews : public testing::TestWithParam<View> {
 protected:
  [[nodiscard]] Image drawn() const { return picture(scene, standing(kViewer, 0), GetParam()); }
  /// Expects every two of the pictures to differ.
  static void expect_distinct(const std::vector<Image>& pictures, int pixels) {
    for (std::size_t one = 0; one < pictures.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        EXPECT_GT(differences(pictures[one], pictures[other], 12), pixels)
            << one << " and " << other;
      }
    }
  }

  Scene scene = scene_in({{"#########", "#@......#", "#.......#", "#.......#", "#.......#",
                           "#......*#", "#########"}});
};
INSTANTIATE_TEST_SUITE_P(Party, BothViews, testing::Values(View::FirstPerson, View::Isometric));

TEST_P(BothViews, EightColoursDifferAndSoDoTheRolesOnAnyAvatar) {
  std::vector<Image> colours;
  for (int colour = 0; colour < std::ssize(kPlayerTints); ++colour) {
    scene.actors = {{.feet = {4.5F, 3.5F, 0}, .look = figure_look(colour, Role::Ranger)}};
    colours.push_back(drawn());
  }
  expect_distinct(colours, 20);

  std::vector<Image> roles;
  for (int role = 0; role < std::ssize(kRoleNames); ++role) {
    scene.actors = {block_actor({4.5F, 3.5F, 0})};
    scene.actors[0].body = angle_of(Direction::South);
    scene.actors[0].role = static_cast<Role>(role);
    roles.push_back(drawn());
  }
  expect_distinct(roles, 5);
}

TEST_P(BothViews, EachZoneHasALookOfItsOwn) {
  scene.actors = {{.kind = ActorKind::You, .feet = kViewer}};
  scene.seconds = 1;
  std::vector<Image> pictures{drawn()};
  for (int kind = 0; kind < static_cast<int>(ZoneKind::Ping); ++kind) {
    scene.zones = {{static_cast<ZoneKind>(kind), {4.5F, 2.5F, 0}, 1}};
    pictures.push_back(drawn());
  }
  expect_distinct(pictures, 20);
}

TEST_P(BothViews, AMonsterShowsThroughAFriendWhoStandsInFrontOfIt) {
  const bool from_above = GetParam() == View::Isometric;
  scene.actors = {block_actor({4.5F, 4.5F, 0})};
  const int solid = count_of(drawn(), kMagenta);
  scene.actors.push_back({.kind = ActorKind::Monster,
                          .feet = from_above ? Spot{4.1F, 4.1F, 0} : Spot{4.5F, 3.5F, 0},
                          .monster = {MonsterLook::Skeleton}});
  EXPECT_LT(count_of(drawn(), kMagenta), solid / 2);
}

TEST(Renderer, FindsTheSpotUnderAPoint) {
  const Scene scene = scene_in({{"#######", "#@....#", "#.....#", "#....*#", "#######"}});
  for (const View view : {View::FirstPerson, View::Isometric}) {
    Renderer renderer;
    Image frame(320, 200);
    renderer.draw(view, scene, standing({3.5F, 3.5F, 0}, 0, -20), frame);
    const Spot found = renderer.spot_under(renderer.project({3.5F, 2.2F, 0}).value()).value();
    EXPECT_NEAR(found.x, 3.5F, 0.15F);
    EXPECT_NEAR(found.y, 2.2F, 0.15F);
    EXPECT_EQ(std::ceil(found.depth), 0);
  }
}

}  // namespace
}  // namespace undercroft::test
