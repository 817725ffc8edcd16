// Bakes and prescales each picture when it is first wanted, and keeps it.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>

#include "view/art/fire.h"
#include "view/art/model.h"
#include "view/art/person.h"
#include "view/scene.h"

namespace undercroft::view {

/// How something is seen, in degrees, as `Model::baked` takes them.
struct ViewAngles {
  float yaw = 0;
  float tilt = 0;
};

enum class SpriteGroup : std::uint8_t { Monster, Item, Prop, Weapon, Torch, Hand, Flame, Disc };

/// Identifies a picture. What the two numbers mean depends on the group.
struct SpriteKey {
  SpriteGroup group;
  int kind = 0;
  int variant = 0;
  Tint tint{};
  int size_percent = 0;

  auto operator<=>(const SpriteKey&) const = default;
};

template <typename Look>
SpriteKey sprite_key(SpriteGroup group, const Appearance<Look>& it, int variant = 0) {
  return {group, static_cast<int>(it.look), variant, it.tint, it.size_percent};
}
/// Of a weapon, or of the knife.
inline SpriteKey sprite_key(SpriteGroup group, const std::optional<ItemAppearance>& it,
                            int variant) {
  return it ? sprite_key(group, *it, variant) : SpriteKey{group, -1, variant};
}
/// Of the torch that a role carries.
inline SpriteKey torch_key(SpriteGroup group, std::optional<Role> role) {
  return {group, -2, role ? static_cast<int>(*role) : -1};
}

class SpriteCache {
 public:
  const Prescaled& picture(SpriteKey key, const std::function<Cutout()>& make);
  /// Baked from the nearest of a few fixed angles.
  const Prescaled& model(SpriteKey key, ViewAngles view_angles, const std::function<Model()>& make);
  const Prescaled& flame_at(float seconds);
  const Prescaled& soft_disc(Disc kind);

  /// The actor's own avatar, or the default one for their look.
  const std::shared_ptr<const Avatar>& avatar_of(const Actor& actor);
  const Prescaled& figure(const std::shared_ptr<const Avatar>& avatar, const FigurePose& pose);

  /// Between frames: drops the figures of avatars that nobody else holds, and bounds the rest.
  void evict_unused();

 private:
  std::map<SpriteKey, Prescaled> pictures_;
  std::map<std::tuple<SpriteKey, int, int>, Prescaled> models_;
  std::array<std::shared_ptr<const Avatar>, kLooks> defaults_;
  std::map<std::shared_ptr<const Avatar>, std::map<FigurePose, Prescaled>> figures_;
};

}  // namespace undercroft::view
