// Between Traceur's axes and units and those of another engine. Any thread may call these.
#pragma once

#include "traceur/core/math.hpp"

namespace traceur {

/// An engine's conventions. Nothing is seen mirrored after a conversion: a character's left stays its left.
struct Axes {
  /// Unit and square to one another, in the engine's coordinates, for a character that is not turned.
  Vec3 left{1.0F, 0.0F, 0.0F};
  Vec3 up{0.0F, 1.0F, 0.0F};
  Vec3 forward{0.0F, 0.0F, 1.0F};
  double units_per_metre = 1;

  /// A position. Between hands, this mirrors a mesh: see that its triangles end up anticlockwise from outside.
  TRACEUR_INLINE Point point_from(Point theirs) const { return theirs * glm::dmat3(basis()) / units_per_metre; }
  TRACEUR_INLINE Point point_to(Point ours) const { return glm::dmat3(basis()) * ours * units_per_metre; }
  /// An offset or a velocity, whose length is in units.
  TRACEUR_INLINE Vec3 vector_from(Vec3 theirs) const { return Vec3(point_from(Point(theirs))); }
  TRACEUR_INLINE Vec3 vector_to(Vec3 ours) const { return Vec3(point_to(Point(ours))); }
  /// A direction or a normal, whose length is kept.
  TRACEUR_INLINE Vec3 direction_from(Vec3 theirs) const { return theirs * basis(); }
  TRACEUR_INLINE Vec3 direction_to(Vec3 ours) const { return basis() * ours; }
  /// A direction as Input::move and Input::face take it, without its height.
  TRACEUR_INLINE Vec2 heading_from(Vec3 theirs) const { return {glm::dot(theirs, left), glm::dot(theirs, forward)}; }
  /// Quat's constructor takes w first, where those engines take it last.
  TRACEUR_INLINE Quat rotation_from(Quat theirs) const {
    return {theirs.w, handedness() * direction_from({theirs.x, theirs.y, theirs.z})};
  }
  TRACEUR_INLINE Quat rotation_to(Quat ours) const {
    return {ours.w, handedness() * direction_to({ours.x, ours.y, ours.z})};
  }
  /// Degrees about the up axis.
  TRACEUR_INLINE float yaw_from(float theirs) const { return handedness() * theirs; }
  TRACEUR_INLINE float yaw_to(float ours) const { return handedness() * ours; }

 private:
  glm::mat3 basis() const { return {left, up, forward}; }
  TRACEUR_INLINE float handedness() const { return glm::dot(glm::cross(left, up), forward); }
};

/// Centimetres; +X forward, +Y right and +Z up.
GLM_CONSTEXPR const Axes unreal_axes{{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
/// Metres; +Z forward, +X right and +Y up.
GLM_CONSTEXPR const Axes unity_axes{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1};
/// Metres; -Z forward, +X right and +Y up. For nodes that face +Z, as imported models do, nothing needs converting.
GLM_CONSTEXPR const Axes godot_axes{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1};

}  // namespace traceur
