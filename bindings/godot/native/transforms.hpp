// Godot's and Traceur's transforms as glm's.
#pragma once

#include <traceur/traceur.h>

#include <glm/gtc/quaternion.hpp>

#include "variant.hpp"

namespace traceur_godot {

inline glm::vec3 vector_of(traceur_vec3 v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 vector_of(traceur_point p) { return {p.x, p.y, p.z}; }
inline glm::quat rotation_of(traceur_quat q) { return {q.w, q.x, q.y, q.z}; }

inline glm::vec3 origin_of(const Transform3D& t) { return {t.origin[0], t.origin[1], t.origin[2]}; }
inline glm::mat3 basis_of(const Transform3D& t) {
  const auto& [x, y, z] = t.rows;
  return {x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2]};
}
/// Without its scale.
inline glm::quat rotation_of(const glm::mat3& basis) {
  return glm::normalize(
      glm::quat_cast(glm::mat3(glm::normalize(basis[0]), glm::normalize(basis[1]), glm::normalize(basis[2]))));
}
inline Transform3D transform_of(const glm::mat3& b, glm::vec3 origin) {
  return {{{{b[0].x, b[1].x, b[2].x}, {b[0].y, b[1].y, b[2].y}, {b[0].z, b[1].z, b[2].z}}},
          {origin.x, origin.y, origin.z}};
}

}  // namespace traceur_godot
