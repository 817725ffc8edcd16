// The ways between levels. A flight stands in the lower cell, under a well in the upper one.
#include "engine/view/stage/architecture.h"

namespace undercroft::view {
namespace {

using enum Surface;

constexpr int kSteps = 8;

void build_flight(const Mason& mason) {
  mason.block(0.5F, kUnderside, 0, Floor);
  for (int step = 0; step < kSteps; ++step) {
    const float near = blend(kStairsFoot, 1.0F, static_cast<float>(step) / kSteps);
    const float height = kCeiling * (step + 1) / kSteps;
    mason.box({0.12F, near + 0.015F, 0}, {0.88F, 1, height - 0.03F}, Section);
    mason.box({0.1F, near, height - 0.03F}, {0.9F, 1, height}, Trim);
  }
}

/// A kerb around a square hole, open at the head of the way down.
void build_well(const Mason& mason, float kerb) {
  mason.box({0, 0, kUnderside}, {0.08F, 1, kerb}, Trim);
  mason.box({0.92F, 0, kUnderside}, {1, 1, kerb}, Trim);
  mason.box({0, 0, kUnderside}, {1, 0.08F, kerb}, Trim);
}

void build_stairhead(const Mason& mason) {
  build_well(mason, 0.07F);
  for (const Direction side : kCardinals) {
    const Mason corner = mason.towards(side);
    corner.box({0, 0, 0}, {0.11F, 0.11F, 0.26F}, Trim);
    corner.round({0.055F, 0.055F, 0.29F}, {0.04F, 0.04F, 0.04F}, Daylight);
  }
}

/// From above and aside the real flight is out of sight, so shallow steps stand in for it. They
/// come down towards the viewer, who then sees every riser.
void build_steps_into_floor(const Mason& mason) {
  for (int step = 0; step < 6; ++step) {
    const float far = 1 - (step * 0.15F);
    const float height = -0.075F * (step + 1);
    mason.box({0, far - 0.14F, -1}, {1, far, height - 0.02F}, Section);
    mason.box({0, far - 0.155F, height - 0.02F}, {1, far, height}, Trim);
  }
  mason.box({0, 0, -1}, {0.03F, 1, kUnderside}, Wall);
  mason.box({0.97F, 0, -1}, {1, 1, kUnderside}, Wall);
  mason.box({0, 0.97F, -1}, {1, 1, 0}, Trim);
}

}  // namespace

void build_stairs(const Mason& mason) {
  Mason climbing = mason.towards(ascent_of(mason.dungeon(), mason.place));
  if (mason.cut == Cut::Isometric) {
    climbing.facing = Direction::North;
    climbing.top = kCeiling;
  }
  if (mason.kind() == CellKind::StairsUp) return build_flight(climbing);
  build_stairhead(climbing);
  if (mason.cut == Cut::Isometric) build_steps_into_floor(climbing);
}

void build_ladder(const Mason& mason) {
  const Mason climbing = mason.towards(ascent_of(mason.dungeon(), mason.place));
  const bool foot = mason.kind() == CellKind::LadderUp;
  const float height = foot ? kCeiling : 0.4F;
  for (const float x : {0.33F, 0.67F})
    climbing.post({x, 0.8F, kUnderside}, 0.024F, height - kUnderside, Wood);
  for (int rung = 0; rung < (foot ? 7 : 3); ++rung) {
    const float z = 0.04F + (rung / 7.0F);
    climbing.box({0.33F, 0.785F, z}, {0.67F, 0.815F, z + 0.026F}, Wood);
  }
  if (foot) return mason.block(0.5F, kUnderside, 0, Floor);
  for (const Direction side : kCardinals)
    mason.towards(side).box({0, 0.85F, kUnderside}, {1, 1, 0.025F}, Wood);
}

}  // namespace undercroft::view
