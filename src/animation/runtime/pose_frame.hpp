// What every stage of the pose knows about one tick. They all work in pose space: the world's axes, and metres from
// the character's position.
#pragma once

#include "animation/runtime/animation_set.hpp"
#include "animation/runtime/pose_controls.hpp"
#include "collision/capsule_batch.hpp"
#include "movement/context.hpp"
#include "traceur/combat/action.hpp"
#include "traceur/movement/mode.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/pose.hpp"
#include "traceur/pose/rotation.hpp"
#include "traceur/traversal/path.hpp"

namespace traceur {

/// What the simulation has made of a character on this tick.
struct PoseInput {
  const AnimationSet& animations;
  const FootSettings& feet;
  const ControllerSettings& body;
  const MotionState& motion;
  /// The shape that collides, in pose space.
  Capsule capsule;
  float seconds = 0;
  /// Null if none is playing, as during the run-up to a move.
  const Montage* montage = nullptr;
  float montage_time = 0;
  /// The move under way, or null.
  const Plan* plan = nullptr;
  bool dead = false;
  bool landed_hard = false;
  /// FootSettings turn ground IK off for its state or its weapon.
  bool feet_off = false;
  /// The path that it is on and how far it has got, or both null.
  const PlacedPath* path = nullptr;
  const PathRun* path_run = nullptr;
  PathStyle path_style = PathStyle::ledge;
  /// What plays over the movement, and the weapon in hand or null.
  ActionView action;
  const Weapon* weapon = nullptr;
  /// Of a swing: see CombatState. It dies away afterward.
  float dip = 0;
  /// All that it carries.
  std::span<const WeaponRef> weapons;
  /// What its movement mode asks for, with the targets of its montage and of the game; or null.
  const ModePose* mode = nullptr;
  /// Null if the game has asked for nothing. They go by the tick `now`.
  const PoseControls* controls = nullptr;
  std::uint64_t now = 0;
  /// The level velocity that its input asks for, and the yaw, if any.
  Vec3 wanted{0.0F};
  std::optional<float> wanted_yaw;

  bool is_limp() const { return mode != nullptr && mode->ragdoll != nullptr && mode->clip.empty(); }
};

/// Whether a move can be made with a weapon in hand.
inline bool frees_hands(const Plan& plan) {
  return traits_of(plan.kind).frees_hands && std::ranges::all_of(plan.holds, is_leg, &Hold::limb);
}

/// `q * left_axis` and `q * world_up`, in a third of the operations.
inline Vec3 left_of(const Quat& q) {
  return {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)};
}
inline Vec3 up_of(const Quat& q) {
  return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

/// The level, in pose space.
class LevelView {
 public:
  LevelView(Surroundings& level, Point origin) : level_(level), origin_(level.to_local(origin)) {}

  std::optional<Hit> sweep(const Capsule& shape, Vec3 by) const {
    return back(level_.sweep(shifted(shape, origin_), by));
  }
  std::optional<Hit> ray(Vec3 from, Vec3 by) const { return back(level_.ray(from + origin_, by)); }
  std::optional<Hit> deepest(const Capsule& shape) const { return back(level_.deepest(shifted(shape, origin_))); }
  unsigned near_level(const CapsuleBatch& batch) const { return batch.near_level(level_, origin_); }

 private:
  std::optional<Hit> back(std::optional<Hit> hit) const {
    if (hit) hit->point -= origin_;
    return hit;
  }

  Surroundings& level_;
  Vec3 origin_;
};

struct PoseFrame : PoseInput {
  LevelView level;
  /// At the character's size.
  Skeleton skeleton;
  /// The character's height over that of the set's skeleton, which scales the clips.
  float scale = 1;
  /// Its height over 1.8 m, which scales settings and constants.
  float size = 1;
  /// The pose of the tick before, or null.
  const Pose* last = nullptr;
  /// How far the character moved on this tick.
  Vec3 moved{0.0F};
  /// Level, from `moved`: a character that is pressed against a wall has none.
  Vec3 velocity{0.0F};
  float speed = 0;
  /// Unit and level.
  Vec3 forward = forward_axis;

  /// The height of the floor that bears it, or that it is pushing off. On an edge or a slope that is not the
  /// height of the capsule's bottom.
  float floor = 0;

  Vec3 to_pose_space(Point point) const { return Vec3(point - motion.position); }
  Point to_world(Vec3 point) const { return motion.position + Point(point); }
};

}  // namespace traceur
