// Vectors and angles. Metres, seconds and degrees; right-handed with +Y up. Yaw 0 faces +Z and yaw 90 faces +X, so +X
// is on the left of a character at yaw 0. Any thread may call these functions.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include "traceur/core/compiler.hpp"
// That must come first.
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <type_traits>

namespace traceur {

/// A direction or an offset on the ground: x is world X, y is world Z.
using Vec2 = glm::vec2;
/// A direction, a velocity, or a position near some origin.
using Vec3 = glm::vec3;
/// A position in the world. Doubles keep a level far from the origin as exact as one near it.
using Point = glm::dvec3;
/// A rotation, of length 1.
using Quat = glm::quat;

// The library is compiled with glm's default layout.
#if defined(GLM_FORCE_QUAT_DATA_WXYZ) || defined(GLM_FORCE_QUAT_DATA_XYZW) || defined(GLM_FORCE_QUAT_CTOR_XYZW)
#error "GLM_FORCE_QUAT_* reorders the quaternions that Traceur shares with you. Leave it out, or use traceur/traceur.h."
#endif
static_assert(std::is_same_v<Vec3, glm::vec<3, float, glm::packed_highp>> &&
                  std::is_same_v<Point, glm::vec<3, double, glm::packed_highp>> && std::is_same_v<glm::length_t, int> &&
                  std::is_trivial_v<Vec3>,
              "A GLM_FORCE_ or GLM_PRECISION_ macro has changed the vectors that Traceur shares with you. Leave it "
              "out, or use traceur/traceur.h.");

/// Against gravity.
GLM_CONSTEXPR const Vec3 world_up{0.0F, 1.0F, 0.0F};
inline constexpr float radians_per_degree = 0.017453292519943295F;

/// An axis-aligned box in the world.
struct Box {
  Point low{0.0};
  Point high{0.0};
};

/// The least box that holds both.
TRACEUR_INLINE Box joined(const Box& a, const Box& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }
/// Boxes that only touch count too.
TRACEUR_INLINE bool overlap(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z &&
         a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// The points within `radius` of the segment from `a` to `b`. With `a == b` it is a sphere.
template <typename Position>
struct BasicCapsule {
  Position a{0};
  Position b{0};
  float radius = 0;
  friend bool operator==(const BasicCapsule&, const BasicCapsule&) = default;
};
/// A capsule near some origin.
using Capsule = BasicCapsule<Vec3>;
/// A capsule in the world.
using WorldCapsule = BasicCapsule<Point>;

/// Trigonometry in degrees. It is deterministic across platforms, which the C library's is not.
float sin_degrees(float angle);
float cos_degrees(float angle);
float tan_degrees(float angle);
/// From -180 to 180; 0 when both arguments are 0.
float atan2_degrees(float y, float x);
/// From 0 to 180. The argument is clamped to [-1, 1].
float acos_degrees(float cosine);
/// The same angle, from -180 up to but not including 180.
float wrap_degrees(float angle);

/// By `degrees` about the unit vector `axis`. About world_up, that is a yaw.
TRACEUR_INLINE Quat rotation_about(Vec3 axis, float degrees) {
  return {cos_degrees(degrees / 2), axis * sin_degrees(degrees / 2)};
}

/// The level unit vector that a yaw faces.
Vec3 direction_of_yaw(float yaw);
/// The yaw of a direction, from -180 to 180. Its height is ignored.
TRACEUR_INLINE float yaw_of(Vec3 direction) { return atan2_degrees(direction.x, direction.z); }

/// Takes a vector from the frame (left, up, forward) of a level unit `forward` into the world's axes.
TRACEUR_INLINE Vec3 from_frame(Vec3 forward, Vec3 v) {
  return {forward.z * v.x + forward.x * v.z, v.y, forward.z * v.z - forward.x * v.x};
}
/// The inverse of from_frame().
TRACEUR_INLINE Vec3 into_frame(Vec3 forward, Vec3 v) { return from_frame({-forward.x, 0.0F, forward.z}, v); }

/// `v` without its height.
TRACEUR_INLINE Vec3 flat(Vec3 v) { return {v.x, 0.0F, v.z}; }
/// The level vector of a world X and Z.
TRACEUR_INLINE Vec3 on_ground(Vec2 v) { return {v.x, 0.0F, v.y}; }

/// `v` at length 1, or `fallback` when it is too short to have a direction.
TRACEUR_INLINE Vec3 unit_or(Vec3 v, Vec3 fallback) {
  const float squared = glm::dot(v, v);
  return squared > 1e-16F ? v / std::sqrt(squared) : fallback;
}

/// `v`, shortened to `limit` if it is longer.
TRACEUR_INLINE Vec3 at_most(Vec3 v, float limit) {
  const float length = glm::length(v);
  return length > limit ? v * (limit / length) : v;
}

/// Rises from 0 to 1 with no slope at either end, as `t` goes from 0 to 1.
TRACEUR_INLINE float ease(float t) {
  t = glm::clamp(t, 0.0F, 1.0F);
  return t * t * (3.0F - 2.0F * t);
}

/// `capsule`, moved by `offset`.
TRACEUR_INLINE Capsule shifted(const Capsule& capsule, Vec3 offset) {
  return {capsule.a + offset, capsule.b + offset, capsule.radius};
}
/// A capsule with no length.
TRACEUR_INLINE Capsule sphere(Vec3 centre, float radius) { return {centre, centre, radius}; }

/// False for NaN and infinity, under -ffast-math too.
inline bool is_finite(double number) {
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
  // Clang would otherwise see what is being tested, and assume the answer.
  const volatile auto bits = std::bit_cast<std::uint64_t>(number);
#else
  const auto bits = std::bit_cast<std::uint64_t>(number);
#endif
  return (~bits & 0x7FF0000000000000U) != 0;
}
inline bool is_finite(float number) { return is_finite(static_cast<double>(number)); }
/// False if any part is.
template <typename Vector>
bool is_finite(const Vector& v) {
  for (int axis = 0; axis < Vector::length(); ++axis) {
    if (!is_finite(v[axis])) return false;
  }
  return true;
}

}  // namespace traceur
