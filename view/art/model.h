// Beings and things are modelled from balls, limbs and flat sheets, and baked into pictures from
// whatever side a view needs.
//
// A model's x runs to its own right, y the way it faces, and z up, in hundredths of a cell.
#pragma once

#include <initializer_list>
#include <vector>

#include "engine/ruleset/looks.h"
#include "view/art/cutout.h"
#include "view/vec3.h"

namespace undercroft::view {

struct Material {
  Colour colour;
  float shine = 0;
  float grain = 0.1F;  ///< Mottling, for hide, fur and stone.
  float glow = 0;
};
constexpr Material matte(std::uint32_t hex, float grain = 0.12F) { return {rgb(hex), 0, grain}; }
constexpr Material glossy(std::uint32_t hex) { return {rgb(hex), 0.7F, 0.05F}; }
constexpr Material glowing(std::uint32_t hex, float glow = 1) { return {rgb(hex), 0.3F, 0, glow}; }

/// Rotations, in degrees and in this order, then the scale, then a translation to `at`.
struct Transform {
  Vec3 at;
  float roll = 0;   ///< Tips the top to the right.
  float pitch = 0;  ///< Tips the top forwards.
  float yaw = 0;    ///< Turns the front to the right.
  float scale = 1;
};

/// A point along a limb, and the limb's radius there.
struct Joint {
  Vec3 at;
  float radius = 0;
};

class Model {
 public:
  void ball(Vec3 centre, float radius, const Material& material) {
    ball(centre, {radius, radius, radius}, material);
  }
  void ball(Vec3 centre, Vec3 radii, const Material& material);
  void limb(std::initializer_list<Joint> joints, const Material& material);
  /// A fan of triangles from the first corner.
  void sheet(std::initializer_list<Vec3> corners, const Material& material);
  /// An upright prism with `sides` faces, which narrows from one joint to the next.
  void prism(int sides, std::initializer_list<Joint> joints, const Material& material);
  void add(const Model& part, const Transform& transform = {});
  /// Adds the part, and its mirror image on the other side.
  void add_pair(const Model& part);

  /// With its colours drawn towards the tint, and its light and dark parts kept apart.
  [[nodiscard]] Model tinted(Tint tint) const;

  /// Seen by someone from whom it is turned `yaw` degrees clockwise (at 0 it faces away), and who
  /// looks down by `tilt` degrees. The anchor is the model's origin.
  [[nodiscard]] Cutout baked(float yaw, float tilt, float pixels_per_cell) const;

  struct Ellipsoid {
    Vec3 centre;
    std::array<Vec3, 3> axes;
    Material material;
  };
  struct Triangle {
    std::array<Vec3, 3> corners;
    Material material;
  };

 private:
  template <typename Turn>
  void add_turned(const Model& part, const Turn& turn, Vec3 move);

  std::vector<Ellipsoid> balls_;
  std::vector<Triangle> triangles_;
};

inline constexpr std::array kSides{-1.0F, 1.0F};

}  // namespace undercroft::view
