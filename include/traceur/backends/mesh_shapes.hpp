// Collision shapes as meshes, centred on the origin with their axis along Y. Place one with Mesh::add() or with
// BodyDef::placement. Metres. A curved surface is faceted to within 2 cm. Any thread may call these functions.
#pragma once

#include <span>

#include "traceur/backends/mesh_scene.hpp"

namespace traceur {

/// `size` is from side to side.
Result<Mesh> box_mesh(Vec3 size);
Result<Mesh> sphere_mesh(float radius);
/// `height` is from tip to tip, so it is twice the radius at least.
Result<Mesh> capsule_mesh(float radius, float height);
Result<Mesh> cylinder_mesh(float radius, float height);

inline constexpr std::size_t max_hull_points = 4096;
/// The convex hull of `points`, where they are. Fails if they all lie in one plane.
Result<Mesh> hull_mesh(std::span<const Point> points);

/// A grid of heights. Each cell is cut from its corner at low X and high Z to the opposite one.
struct HeightField {
  /// Row after row: X grows along a row, and Z from row to row. NaN makes a hole of the triangles that touch it.
  std::span<const float> heights;
  /// Heights in a row.
  std::size_t columns = 0;
  /// Between neighbours, along X and Z.
  Vec2 spacing{1.0F};
};
Result<Mesh> height_field_mesh(const HeightField& field);

}  // namespace traceur
