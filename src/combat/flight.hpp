// What an arrow carries, and what it meets on one tick.
#pragma once

#include <optional>

#include "motion/body_motion.hpp"
#include "traceur/collision/long_ray.hpp"
#include "traceur/combat/action.hpp"

namespace traceur {

/// What an Arrow keeps of its bow and its shooter, who may be gone before it lands. Plain data.
struct ArrowFlight {
  Name weapon;
  Name team;
  Filter filter;
  float damage = 0;
  float push = 0;
  float gravity = 0;
  float radius = 0;
  /// Once it is stuck in a character: its tip from the middle of that one's capsule, and its direction, both in that
  /// one's frame.
  Vec3 offset{0.0F};
  Vec3 heading{0.0F};
};

/// Where a tip that goes from `from` to `to` first meets the level, or a body that has moved into its way.
std::optional<RayHit> level_in_way(const Scene& scene, const BodyMotions& bodies, Filter filter, Point from, Point to);
/// The share of the way at which a tip of `radius` metres first touches `target`.
std::optional<float> share_to_touch(const WorldCapsule& target, Point from, Point to, float radius);

}  // namespace traceur
