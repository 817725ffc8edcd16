#include <gtest/gtest.h>

#include "tests/view/scenes.h"
#include "view/isometric/draw_order.h"
#include "view/isometric/staggered.h"

namespace undercroft::test {
namespace {

using view::Diagonal;
using view::DrawOrder;
using view::Layer;
using view::Part;
using view::Rank;
using view::Staggered;

Drawing open_field() { return Drawing(kSide, std::string(kSide, '.')); }

/// An open level with some cells changed.
Drawing field_with(char symbol, const std::vector<Cell>& cells) {
  Drawing drawing = open_field();
  for (const Cell cell : cells) drawing[cell.y][cell.x] = symbol;
  return drawing;
}

Image from_above(const Scene& scene, Spot you) {
  return picture(scene, standing(you, 0), View::Isometric);
}

std::optional<ScreenPoint> shown_at(const Scene& scene, Spot you, Spot spot, int width = 320,
                                    int height = 200) {
  static Renderer renderer;
  Image frame(width, height);
  renderer.draw(View::Isometric, scene, standing(you, 0), frame);
  return renderer.project(spot);
}

constexpr Spot kMiddle{16.5F, 16.5F, 0};

TEST(Staggered, StepsFollowFurcadiasTable) {
  const Staggered odd{8, 9};
  EXPECT_EQ(stepped(odd, Diagonal::NorthWest), (Staggered{6, 8}));
  EXPECT_EQ(stepped(odd, Diagonal::NorthEast), (Staggered{8, 8}));
  EXPECT_EQ(stepped(odd, Diagonal::SouthEast), (Staggered{8, 10}));
  EXPECT_EQ(stepped(odd, Diagonal::SouthWest), (Staggered{6, 10}));
  const Staggered even{8, 10};
  EXPECT_EQ(stepped(even, Diagonal::NorthWest), (Staggered{8, 9}));
  EXPECT_EQ(stepped(even, Diagonal::NorthEast), (Staggered{10, 9}));
  EXPECT_EQ(stepped(even, Diagonal::SouthEast), (Staggered{10, 11}));
  EXPECT_EQ(stepped(even, Diagonal::SouthWest), (Staggered{8, 11}));
}

TEST(Staggered, EveryStepOnTheGridIsAFurcadiaStepAndPassesItsDirectionTest) {
  for (int i = 0; i < kCells; ++i) {
    const Cell cell = cell_at(i);
    const Staggered from = view::staggered_of(cell);
    ASSERT_EQ(cell_of(from), cell);
    ASSERT_EQ(from.x % 2, 0);
    EXPECT_FALSE(way_between(from, from));
    for (int way = 0; way < 4; ++way) {
      if (!inside(cell + kCardinals[way])) continue;
      const Staggered to = view::staggered_of(cell + kCardinals[way]);
      ASSERT_EQ(to, stepped(from, static_cast<Diagonal>(way)));
      ASSERT_EQ(way_between(from, to), static_cast<Diagonal>(way));
      const bool odd = from.y % 2 == 1;
      const bool west = odd ? from.x > to.x : from.x == to.x;
      const bool east = odd ? from.x == to.x : from.x < to.x;
      const std::array tests{from.y > to.y && east, from.y < to.y && east, from.y < to.y && west,
                             from.y > to.y && west};
      for (int test = 0; test < 4; ++test) ASSERT_EQ(tests[test], test == way);
    }
  }
}

TEST(Isometric, LaysCellsOutInStaggeredRowsOfTilesTwiceAsWideAsHigh) {
  const Scene scene = scene_in({open_field()});
  const Staggered middle = view::staggered_of({16, 16});
  const ScreenPoint origin = shown_at(scene, kMiddle, kMiddle).value();
  const float row_height = shown_at(scene, kMiddle, {17.5F, 16.5F, 0}).value().y - origin.y;
  ASSERT_GT(row_height, 5);
  for (const Cell cell : {Cell{16, 13}, Cell{19, 16}, Cell{14, 18}, Cell{13, 15}}) {
    const Staggered tile = view::staggered_of(cell);
    const ScreenPoint point = shown_at(scene, kMiddle, {cell.x + 0.5F, cell.y + 0.5F, 0}).value();
    EXPECT_NEAR(point.x - origin.x, (column_of(tile) - column_of(middle)) * 2 * row_height, 0.05);
    EXPECT_NEAR(point.y - origin.y, (tile.y - middle.y) * row_height, 0.05);
  }
}

TEST(Isometric, CentresOnYouAndHoldsTheRangeOfSightAtAnySize) {
  const Scene scene = scene_in({open_field()});
  for (const auto& [width, height] : {std::pair{320, 200}, {200, 320}, {640, 200}}) {
    const ScreenPoint you = shown_at(scene, kMiddle, kMiddle, width, height).value();
    EXPECT_NEAR(you.x, width / 2.0, 1);
    EXPECT_NEAR(you.y, height / 2.0, 1);
    EXPECT_TRUE(shown_at(scene, kMiddle, {20.5F, 20.5F, 0}, width, height)) << "eight rows down";
    EXPECT_TRUE(shown_at(scene, kMiddle, {20.5F, 13.5F, 0}, width, height))
        << "seven columns across";
  }
}

TEST(Isometric, TheCameraStopsAtTheMapsEdges) {
  const Scene scene = scene_in({open_field()});
  for (const Spot corner :
       {Spot{0.5F, 0.5F}, Spot{31.5F, 0.5F}, Spot{0.5F, 31.5F}, Spot{31.5F, 31.5F}}) {
    const Spot inward{corner.x < 1 ? 1.5F : 30.5F, corner.y < 1 ? 1.5F : 30.5F};
    const ScreenPoint there = shown_at(scene, corner, corner).value();
    const ScreenPoint after_a_step = shown_at(scene, inward, corner).value();
    EXPECT_NEAR(there.x, after_a_step.x, 0.01);
    EXPECT_NEAR(there.y, after_a_step.y, 0.01);
    EXPECT_GT(std::max(std::abs(there.x - 160), std::abs(there.y - 100)), 50);
  }
}

TEST(Isometric, WallsHideOthersButNeverYou) {
  const auto shown = [](char around, ActorKind kind, Spot viewer) {
    Scene scene = scene_in({field_with(around, {{17, 16}, {16, 17}, {17, 17}})});
    scene.actors = {block_actor({16.85F, 16.85F, 0}, kMagenta, kind)};
    return count_of(from_above(scene, viewer), kMagenta);
  };
  const int whole = shown('.', ActorKind::You, kMiddle);
  ASSERT_GT(whole, 50);
  for (const char tall : {'#', 'I', '+', '<'})
    EXPECT_GT(shown(tall, ActorKind::You, kMiddle), whole * 0.9) << tall;
  EXPECT_LT(shown('I', ActorKind::Player, {13.5F, 16.5F, 0}), whole * 0.9);
}

TEST(Isometric, DimsWhatIsRememberedAndLeavesTheUnknownDark) {
  Drawing drawing = open_field();
  for (std::string& row : drawing) row[17] = '#';
  Scene scene = scene_in({drawing});
  const Spot beyond{19.5F, 16.5F, 0};
  const ScreenPoint point = shown_at(scene, kMiddle, beyond).value();
  const double in_full = brightness(from_above(scene, kMiddle), point);

  std::array<Bitboard, kLevels> explored{};
  scene.explored = std::make_shared<const std::array<Bitboard, kLevels>>(explored);
  EXPECT_EQ(brightness(from_above(scene, kMiddle), point), 0);

  explored[0] = ~Bitboard{};
  scene.explored = std::make_shared<const std::array<Bitboard, kLevels>>(explored);
  const Image remembered = from_above(scene, kMiddle);
  EXPECT_GT(brightness(remembered, point), 0.2 * in_full);
  EXPECT_LT(brightness(remembered, point), 0.7 * in_full);

  scene.actors = {{.kind = ActorKind::Monster, .feet = beyond, .monster = {MonsterLook::Ogre}}};
  EXPECT_EQ(differences(from_above(scene, kMiddle), remembered), 0)
      << "monsters are not remembered";
}

TEST(Isometric, TheLevelBelowShowsOnlyThroughOpenings) {
  const auto shown_through = [](char floor) {
    Scene scene = scene_in({field_with(floor, {{18, 16},
                                               {19, 16},
                                               {20, 16},
                                               {18, 17},
                                               {19, 17},
                                               {20, 17},
                                               {18, 18},
                                               {19, 18},
                                               {20, 18}}),
                            open_field()});
    scene.actors = {block_actor({18.7F, 16.7F, 1})};
    return count_of(from_above(scene, kMiddle), kMagenta);
  };
  EXPECT_GT(shown_through(':'), 30);
  EXPECT_EQ(shown_through('.'), 0);
}

TEST(Isometric, SomeoneOnTheStairsStandsHigher) {
  const auto top_row = [](char floor) {
    Scene scene = scene_in({field_with(floor, {{16, 16}})});
    scene.actors = {block_actor(kMiddle, kMagenta, ActorKind::You)};
    const Image frame = from_above(scene, kMiddle);
    const auto first =
        std::ranges::find_if(frame.pixels, [](Rgba pixel) { return pixel.g < 4 && pixel.r > 40; });
    return (first - frame.pixels.begin()) / frame.width;
  };
  EXPECT_LT(top_row('<'), top_row('.') - 3);
  EXPECT_GT(top_row('>'), top_row('.') + 3);
}

TEST(DrawOrder, FollowsMana) {
  std::vector<DrawOrder> wanted;
  for (const int level : {3, 2}) {
    wanted.push_back({level, Layer::Ground, 9});
    wanted.push_back({level, view::layer_of(ZPlacement::BelowBeings), 9});
    for (const float nearness : {1.0F, 2.0F}) {
      wanted.push_back({level, Layer::Beings, nearness, Rank::Item});
      for (const ActorKind kind :
           {ActorKind::Monster, ActorKind::Statue, ActorKind::Player, ActorKind::You}) {
        for (const Part part : {Part::Behind, Part::Self, Part::Front})
          wanted.push_back({level, Layer::Beings, nearness, view::rank_of(kind), part});
      }
    }
    for (const Layer layer :
         {view::layer_of(ZPlacement::AboveBeings), view::layer_of(ZPlacement::BelowFringe),
          Layer::Fringe, view::layer_of(ZPlacement::AboveFringe), Layer::Upper,
          view::layer_of(ZPlacement::BelowCollision), view::layer_of(ZPlacement::AboveCollision)}) {
      wanted.push_back({level, layer});
    }
  }
  wanted.push_back({3, Layer::Ambient});
  wanted.push_back({3, view::layer_of(ZPlacement::AboveAmbient)});
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    for (std::size_t j = 0; j < wanted.size(); ++j)
      EXPECT_EQ(drawn_before(wanted[i], wanted[j]), i < j) << i << " and " << j;
  }
}

TEST(DrawOrder, YouCoverAnEquallyNearFriendAndANearerFriendCoversYou) {
  Scene scene = scene_in({open_field()});
  scene.actors = {block_actor(kMiddle, kMagenta, ActorKind::You), block_actor(kMiddle, kGreen)};
  const Image together = from_above(scene, kMiddle);
  EXPECT_GT(count_of(together, kMagenta), 5 * count_of(together, kGreen));
  scene.actors[1].feet = {16.51F, 16.51F, 0};
  const Image passed = from_above(scene, kMiddle);
  EXPECT_GT(count_of(passed, kGreen), 5 * count_of(passed, kMagenta));
}

TEST(DrawOrder, ParticlesSurroundABeingUnlessTheyArePlaced) {
  Scene scene = scene_in({open_field()});
  scene.actors = {block_actor(kMiddle)};
  const auto uncovered = [&](std::optional<ZPlacement> placement) {
    scene.effects = {{EffectKind::Heal, kMiddle, {}, 0.2F, placement}};
    Image frame(960, 600);
    Renderer().draw(View::Isometric, scene, standing(kMiddle, 0), frame);
    return count_of(frame, kMagenta);
  };
  const int surrounded = uncovered(std::nullopt);
  EXPECT_GT(uncovered(ZPlacement::BelowBeings), surrounded);
  EXPECT_LT(uncovered(ZPlacement::AboveBeings), surrounded);
}

TEST(DrawOrder, EachPlacementIsHiddenOnlyByTheLayersAfterIt) {
  const auto shown = [](Scene scene, Spot spot, ZPlacement placement) {
    const Image without = from_above(scene, kMiddle);
    scene.effects = {{EffectKind::Hit, spot, {}, 0.05F, placement}};
    return differences(from_above(scene, kMiddle), without) > 0;
  };
  // Behind a pillar, which is fringe, and under the floor of the level above.
  const Scene pillar = scene_in({field_with('I', {{19, 16}})});
  const Scene floor = scene_in({field_with(':', {{18, 15}}), open_field()});
  for (int i = 0; i <= static_cast<int>(ZPlacement::AboveAmbient); ++i) {
    const auto placement = static_cast<ZPlacement>(i);
    EXPECT_EQ(shown(pillar, {19.15F, 16.15F, 0}, placement), placement >= ZPlacement::AboveFringe)
        << i;
    EXPECT_EQ(shown(floor, {19.5F, 16.5F, 1}, placement), placement == ZPlacement::AboveAmbient)
        << i;
  }
}

}  // namespace
}  // namespace undercroft::test
