#include "view/art/torches.h"

#include "view/art/things.h"

namespace undercroft::view {
namespace {

constexpr std::uint32_t kHealerGlow = 0x70FF98;
constexpr std::uint32_t kMageGlow = 0xC080FF;

Model burning_torch() {
  Model model;
  model.limb({{{0, 0, -6}, 1}, {{0, 0, kTorchLength - 3}, 1.4F}}, kTimber);
  for (int wrap = 0; wrap < 4; ++wrap) {
    model.ball({0, 0, kTorchLength - 4.5F + (wrap * 1.3F)}, {2.3F, 2.3F, 1.1F},
               wrap < 3 ? matte(0x4C3828, 0.3F) : glowing(0xFF8020));
  }
  return model;
}

Model torch_with_shield() {
  Model model = burning_torch();
  model.ball({0, 3.5F, -2}, {11, 1.6F, 12}, kDarkSteel);
  model.ball({0, 3.5F, -2}, {9.4F, 2.3F, 10.4F}, matte(0xA83028));
  model.ball({0, 5.6F, -2}, 2.8F, kGold);
  return model;
}

Model torch_with_rope() {
  Model model = burning_torch();
  for (int coil = 0; coil < 3; ++coil) {
    const float y = 1.5F * coil;
    for (const float side : kSides) {
      model.limb({{{0, y, -1}, 0.9F},
                  {{side * (4.0F + coil), y, -5}, 0.9F},
                  {{side * (4.5F + coil), y, -12}, 0.9F},
                  {{0, y, -16.0F - coil}, 0.9F}},
                 matte(0xD8B878, 0.3F));
    }
  }
  return model;
}

Model staff_with_cross() {
  Model model;
  model.limb({{{0, 0, -30}, 1}, {{0, 0, kTorchLength}, 1.1F}}, kBone);
  const Vec3 head{0, 0, kTorchLength + 4};
  for (const Vec3 arm : {Vec3{4.5F, 0, 0}, Vec3{0, 0, 4.5F}}) {
    model.limb({{head - arm, 1.8F}, {head + arm, 1.8F}}, glowing(kHealerGlow));
  }
  return model;
}

Model staff_with_crystal() {
  Model model;
  model.limb({{{0, 0, -30}, 1}, {{0, 0, kTorchLength - 3}, 1.2F}, {{0, 0, kTorchLength}, 2.2F}},
             matte(0x3C2C38));
  model.prism(6,
              {{{0, 0, kTorchLength - 1}, 0},
               {{0, 0, kTorchLength + 4}, 3.8F},
               {{0, 0, kTorchLength + 12}, 0}},
              glowing(kMageGlow, 0.85F));
  return model;
}

}  // namespace

Model torch_model(std::optional<Role> role) {
  constexpr std::array kByRole{torch_with_shield, torch_with_rope, staff_with_cross,
                               staff_with_crystal};
  return role ? kByRole[static_cast<int>(*role)]() : burning_torch();
}

std::optional<Colour> torch_glow(std::optional<Role> role) {
  if (role == Role::Healer) return rgb(kHealerGlow);
  if (role == Role::Mage) return rgb(kMageGlow);
  return std::nullopt;
}

}  // namespace undercroft::view
