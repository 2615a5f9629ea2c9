#include "animation/ik/rung_holds.hpp"

#include <algorithm>

#include "movement/path/path_run.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// From the middle of the ladder to a foot, and to a hand.
constexpr float foot_spread = 0.11F;
constexpr float hand_spread = 0.19F;
// A person's, from the shoulder to the wrist.
constexpr float usual_arm = 0.58F;
// From a rung that is gripped to the wrist: down, and out from the wall.
constexpr float wrist_below = 0.09F;
constexpr float wrist_out = 0.08F;
// From the edge at the head to the ankle of the first foot on the top, and of the second.
constexpr float first_step = 0.04F;
constexpr float second_step = 0.36F;
// How far a limb swings out from the wall between two rungs.
constexpr float swing_out = 0.08F;
// The share of each rung's climb for which all four limbs hold on, at either end.
constexpr float all_holding = 0.06F;

// From the root up to the lower hand's rung: just below the shoulders, and lower still for short arms.
float hands_above(const PoseFrame& frame) {
  const float shortfall = usual_arm * frame.size - length_of(frame.skeleton, arm(0));
  return 0.973F * frame.skeleton.rest[Bone::upper_arm_l].y - 0.3F * shortfall;
}

class Rungs {
 public:
  Rungs(const PoseFrame& frame, Limb limb)
      : frame_(frame),
        path_(*frame.path),
        limb_(limb),
        side_(side_of(limb)),
        out_(glm::cross(world_up, path_.facing) * outward(side_)),
        edge_(frame.path_run->top ? path_.rung_at(*frame.path_run->top) : unlimited) {}

  // A rung this near to the floor at the head gives way to that floor.
  bool on_top(float rung) const { return rung > edge_ - 0.4F; }

  LimbGoal hold(float rung) const {
    if (is_leg(limb_)) return on_top(rung) ? foot_on_top(rung) : foot_on(rung);
    return on_top(rung) ? hand_on_edge() : hand_on(std::min(rung, 0.0F));
  }

  // Knees turn out to clear the wall, and elbows hang.
  Vec3 pole() const {
    return is_leg(limb_) ? path_.facing + out_ * 0.55F + world_up * 0.3F
                         : out_ * 0.22F - path_.facing * 0.25F - world_up;
  }

 private:
  Vec3 beside(float rung, float spread) const {
    return frame_.to_pose_space(path_.at(path_.rung(rung))) + out_ * (spread * frame_.size);
  }
  Vec3 on_rung(float rung, float spread) const {
    return beside(rung, spread) - path_.facing * frame_.path_run->stand_off;
  }
  Quat foot_rotation(float pitch) const { return to_rotation({pitch, yaw_of(path_.facing) + 10 * outward(side_), 0}); }

  LimbGoal foot_on(float rung) const {
    const Skeleton& skeleton = frame_.skeleton;
    const Vec3 toe = on_rung(rung, foot_spread + 0.02F) - path_.facing * 0.01F;
    const Quat rotation = foot_rotation(6);
    const Vec3 to_toe = skeleton.rest[Bone::toes_l] - skeleton.rest[Bone::foot_l] + skeleton.toe;
    return {{toe - rotation * to_toe, rotation}, rung >= path_.lowest_rung(), toe};
  }

  LimbGoal foot_on_top(float rung) const {
    const float step = on_top(rung - 1) ? second_step : first_step;
    const Vec3 sole = beside(edge_, foot_spread) + path_.facing * (step * frame_.size);
    const Vec3 reach = world_up * (0.3F * frame_.size);
    const std::optional<Hit> floor = frame_.level.ray(sole + reach, -2.0F * reach);
    if (!floor) return {{sole - world_up * frame_.skeleton.heel.y, foot_rotation(0)}};
    return {
        {floor->point - floor->normal * frame_.skeleton.heel.y, between(world_up, floor->normal) * foot_rotation(0)},
        true,
        floor->point};
  }

  LimbGoal hand_on(float rung) const {
    const Vec3 grip = on_rung(rung, hand_spread);
    const Vec3 wrist = grip - (path_.facing * wrist_out + world_up * wrist_below) * frame_.size;
    return {{wrist, palm_on(side_, glm::normalize(world_up * 0.25F - path_.facing), world_up)}, true, grip};
  }

  LimbGoal hand_on_edge() const {
    const Vec3 grip = beside(edge_, hand_spread + 0.04F);
    const Vec3 wrist = grip + (world_up * 0.02F - path_.facing * 0.06F) * frame_.size;
    return {{wrist, palm_on(side_, glm::normalize(world_up - path_.facing * 0.15F), path_.facing)}, true, grip};
  }

  const PoseFrame& frame_;
  const PlacedPath path_;
  Limb limb_;
  std::size_t side_;
  /// Unit: away from the other hand or foot.
  Vec3 out_;
  /// The number, whole or not, of a rung at the floor at the head.
  float edge_;
};

}  // namespace

LimbGoal on_rungs(const PoseFrame& frame, Limb limb) {
  const PlacedPath& path = *frame.path;
  const float distance = frame.path_run->distance;
  const float height = path.rung_at(distance - frame.to_pose_space(path.at(distance)).y);
  // The left foot takes the even rungs. Each hand moves with the opposite foot.
  const float parity = limb == Limb::foot_l || limb == Limb::hand_r ? 0.0F : 1.0F;
  const float below = parity + 2 * std::floor((height - parity) / 2);
  const float share = ramp(height - below, all_holding, 1 - all_holding);
  const float from = below + (is_leg(limb) ? 0.0F : std::round(hands_above(frame) / path.def.rung_spacing));

  const Rungs rungs(frame, limb);
  LimbGoal goal = rungs.hold(share < 1 ? from : from + 2);
  if (share > 0 && share < 1) {
    const LimbGoal next = rungs.hold(from + 2);
    const Vec3 way = next.end.position - goal.end.position;
    if (way != Vec3(0.0F)) {
      // Onto the top, a limb rises past the edge before it goes forward.
      const bool over_edge = rungs.on_top(from + 2);
      const float rise = ease(over_edge ? ramp(share, 0, 0.75F) : share);
      const float onward = ease(over_edge ? ramp(share, 0.45F, 1) : share);
      const float arc = 4 * share * (1 - share);
      const Vec3 clear = (world_up * (over_edge ? 0.9F : 0.3F) - path.facing) * (swing_out * frame.size * arc);
      const Quat droop = about(glm::cross(world_up, path.facing), is_leg(limb) ? 22 * arc : 0.0F);
      goal = {{goal.end.position + flat(way) * onward + world_up * (way.y * rise) + clear,
               droop * blend(goal.end.rotation, next.end.rotation, rise)}};
    }
  }
  goal.pole = rungs.pole();
  if (goal.bears) {
    // The wall behind a rung, or the floor under the edge, says what it is made of.
    const Vec3 inward = (path.facing - world_up) * 0.05F;
    if (const std::optional<Hit> hit = frame.level.ray(goal.touch - inward, 3.0F * inward)) goal.source = hit->source;
  }
  return goal;
}

}  // namespace traceur
