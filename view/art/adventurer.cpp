// The default figure. It is modelled in an avatar's pixels, and baked into an avatar like any
// other.
#include <map>

#include "view/art/person.h"
#include "view/art/things.h"

namespace undercroft::view {
namespace {

struct Outfit {
  Material tunic;
  Material cloak;
  Material skin;
  Material hair;
  Role dress;
};

Outfit outfit_of(std::uint32_t look) {
  constexpr std::array<std::uint32_t, 3> kSkins{0xF4C4A0, 0xD49C70, 0xA06C48};
  constexpr std::array<std::uint32_t, 5> kHairs{0x6C4020, 0xE0B858, 0x342828, 0xB84C20, 0xC8C8C8};
  const std::size_t colour = look % kPlayerTints.size();
  const Material tunic = matte(kPlayerTints[colour], 0.07F);
  return {tunic,
          {tunic.colour * 0.7F, 0, 0.07F},
          matte(kSkins[colour % kSkins.size()], 0),
          matte(kHairs[colour % kHairs.size()], 0.2F),
          static_cast<Role>(look % kLooks / kPlayerTints.size())};
}

/// With the neck at the origin.
Model head_model(const Outfit& outfit) {
  Model model;
  model.limb({{{0, 0, -2}, 3.2F}, {{0, 0, 3}, 3.2F}}, outfit.skin);
  model.ball({0, 0.5F, 9.5F}, {7.4F, 7.4F, 8.4F}, outfit.skin);
  model.ball({0, 7.8F, 7.4F}, {1.1F, 1.4F, 1.5F}, outfit.skin);
  model.ball({0, 6.2F, 4.4F}, {2, 0.8F, 0.55F}, matte(0x984840, 0));
  Model half;
  half.ball({3.2F, 6.7F, 9.5F}, {1.7F, 0.9F, 1.15F}, matte(0xFFFFFF, 0));
  half.ball({2.6F, 7.3F, 9.5F}, {0.8F, 0.7F, 1.2F}, matte(0x202838, 0));
  half.ball({3.1F, 6.7F, 12.4F}, {2, 0.8F, 0.5F}, outfit.hair);
  half.ball({7.3F, 0.5F, 8.6F}, {1, 1.3F, 1.8F}, outfit.skin);
  model.add_pair(half);
  model.ball({0, -2, 10.5F}, {7.9F, 7, 8.2F}, outfit.hair);
  switch (outfit.dress) {
    case Role::Healer:
      model.ball({0, -0.5F, 14}, {8.8F, 8.8F, 1.5F}, matte(0xFFFFFF, 0));
      model.ball({0, 8.2F, 14.2F}, 1.7F, matte(0x40E070, 0));
      for (const Vec3 lock :
           {Vec3{-4.5F, 3, 15.5F}, Vec3{0, 4, 16.8F}, Vec3{4, 3, 16}, Vec3{0, -1, 17}})
        model.ball(lock, {4.2F, 4.2F, 3}, outfit.hair);
      model.limb({{{0, -8, 12}, 2.6F}, {{0, -10.5F, 4}, 1.8F}}, outfit.hair);
      break;
    case Role::Warden:
      model.prism(14, {{{0, 0, 13}, 8.7F}, {{0, 0, 17}, 7.2F}, {{0, 0, 20}, 4}, {{0, 0, 21.5F}, 0}},
                  kSteel);
      model.ball({0, 0, 13.4F}, {9, 9, 1.2F}, kGold);
      model.limb({{{0, 8.6F, 13}, 0.9F}, {{0, 8.8F, 9}, 0.8F}}, kSteel);
      break;
    case Role::Ranger:
      model.ball({0, -2.4F, 10.5F}, {9.8F, 8.6F, 10.8F}, outfit.cloak);
      model.ball({0, 2, 17}, {7, 6.6F, 3.6F}, outfit.cloak);
      model.limb({{{0, -8, 14}, 4}, {{0, -13, 8}, 1}}, outfit.cloak);
      break;
    case Role::Mage:
      model.ball({0, 0, 15}, {13.5F, 13.5F, 1.6F}, outfit.cloak);
      model.prism(12, {{{0, 0, 15}, 8}, {{0, -1, 23}, 4.2F}, {{1.5F, -4, 32}, 0}}, outfit.cloak);
      model.ball({0, 0, 17.2F}, {7.7F, 7.7F, 1.3F}, kGold);
      break;
  }
  return model;
}

constexpr float kHip = 32;
constexpr float kNeck = 64;
/// How far the trunk is lowered when sitting.
constexpr float kSitting = 26;

/// The cloak hangs down to `hem`.
Model trunk_model(const Outfit& outfit, float stride, float hem) {
  Model model;
  model.ball({0, 0, 52}, {9, 6.2F, 11}, outfit.tunic);
  model.prism(12, {{{0, 0, 26}, 9}, {{0, 0, 40}, 6.8F}, {{0, 0, 48}, 6}}, outfit.tunic);
  model.prism(12, {{{0, 0, 25.5F}, 9.3F}, {{0, 0, 27.5F}, 9}}, kGold);
  model.ball({0, 0, 39.5F}, {8, 7.4F, 2.2F}, kHide);
  model.ball({0, 7.2F, 39.5F}, 1.7F, kGold);
  model.ball({-6, 5, 35.5F}, {2.6F, 2.2F, 3}, kTimber);
  model.limb({{{6, 3.6F, 59}, 1.1F}, {{0.5F, 6, 51}, 1.1F}, {{-5.5F, 4.4F, 42}, 1.1F}}, kHide);
  model.ball({0, -0.5F, 61}, {9.5F, 6.4F, 3.6F}, outfit.cloak);
  model.ball({0, 5.6F, 60}, 1.4F, kGold);
  const float billow = -10 - (3 * std::abs(stride));
  model.sheet({{0, -7.5F, 62},
               {-8.5F, -4, 60},
               {-11.5F, billow + 2, hem + 1},
               {-6, billow - 2, hem},
               {-2, billow, hem + 1},
               {2, billow - 2.5F, hem},
               {7, billow, hem + 1},
               {11.5F, billow + 1, hem + 1},
               {8.5F, -4, 60}},
              outfit.cloak);
  for (const float side : kSides) {
    const Vec3 hand{side * 12.5F, 8 - (side * stride * 1.5F), 41};
    const Vec3 elbow{side * 12, -1, 46};
    model.limb({{{side * 10, 0, 57}, 3.5F}, {elbow, 2.8F}}, outfit.tunic);
    model.ball({side * 10.4F, 0, 58.5F}, {4.3F, 4.4F, 3.4F}, kSteel);
    model.limb({{elbow, 2.7F}, {hand - Vec3{0, 2, -1}, 2.3F}}, kHide);
    model.ball(hand, 2.5F, outfit.skin);
  }
  return model;
}

Model body_model(const Outfit& outfit, BodyFrame frame) {
  const bool sits = frame == BodyFrame::Sit;
  const float stride = sits ? 0 : static_cast<int>(frame) - static_cast<int>(BodyFrame::Stand);
  Model model;
  model.add(trunk_model(outfit, stride, sits ? kSitting : 16),
            {{0, sits ? -3.0F : 0.0F, sits ? -kSitting : 0}});
  for (const float side : kSides) {
    const float step = side * stride;
    const Vec3 hip{side * 4.2F, 0, kHip - (sits ? kSitting : 0)};
    const Vec3 knee =
        sits ? Vec3{side * 10, 9, 7} : Vec3{side * 4.6F, 1 + (5 * step), 18 + std::abs(step)};
    const Vec3 ankle =
        sits ? Vec3{side * -2, 8, 3} : Vec3{side * 4.8F, 8 * step, step < 0 ? 6.5F : 3.0F};
    model.limb({{hip, 2.6F}, {blend(hip, knee, 0.6F), 3.5F}, {knee, 3.2F}}, matte(0x585060, 0.08F));
    model.limb({{blend(knee, ankle, 0.2F), 3.6F}, {ankle, 2.7F}}, kHide);
    model.ball(ankle + Vec3{0, 2, -0.8F}, {3, 5, 2.3F}, kHide);
  }
  return model;
}

/// Fills an avatar's palette as colours turn up, sharing an entry between those that are close.
class Palette {
 public:
  explicit Palette(Avatar& avatar) : entries_(avatar.palette) {}

  std::uint8_t index_of(Rgba pixel) {
    const auto [known, fresh] =
        indices_.try_emplace(((pixel.r / 8) << 10) | ((pixel.g / 8) << 5) | (pixel.b / 8));
    if (!fresh) return known->second;
    float least = 9;
    for (int i = 1; i < used_; ++i) {
      const float apart = length(colour_of(entries_[i]) - colour_of(pixel));
      if (apart >= least) continue;
      least = apart;
      known->second = static_cast<std::uint8_t>(i);
    }
    if (least > 0.045F && used_ < std::ssize(entries_)) {
      entries_[used_] = pixel;
      known->second = static_cast<std::uint8_t>(used_++);
    }
    return known->second;
  }

 private:
  std::array<Rgba, 256>& entries_;
  std::map<int, std::uint8_t> indices_;
  int used_ = 1;
};

/// Bakes the model with its origin in the middle of row `ground`.
template <int Width, int Height>
void bake_into(Sprite<Width, Height>& sprite, const Model& model, float yaw, float tilt, int ground,
               Palette& palette) {
  const Cutout cutout = model.baked(yaw, tilt, 100);
  for (int i = 0; i < Width * Height; ++i) {
    const int x = (i % Width) - (Width / 2) + static_cast<int>(cutout.anchor_x);
    const int y = (i / Width) - ground + static_cast<int>(cutout.anchor_y);
    if (cutout.image.contains(x, y) && cutout.image.at(x, y).a != 0)
      sprite.pixels[i] = palette.index_of(cutout.image.at(x, y));
  }
}

}  // namespace

Avatar adventurer(std::uint32_t look) {
  constexpr std::array<float, kFacings> kYaws{180, 255, 0, 105};
  const Outfit outfit = outfit_of(look);
  const Model head = head_model(outfit);
  Avatar avatar;
  Palette palette(avatar);
  for (int frame = 0; frame < kBodyFrames; ++frame) {
    // A sitting figure's neck is drawn on the same row as a standing one's, so that the head stays
    // within its own sprite.
    const int ground = static_cast<int>(
        static_cast<BodyFrame>(frame) == BodyFrame::Sit ? kNeck - kSitting : kNeck);
    const Model body = body_model(outfit, static_cast<BodyFrame>(frame));
    for (int facing = 0; facing < kFacings; ++facing) {
      bake_into(avatar.head[frame][facing], head, kYaws[facing], 0, 33, palette);
      bake_into(avatar.body[frame][facing], body, kYaws[facing], 0, ground, palette);
    }
  }
  Model whole = body_model(outfit, BodyFrame::Stand);
  whole.add(head, {{0, 0, kNeck - 1}});
  Model fallen;
  fallen.add(whole, {.at = {0, 30, 6}, .pitch = -90, .scale = 0.72F});
  constexpr std::array<float, kFacings> kLyingYaws{115, 270, 295, 90};
  for (int facing = 0; facing < kFacings; ++facing)
    bake_into(avatar.lying[facing], fallen, kLyingYaws[facing], 32, 21, palette);
  return avatar;
}

}  // namespace undercroft::view
