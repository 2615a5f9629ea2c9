// Reads Bullet's shapes.
#pragma once

#include <LinearMath/btTransform.h>

#include "host/host_bodies.hpp"

class btCollisionShape;

namespace traceur {

inline Point from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline btVector3 to_bullet(Point v) {
  return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

ShapeKey key_of(const btCollisionShape& shape);
/// `plane_reach` is in metres.
void read_shape(const btCollisionShape& shape, double plane_reach, Geometry& geometry);

}  // namespace traceur
