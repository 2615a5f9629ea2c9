// Takes a character onto a path, along it and off it, with collision still on.
#pragma once

#include "movement/path/path_run.hpp"
#include "traceur/timeline/root_motion.hpp"
#include "traceur/traversal/refusal.hpp"

namespace traceur {

/// Metres from a character on the ground to one end of a path, if it is at that end and heading along the path.
std::optional<float> approach_to(const PlacedPath& path, PathStyle style, bool at_start, const ControllerSettings& body,
                                 const MotionState& motion, const Input& input);

/// The same for a ladder that is met part of the way up. From the air, that needs `traverse`.
std::optional<float> approach_to_rungs(const PlacedPath& ladder, const ControllerSettings& body,
                                       const MotionState& motion, const Input& input);

/// Level and unit: the way to push, `distance` metres along a path, to go toward its last point.
inline Vec3 heading_along(const PlacedPath& path, PathStyle style, float distance) {
  // Metres to either side, which rounds a corner.
  constexpr float reach = 0.2F;
  return style == PathStyle::ladder ? path.facing : path.heading_at(distance, reach);
}

/// Made for one piece of work. It changes `mover` and `run`.
class SplineFollower {
 public:
  enum class Status : std::uint8_t {
    under_way,
    arrived,  ///< Its exit is over, at the end that PathRun::way points to.
    stopped,  ///< It cannot go on: the floor has gone, or the way has closed on an entry or an exit.
    trapped,  ///< It was looking for room, and the way is closed on both sides.
  };

  SplineFollower(const PlacedPath& path, const PathKind& kind, const ControllerSettings& body, Surroundings& level,
                 Mover& mover, PathRun& run);

  /// Starts an entry at one end; or takes hold of a ladder where the character is. Each returns why it would not get
  /// through, if it would not.
  std::optional<Refusal> enter(bool at_start, const MotionState& motion);
  std::optional<Refusal> take_hold(const MotionState& motion);
  /// Advances by `seconds`, and gives `motion` the place, the yaw and the velocity. `input` has no locked action.
  Status advance(const Input& input, float seconds, MotionState& motion);

 private:
  bool is_ladder() const { return kind_.style == PathStyle::ladder; }
  Point feet() const { return level_.to_world(mover_.feet); }
  /// Where the root belongs, `distance` metres along the path.
  WarpTarget place_at(float distance) const;
  /// Unit: toward the last point.
  Vec3 direction_at(float distance) const { return is_ladder() ? world_up : path_.heading_at(distance, 0.02F); }

  // Getting on and off, in path_ends.cpp.
  float find_side() const;
  std::optional<float> find_top() const;
  float find_stand_off(float distance) const;
  float highest() const;
  WarpTarget top_edge() const;
  bool exit(float yaw);
  std::optional<Refusal> begin(PathRun next, std::span<const WarpTarget> targets, float yaw, float speed);
  bool play(const PathRun& run, float from, float until, Mover& mover) const;
  Status get_on_or_off(float seconds, float& yaw);

  // Along the path, in spline_follower.cpp.
  float top_speed(const Input& input) const;
  float throttle(const Input& input) const;
  void accelerate(float wanted, float rate, float seconds);
  bool has_shoulder_room(float distance, Mover moved) const;
  bool go_to(float distance, float& yaw);
  void turn_cycle(float cycle);
  bool sidle(const Input& input, float seconds, float& yaw);
  float climbing_goal(const Input& input, float seconds);
  bool climb(const Input& input, float seconds, float& yaw);
  Status follow(const Input& input, float seconds, float& yaw);

  const PlacedPath path_;
  const PathKind& kind_;
  const ControllerSettings& body_;
  Surroundings& level_;
  Mover& mover_;
  PathRun& run_;
  /// The body's height over 1.8 m, and its square root, which scales speeds.
  float size_;
  float pace_;
  /// Of the tick under way.
  float seconds_ = 0;
};

/// Metres, for a body 1.8 m tall: how far inside either end of a level path the cycle starts and stops.
inline constexpr float path_margin = 0.2F;
/// Metres, for such a body: from a ladder's rungs to the climber's axis, at the hips. The knees need most of it.
inline constexpr float ladder_standoff = 0.4F;
/// Metres that a ladder's foot may be above the floor, and below it.
inline constexpr float highest_ladder_foot = 0.6F;
inline constexpr float deepest_ladder_foot = 1.5F;

}  // namespace traceur
