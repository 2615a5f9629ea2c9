#include "animation/ik/path_holds.hpp"

#include <algorithm>
#include <utility>

#include "animation/ik/clearance.hpp"
#include "movement/path/path_run.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// From the root to the wall behind it, as a ledge's clips have it; and how far the body will move from there.
constexpr float authored_wall = 0.16F;
constexpr float most_setback = 0.12F;
constexpr float half_shoulders = 0.24F;
constexpr float shoulder_height = 1.35F;
// How far from the root a wall is felt for, and from a wall to the wrist of a hand that lies on it.
constexpr float wall_reach = 0.42F;
constexpr float wrist_off_wall = 0.036F;
// What a hand and a foot need beyond the wrist and the ankle, along the path.
constexpr float hand_room = 0.17F;
constexpr float foot_room = 0.17F;
// Of an elbow or a knee.
constexpr float joint_radius = 0.045F;
// How far from the clip's place a limb may stay planted: on the move, and at rest.
constexpr float most_drift = 0.24F;
constexpr float untidy = 0.1F;
// Seconds in which a limb comes down when the body stops, and in which it leaves the clip for a rung.
constexpr float settling_time = 0.14F;
// Per second: how fast a correction dies away, or a new one is taken up.
constexpr float adjusting = 14;
// Metres a second and degrees a second, on top of the body's own speed. A hand or a foot that is any faster pops.
constexpr float fastest_limb = 6;
constexpr float fastest_joint_turn = 1100;
constexpr float fastest_swivel = 700;

// 1 during one of the limb's holds, and falling to 0 over `margin` seconds to either side.
float hold_weight(const PoseFrame& frame, Limb limb, float margin) {
  float weight = 0;
  for (const HoldWindow& hold : frame.montage->holds) {
    const float outside = std::max(hold.begin - frame.montage_time, frame.montage_time - hold.end);
    if (hold.limb == limb) weight = std::max(weight, ease(1 - outside / margin));
  }
  return weight;
}

// `point`, drawn in toward the body's middle until it is `margin` short of whatever crosses the path, such as a corner.
Vec3 short_of_walls(const PoseFrame& frame, Vec3 point, float margin) {
  const Vec3 axis = world_up * point.y + frame.forward * glm::dot(point, frame.forward);
  const Vec3 way = unit_or(point - axis, frame.forward);
  const float reach = glm::distance(point, axis) + margin * frame.size;
  const std::optional<Hit> wall = frame.level.ray(axis, way * reach);
  if (!wall) return point;
  return point - way * std::min(reach * (1 - wall->fraction), glm::distance(point, axis));
}

// Negative in an inside corner, where the shoulders need the body further out.
float setback_from_wall(const PoseFrame& frame) {
  std::optional<float> nearest;
  for (const float across : {0.0F, half_shoulders, -half_shoulders}) {
    const Vec3 start = from_frame(frame.forward, Vec3(across, shoulder_height, authored_wall) * frame.size);
    const std::optional<Hit> wall =
        frame.level.ray(start, frame.forward * (-(authored_wall + wall_reach) * frame.size));
    if (!wall) continue;
    const float behind = (authored_wall + wall_reach) * wall->fraction - authored_wall;
    nearest = std::min(nearest.value_or(behind), behind);
  }
  return glm::clamp(nearest.value_or(authored_wall) - authored_wall, -most_setback, most_setback) * frame.size;
}

LimbGoal climb(const PoseFrame& frame, Limb limb, const Joints& joints) {
  const Transform& clip = joints[chain_of(limb).end];
  const float weight = hold_weight(frame, limb, settling_time);
  LimbGoal goal = weight > 0 ? on_rungs(frame, limb) : LimbGoal{clip};
  goal.end = {glm::mix(clip.position, goal.end.position, weight), blend(clip.rotation, goal.end.rotation, weight)};
  goal.pole = glm::mix(bend_of(joints, limb), goal.pole, weight);
  goal.bears = goal.bears && weight == 1;
  if (!is_leg(limb) || frame.path_run->distance > 2 * frame.size) return goal;

  // Below the lowest rung there is the floor.
  const Vec3 ankle = goal.end.position;
  const Vec3 hip(ankle.x, joints[Bone::pelvis].position.y, ankle.z);
  const std::optional<Hit> floor = frame.level.ray(hip, ankle + world_up * frame.skeleton.heel.y - hip);
  if (!floor) return goal;
  goal.end.position.y = floor->point.y - frame.skeleton.heel.y;
  goal.bears = false;
  return goal;
}

// The pole that keeps the elbow or the knee out of the level, and otherwise as the goal has it.
Vec3 clear_pole(const PoseFrame& frame, Limb limb, const LimbGoal& goal, Joints joints) {
  const Chain chain = chain_of(limb);
  reach(frame.skeleton, limb, goal.end.position, joints, goal.pole);
  const Vec3 root = joints[chain.root].position;
  const Vec3 middle = joints[chain.middle].position;
  // The joint can only go round a circle, so it needs more than the push.
  const Vec3 wanted = middle + 2.0F * sweep_out(frame, root, middle, joint_radius);
  return unit_or(square_to(wanted - root, unit_or(goal.end.position - root, -world_up)), bend_of(joints, limb));
}

// Takes a limb toward its goal, and sets its contact if it gets there.
void move_limb(const PoseFrame& frame, Limb limb, LimbGoal goal, const Pose* last, Pose& pose) {
  const Bone end = chain_of(limb).end;
  if (last != nullptr) {
    const Transform& before = last->joints[end];
    const Vec3 way = goal.end.position - before.position;
    const float most = fastest_limb * std::sqrt(frame.size) * frame.seconds + glm::length(frame.moved);
    const float turn = 2 * acos_degrees(std::abs(glm::dot(before.rotation, goal.end.rotation)));
    const float share = std::min(fastest_joint_turn * frame.seconds / std::max(turn, 1.0F), 1.0F);
    goal.bears = goal.bears && glm::length(way) <= most && share == 1;
    goal.end = {before.position + at_most(way, most), blend(before.rotation, goal.end.rotation, share)};
    // One that was planted somewhere else has to lift first.
    if (last->contact(limb).planted && (glm::length(way + frame.moved) > 0.001F || turn > 1)) goal.bears = false;
    const Vec3 bend = bend_of(last->joints, limb);
    const Vec3 wanted = clear_pole(frame, limb, goal, pose.joints);
    goal.pole = bend + at_most(wanted - bend, fastest_swivel * radians_per_degree * frame.seconds);
  }
  reach(frame.skeleton, limb, goal.end.position, pose.joints, goal.pole);
  if (is_leg(limb)) {
    turn_foot(frame.skeleton, static_cast<std::size_t>(limb), goal.end.rotation, 0, pose.joints);
  } else {
    pose.joints[end].rotation = goal.end.rotation;
  }
  const bool bears = goal.bears && glm::distance(pose.joints[end].position, goal.end.position) < 0.002F;
  pose.contact(limb) = {bears, false, frame.to_world(goal.touch), goal.source.body, goal.source.surface};
}

}  // namespace

bool is_on_foot(const PoseFrame& frame) {
  return frame.path != nullptr && std::ranges::any_of(frame.montage->windows, [&](const NotifyWindow& window) {
           return window.name == on_foot_window && frame.montage_time >= window.begin &&
                  frame.montage_time <= window.end;
         });
}

void PathHolds::breathe(const PoseFrame& frame, float seconds, LocalPose& pose) const {
  const bool rests_on_rungs =
      rest_ > 0 && frame.path_style == PathStyle::ladder && frame.path_run->phase == PathRun::Phase::following;
  if (const Clip* idle = rests_on_rungs ? frame.animations.ladder_idle : nullptr) {
    const LocalPose resting = sample(*idle, seconds);
    pose.pelvis = glm::mix(pose.pelvis, resting.pelvis, ease(rest_));
    for (std::size_t i = 0; i < bone_count; ++i)
      pose.rotations[i] = blend(pose.rotations[i], resting.rotations[i], ease(rest_));
    return;
  }
  // Degrees of breath in a second: a slow one every three seconds.
  constexpr float rate = 120;
  const float swell = ease(rest_) * sin_degrees(rate * seconds);
  pose.rotations[Bone::chest] = pose.rotations[Bone::chest] * about(left_axis, -1.4F * swell);
  pose.rotations[Bone::head] = pose.rotations[Bone::head] * about(left_axis, 2 * swell);
  pose.pelvis.y += 0.004F * swell;
}

void PathHolds::let_go() {
  if (active_) *this = {};
}

// The back meets a ledge's wall, however wide the shelf is, and the body lies along a ladder that leans.
void PathHolds::fit_trunk(const PoseFrame& frame, Joints& joints) {
  float setback = 0;
  Quat lean = no_rotation;
  if (frame.path_style == PathStyle::ledge) {
    setback = setback_from_wall(frame);
  } else if (frame.path_style == PathStyle::ladder) {
    const PlacedPath& spline = *frame.path;
    const float distance = frame.path_run->distance;
    const Vec3 along = glm::normalize(Vec3(spline.at(distance + frame.size) - spline.at(distance)));
    const float below_top = frame.path_run->top ? frame.to_pose_space(spline.at(*frame.path_run->top)).y : unlimited;
    lean = blend(no_rotation, between(world_up, along), ramp(below_top / frame.size, 0.5F, 1.5F));
  }
  setback_ = damp(setback_, setback, setback < 0 ? 2 * adjusting : adjusting, frame.seconds);
  lean_ = blend(lean, lean_, decay(adjusting / 2, frame.seconds));
  const Vec3 pelvis = joints[Bone::pelvis].position;
  for (Transform& joint : joints) {
    joint = {pelvis + lean_ * (joint.position - pelvis) - frame.forward * setback_, lean_ * joint.rotation};
  }
}

// `down` goes from 0, as high above the floor as the clip has the foot, to 1, flat on it.
LimbGoal PathHolds::on_floor(const PoseFrame& frame, std::size_t side, const Joints& joints, float down) {
  const Transform& clip = joints[chain_of(leg(side)).end];
  const Vec3 offset = pins_[side].offset;
  const Vec3 step = world_up * frame.body.step_height;
  const Vec3 place = flat(short_of_walls(frame, flat(clip.position + offset) + step, foot_room));
  std::optional<Hit> floor = frame.level.ray(place + step, -2.0F * step);
  if (floor && floor->normal.y < 0.7F) floor.reset();
  const Vec3 normal = floor ? floor->normal : world_up;
  const Vec3 sole = floor ? floor->point : place;
  const float ankle = -frame.skeleton.heel.y;
  // A foot that is catching up with the clip does not drag.
  const float lift =
      std::max(clip.position.y - ankle, std::min(0.3F * glm::length(offset), 0.04F * frame.size)) * (1 - down);
  const Quat level = about(world_up, yaw_of(clip.rotation * forward_axis));
  return {{sole + normal * (ankle + lift), between(world_up, normal) * blend(clip.rotation, level, down)},
          floor.has_value(),
          sole,
          floor ? floor->source : Source{}};
}

// With no wall there to touch, the arm hangs.
LimbGoal PathHolds::on_wall(const PoseFrame& frame, std::size_t side, const Joints& joints, float down) {
  const Chain chain = chain_of(arm(side));
  Pin& pin = pins_[static_cast<std::size_t>(arm(side))];
  const Vec3 toward_wall = frame.path_style == PathStyle::ledge ? -frame.forward : frame.forward;
  const Vec3 shoulder = joints[chain.root].position;
  const Vec3 spread = square_to(joints[chain.end].position + pin.offset, toward_wall) - frame.forward * setback_;
  Vec3 start = short_of_walls(frame, spread, hand_room);
  if (start.y < shoulder.y - 0.15F * frame.size) {
    // A low hand that is drawn in goes lower, or its elbow would stick out in its place.
    const auto aside = [&](Vec3 point) { return glm::dot(flat(point - shoulder), flat(point - shoulder)); };
    const float drop = shoulder.y - start.y;
    start.y = shoulder.y - std::sqrt(drop * drop + std::max(aside(spread) - aside(start), 0.0F));
  }
  const std::optional<Hit> wall = frame.level.ray(start, toward_wall * (wall_reach * frame.size));
  const float distance = wall ? wall->fraction * wall_reach * frame.size : pin.wall_distance;
  pin.wall_distance = pin.on_wall == 0 ? distance : toward(pin.wall_distance, distance, 2 * frame.seconds);
  pin.on_wall = toward(pin.on_wall, wall ? 1.0F : 0.0F, frame.seconds / (2 * settling_time));

  const Vec3 out = glm::cross(world_up, frame.forward) * outward(side);
  const Vec3 hanging =
      shoulder + (out * 0.25F + frame.forward * 0.08F - world_up * 0.935F) * length_of(frame.skeleton, arm(side));
  const Vec3 wrist = start + toward_wall * (pin.wall_distance - (wrist_off_wall + 0.015F * (1 - down)) * frame.size);
  const Vec3 fingers = wrist - joints[chain.middle].position;
  const Quat palm = palm_on(side, wall ? wall->normal : -toward_wall, fingers);
  const float weight = ease(pin.on_wall);
  const Vec3 elbow = frame.path_style == PathStyle::ledge ? out + world_up * 0.6F - toward_wall * 0.1F
                                                          : out * 0.3F - toward_wall * 0.3F - world_up;
  return {{glm::mix(hanging, wrist, weight), blend(palm_on(side, out, -world_up), palm, weight)},
          wall && weight == 1 && pin.wall_distance == distance,
          start + toward_wall * distance,
          wall ? wall->source : Source{},
          glm::mix(out - frame.forward * 0.5F, elbow, weight)};
}

// A limb is planted during its holds, and whenever the body is at rest.
LimbGoal PathHolds::sidle(const PoseFrame& frame, Limb limb, const Joints& joints) {
  const std::size_t side = side_of(limb);
  Pin& pin = pins_[static_cast<std::size_t>(limb)];
  const float allowed = (rest_ == 1 ? untidy : most_drift) * frame.size;
  float down = std::max(hold_weight(frame, limb, 0.02F), ease(rest_));
  if (pin.held) {
    pin.held->end.position -= frame.moved;
    pin.held->touch -= frame.moved;
    pin.asked -= frame.moved;
    const Vec3 drift = pin.asked - joints[chain_of(limb).end].position;
    pin.offset = is_leg(limb) ? flat(drift) : square_to(drift, frame.forward);
    const bool reaches = glm::distance(pin.held->end.position, joints[chain_of(limb).root].position) <
                         0.995F * length_of(frame.skeleton, limb);
    if (down == 1 && reaches && glm::length(pin.offset) < allowed) return *pin.held;
  }
  const bool lifted = std::exchange(pin.held, std::nullopt).has_value();
  pin.offset = damp(pin.offset, Vec3(0.0F), adjusting, frame.seconds);
  if (lifted || glm::length(pin.offset) > allowed / 3) down = std::min(down, 0.5F);
  LimbGoal goal = is_leg(limb) ? on_floor(frame, side, joints, down) : on_wall(frame, side, joints, down);
  goal.bears = goal.bears && down == 1;
  if (goal.bears) pin.held = goal;
  pin.asked = joints[chain_of(limb).end].position + pin.offset;
  return goal;
}

void PathHolds::fit(const PoseFrame& frame, const Pose* last, Pose& pose) {
  if (!std::exchange(active_, true) && last != nullptr) {
    // The feet go on from where walking left them.
    for (const std::size_t side : sides) {
      const Bone foot = chain_of(leg(side)).end;
      pins_[side].offset = flat(last->joints[foot].position - frame.moved - pose.joints[foot].position);
    }
  }
  const bool still = glm::length(frame.moved) < 0.05F * frame.seconds;
  rest_ = toward(rest_, still ? 1.0F : 0.0F, frame.seconds / settling_time);
  fit_trunk(frame, pose.joints);
  for (const Limb limb : all_limbs) {
    const bool ladder = frame.path_style == PathStyle::ladder;
    move_limb(frame, limb, ladder ? climb(frame, limb, pose.joints) : sidle(frame, limb, pose.joints), last, pose);
  }
}

}  // namespace traceur
