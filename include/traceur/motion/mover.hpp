// Moves one capsule through the level without entering it: collide and slide, steps, and following the ground. The
// character controller, the probe and every movement mode share it, so they agree on what is a floor, a step and a
// wall. Metres, in the local coordinates of a Surroundings, whose thread it serves. Every displacement must be finite.
#pragma once

#include <optional>

#include "traceur/motion/controller.hpp"
#include "traceur/motion/planes.hpp"

namespace traceur {

/// Metres that a shape keeps from the level, so that rounding never puts it inside.
inline constexpr float skin = 0.002F;
/// Each slide meets one more surface. More than this in one tick is a corner, where stopping is right.
inline constexpr int max_slides = 5;

/// The height of the unit normal of the steepest slope that can be stood on.
float least_walkable_normal_y(const ControllerSettings& settings);

/// Whether a contact is with the inside of a triangle, and not with an edge or a corner.
TRACEUR_INLINE bool on_face(const Hit& hit) { return glm::dot(hit.normal, hit.face_normal) > 0.9998F; }

/// Ground, in local coordinates.
struct Footing {
  Vec3 point{0.0F};
  Vec3 normal = world_up;
  Source source;
};

/// What a move on the ground or in the air ran into.
struct Collisions {
  /// For clipping a velocity.
  Planes planes;
  /// Walls, ceilings and slopes too steep to stand on, in the order met. The ground is in Mover::footing.
  InlineList<Hit, max_slides> contacts;
  /// The one that faced the move most squarely.
  std::optional<Hit> squarest;
  /// In the air: one of them faces up, but is too steep to stand on.
  bool touched_below = false;
};

/// A plain value: copy it to try a move, and keep whichever result is better.
class Mover {
 public:
  /// `body` is relative to `start`, in the world's axes.
  Mover(const ControllerSettings& settings, Surroundings& level, Vec3 start, const Capsule& body);
  /// Takes the position and the ground from `state`.
  Mover(const ControllerSettings& settings, Surroundings& level, const MotionState& state, const Capsule& body);

  /// Goes by a level `displacement` over slopes and steps, and along walls. It loses its footing if it walks off.
  Collisions walk(Vec3 displacement);
  /// Goes through the air, and gains a footing if it lands. Steep slopes carry it down, never up.
  Collisions fly(Vec3 displacement);
  /// Slides along whatever it meets, with no notion of ground.
  Collisions glide(Vec3 displacement);
  /// Comes down onto ground within `reach` metres. If there is none it stays where it is, without a footing.
  bool settle(float reach);
  /// Takes another shape, pushing itself clear as it does. If there is no room, nothing changes.
  bool reshape(const Capsule& next);
  /// Moves the least that it can to get clear. If it cannot, nothing changes.
  bool push_clear();

  /// Whether `body`, at the feet, is clear of the level.
  bool fits(const Capsule& body) const;
  /// What it would meet first, without moving.
  std::optional<Hit> sweep(Vec3 displacement) const;
  bool walkable(Vec3 normal) const { return normal.y >= least_normal_y_; }
  /// Metres up for each metre along, on the steepest walkable slope.
  float steepest_grade() const;

  /// Writes the position and the ground.
  void store(MotionState& state) const;

  Vec3 feet;
  /// Relative to the feet.
  Capsule shape;
  /// Empty in the air.
  std::optional<Footing> footing;

 private:
  struct Stride;
  Collisions unpinched(Collisions (Mover::*move)(Vec3), Vec3 displacement);
  void retry_thinner(Collisions (Mover::*move)(Vec3), Vec3 displacement, Mover thin, Collisions& collisions);
  Collisions walk_once(Vec3 displacement);
  Collisions fly_once(Vec3 displacement);
  void take_stride(Vec3 displacement, Collisions& collisions);
  Stride slide_on_ground(Vec3 displacement, Vec3 ground_normal);
  void try_level(Vec3 start, Vec3 displacement, Stride& stride);
  bool step_up(Vec3 start, const Footing& from, Vec3 displacement, Stride& stride);
  std::optional<float> step_limit(const Hit& contact) const;
  Footing footing_at(const Hit& contact) const;

  const ControllerSettings* settings_;
  Surroundings* level_;
  float least_normal_y_;
};

}  // namespace traceur
