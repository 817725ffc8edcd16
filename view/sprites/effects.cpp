// Particles. Each is a function of its effect's progress alone, so nothing is kept between frames.
#include "view/sprites/billboards.h"

namespace undercroft::view {
namespace {

/// Particles leave a ring around a being, fly outwards and up, and fall back.
struct Burst {
  int count;
  Colour first;  ///< Each is somewhere between these two.
  Colour second;
  bool additive;
  float size;
  float ring;     ///< Its radius. All lengths are in cells.
  float lowest;   ///< They start between this height
  float highest;  ///< and this.
  float outward;
  float upward;
  float gravity;
};

const Burst& burst_of(EffectKind kind) {
  // clang-format off
  static constexpr std::array<Burst, 7> kBursts{{
      // Shot, which add_shot draws instead
      {},
      // Hit
      {.count = 18, .first = rgb(0xFFF0A0), .second = rgb(0xFF3010), .additive = true,
       .size = 0.045F, .ring = 0.04F, .lowest = 0.25F, .highest = 0.45F, .outward = 0.42F,
       .upward = 0.4F, .gravity = 0.55F},
      // Death
      {.count = 26, .first = rgb(0xC8BCB0), .second = rgb(0x585058), .additive = false,
       .size = 0.2F, .ring = 0.08F, .lowest = 0.05F, .highest = 0.5F, .outward = 0.3F,
       .upward = 0.25F, .gravity = 0},
      // Heal
      {.count = 26, .first = rgb(0x70FF98), .second = rgb(0xE0FFD0), .additive = true,
       .size = 0.045F, .ring = 0.22F, .lowest = 0, .highest = 0.4F, .outward = 0.03F,
       .upward = 0.5F, .gravity = 0},
      // Petrify
      {.count = 30, .first = rgb(0xD8DCE4), .second = rgb(0x80848C), .additive = false,
       .size = 0.09F, .ring = 0.16F, .lowest = 0.1F, .highest = 0.75F, .outward = 0.14F,
       .upward = 0, .gravity = 0.12F},
      // Victory
      {.count = 90, .first = rgb(0xFFD040), .second = rgb(0x80D0FF), .additive = true,
       .size = 0.05F, .ring = 0.15F, .lowest = 0.1F, .highest = 0.3F, .outward = 1.5F, .upward = 2,
       .gravity = 1.9F},
      // Sparks
      {.count = 22, .first = rgb(0xFFFFFF), .second = rgb(0x90C8FF), .additive = true,
       .size = 0.035F, .ring = 0.03F, .lowest = 0.38F, .highest = 0.5F, .outward = 0.5F,
       .upward = 0.45F, .gravity = 0.5F},
  }};
  // clang-format on
  return kBursts[static_cast<int>(kind)];
}

constexpr float kShotHeight = 0.42F;

}  // namespace

void Billboards::add_effect(const Effect& effect) {
  if (flies(effect.kind)) return add_shot(effect);
  Site site = site_of(effect.from, Rank::Monster);
  if (site.geometry == nullptr) return;
  const Burst& burst = burst_of(effect.kind);
  const float progress = saturate(effect.progress);
  const Vec3 away = offset_from(site.bearing, 0, 1, 0);
  for (int i = 0; i < burst.count; ++i) {
    const auto random_for = [&](int purpose) { return white_noise(i, purpose); };
    const float radius =
        burst.ring + (burst.outward * (0.3F + (0.7F * random_for(0))) * progress * (2 - progress));
    const float height = blend(burst.lowest, burst.highest, random_for(1)) +
                         (burst.upward * (0.4F + (0.6F * random_for(2))) * progress) -
                         (burst.gravity * progress * progress);
    const Vec3 offset = offset_from(i * 137.5F, 0, radius, std::max(height, 0.02F));
    // The lowest rank for the far particles and the highest for the near ones put any being between
    // them.
    DrawOrder order = site.as(Part::Behind);
    if (dot(offset, away) < 0)
      order = {order.level, order.layer, order.nearness, Rank::You, Part::Front};
    if (effect.placement) order.layer = layer_of(*effect.placement);
    const Colour colour = blend(burst.first, burst.second, random_for(3));
    const SpriteStyle style{
        .light = colour * colour * (burst.additive ? Colour{1, 1, 1} : site.light),
        .opacity = smoothstep(1, 0.55F, progress) * (burst.additive ? 1 : 0.7F),
        .additive = burst.additive};
    all_.push_back({.art = &sprite_cache_.soft_disc(Disc::Puff),
                    .at = site.feet + offset,
                    .order = order,
                    .style = style,
                    .scale = burst.size * (0.6F + (0.8F * random_for(4))),
                    .depth_bias = 0.25F});
  }
}

/// A bright head, and a streak behind it. A lob flies in an arc.
void Billboards::add_shot(const Effect& effect) {
  constexpr int kParticles = 26;
  constexpr float kGap = 0.018F;
  const Vec3 from = point_of(effect.from) + Vec3{0, 0, kShotHeight};
  const Vec3 to = point_of(effect.to) + Vec3{0, 0, kShotHeight};
  const float range = std::max(length(to - from), kGap);
  for (int particle = 0; particle < kParticles; ++particle) {
    const float part = saturate(effect.progress) - (particle * kGap / range);
    const float arc = effect.kind == EffectKind::Lob ? part * (1 - part) * 1.6F : 0;
    const Vec3 at = blend(from, to, part) + Vec3{0, 0, arc};
    const Site site = site_of({at.x, at.y, -at.z}, Rank::You);
    if (part * range < 0.25F || site.geometry == nullptr) continue;
    const float strength = 1 - (static_cast<float>(particle) / kParticles);
    all_.push_back({.art = &sprite_cache_.soft_disc(Disc::Puff),
                    .at = site.feet,
                    .order = site.in(layer_of(effect.placement.value_or(ZPlacement::BelowFringe))),
                    .style = {.light = {1, 0.7F, 0.25F}, .opacity = strength, .additive = true},
                    .scale = 0.018F + (0.04F * strength * strength),
                    .depth_bias = 0.3F});
  }
}

void Billboards::add_dust(Spot around, int radius) {
  const Place centre = place_at(point_of(around));
  if (!inside(centre)) return;
  for (int y = centre.cell.y - radius; y <= centre.cell.y + radius; ++y) {
    for (int x = centre.cell.x - radius; x <= centre.cell.x + radius; ++x) {
      if (!(*scene_.terrain)[centre.level].sight.has({x, y})) continue;
      const auto random_for = [&](int purpose) { return white_noise(index_of({x, y}), purpose); };
      const float age = std::fmod((scene_.seconds / 9) + random_for(0), 1.0F);
      const Vec3 drift =
          offset_from(360 * (random_for(1) + (age / 2)), 0, 0.45F * random_for(2), 0);
      const Site site =
          site_of({x + 0.5F + drift.x, y + 0.5F + drift.y, centre.level - blend(0.15F, 0.8F, age)},
                  Rank::Scenery);
      if (site.geometry == nullptr) continue;
      const SpriteStyle style{
          .light = site.light, .opacity = 0.4F * std::sin(age * kTurn / 2), .additive = true};
      all_.push_back({.art = &sprite_cache_.soft_disc(Disc::Puff),
                      .at = site.feet,
                      .order = site.in(Layer::Ambient),
                      .style = style,
                      .scale = projection_.parallel ? 0.03F : 0.011F});
    }
  }
}

}  // namespace undercroft::view
