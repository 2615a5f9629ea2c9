#include "animation/ik/ground_ik.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// The share of its length to which a leg straightens. At 1 the knee would snap as the leg came into reach.
constexpr float straightest = 0.997F;
// The share to which a swinging leg folds.
constexpr float tightest_knee = 0.33F;
// Per second: how fast the ground's part in the pose fades once the feet have left it.
constexpr float letting_go = 18;
// The same for a body that has gathered for a jump while its capsule went ahead.
constexpr float catching_up = 7;
// Seconds in which the settings turn ground IK on or off.
constexpr float switching = 0.15F;
// Metres, for a body 1.8 m tall, that the pelvis drops: for any foot, and for one that the body has already passed.
constexpr float deepest_drop = 0.5F;
constexpr float deepest_trailing_drop = 0.09F;
// Metres a second at which it drops; and on a climb, metres a second squared, unless a planted foot demands more.
constexpr float fastest_drop = 3.5F;
constexpr float drop_acceleration = 24;

// Has the knee point between the way that the clips have it and the way that the foot does.
Vec3 pole_for(std::size_t side, const Transform& ankle, float weight, const Joints& joints) {
  const Transform& hip = joints[chain_of(leg(side)).root];
  return glm::cross(ankle.position - hip.position, left_of(hip.rotation) + 0.6F * weight * left_of(ankle.rotation));
}

void raise(Joints& joints, float height) {
  for (Transform& joint : joints) joint.position.y += height;
}

}  // namespace

Terrain GroundIk::terrain(const PoseFrame& frame) const {
  if (!holding_) return {};
  const Vec3 line = unit_or(frame.velocity, frame.forward);
  const auto readiness = [&](const Foot& foot) {
    return (foot.planted() ? 0.0F : 1.0F) - glm::dot(foot.last_place(), line);
  };
  const float across = flight_ ? std::abs(glm::dot(flight_->uphill, line)) : 0.0F;
  return {glm::dot(slope_, line),
          across > 0.5F ? flight_->tread / across : 0.0F,
          haste_,
          readiness(feet_[0]) > readiness(feet_[1]) ? 0U : 1U,
          {feet_[0].place(), feet_[1].place()},
          {feet_[0].planted(), feet_[1].planted()}};
}

bool GroundIk::may_stub(const PoseFrame& frame, std::size_t side, const Joints& joints) const {
  const Foot& foot = feet_[side];
  if (foot.planted() || result_.feet[side].weight == 0) return false;
  return !foot.is_in_the_open() || slope_ != Vec3(0.0F) ||
         toe_of(frame.skeleton, joints, side).y < foot.floor() - 0.01F;
}

std::array<LegGoal, 2> GroundIk::stand(const PoseFrame& frame, const Stride& stride, Joints& joints) {
  const Pose* last = frame.last;
  if (holding_) {
    for (Foot& foot : feet_) foot.stay_behind(frame.moved);
    carry_body(frame);
  } else {
    floor_ = {result_.pelvis_offset.y, 0};
    drop_ = drop_speed_ = 0;
    slope_ = found_slope_ = Vec3(0.0F);
    flight_.reset();
  }
  const Vec3 hips_left = unit_or(flat(left_of(joints[Bone::pelvis].rotation)), left_axis);
  const float hips_yaw = yaw_of(glm::cross(hips_left, world_up));
  const auto context = [&](std::size_t side) {
    const Vec3 hip = joints[chain_of(leg(side)).root].position + world_up * floor_.value;
    return FootContext{frame,
                       stride.feet[side],
                       stride.stepping,
                       stride.restarted,
                       stride.braking,
                       hips_left * outward(side),
                       hip,
                       hips_yaw,
                       slope_,
                       straightest * length_of(frame.skeleton, leg(side))};
  };
  std::array contexts{context(0), context(1)};
  if (!holding_) take_hold(contexts, last);
  for (const std::size_t side : sides) feet_[side].advance(contexts[side], feet_[1 - side]);
  feel_slope(frame, stride);

  const bool off = frame.feet_off || (frame.feet.at_rest_only && stride.stepping);
  if (last == nullptr) {
    weight_ = off ? 0.0F : 1.0F;
    drop_ = deepest_drop * frame.size;
  }
  weight_ = toward(weight_, off ? 0.0F : 1.0F, frame.seconds / switching);
  // Taking hold has moved the floor.
  for (const std::size_t side : sides)
    contexts[side].hip.y = joints[chain_of(leg(side)).root].position.y + floor_.value;
  const std::array ankles{feet_[0].ankle(frame), feet_[1].ankle(frame)};
  if (last == nullptr) {
    PoseFrame settled = frame;
    settled.seconds = 100;
    drop_pelvis(settled, contexts, ankles);
  } else {
    drop_pelvis(frame, contexts, ankles);
  }

  result_.feet[0].weight = ease(weight_) * frame.feet.left_weight;
  result_.feet[1].weight = ease(weight_) * frame.feet.right_weight;
  result_.pelvis_offset.y = (floor_.value - drop_) * std::max(result_.feet[0].weight, result_.feet[1].weight);
  raise(joints, result_.pelvis_offset.y);
  return {goal_for(contexts[0], 0, ankles[0], joints), goal_for(contexts[1], 1, ankles[1], joints)};
}

void GroundIk::take_hold(const std::array<FootContext, 2>& contexts, const Pose* last) {
  holding_ = true;
  haste_ = 1;
  for (const std::size_t side : sides) {
    if (last == nullptr) {
      feet_[side].place(contexts[side]);
      continue;
    }
    Transform ankle = last->joints[chain_of(leg(side)).end];
    const bool bears = last->contact(leg(side)).planted;
    // A foot in the air has come along with the body.
    ankle.position -= bears ? contexts[side].frame.moved : flat(contexts[side].frame.moved);
    feet_[side].take_over(contexts[side], ankle, bears);
  }
  if (last == nullptr) floor_.value = 0.5F * (feet_[0].floor() + feet_[1].floor());
}

// The body rides on the mean of the ground under its feet, which rises evenly where the capsule climbs in jerks.
void GroundIk::carry_body(const PoseFrame& frame) {
  const float climb = glm::dot(slope_, frame.moved);
  floor_.value -= frame.moved.y;
  const float floor = frame.floor;
  const float low = floor - frame.body.step_height;
  const float high = floor + 0.3F * frame.size;
  // Knees that stay a little bent on a slope have the reach for the lower foot without a lurch.
  const float crouch = (climb > 0 ? 0.12F : 0.07F) * frame.size * glm::length(slope_);
  floor_.follow(glm::clamp(0.5F * (feet_[0].floor() + feet_[1].floor()) - crouch, low, high),
                1.5F * frame.feet.smoothing, frame.seconds);
  // Adding the climb that the slope foretells keeps the smoothing from lagging.
  floor_.value = glm::clamp(floor_.value + climb, std::min(floor, 0.0F) - frame.body.step_height,
                            frame.body.radius + 0.3F * frame.size);
}

void GroundIk::feel_slope(const PoseFrame& frame, const Stride& stride) {
  haste_ = 1;
  if (!stride.stepping || frame.speed < 0.01F) {
    found_slope_ = Vec3(0.0F);
    flight_.reset();
  } else if (!feet_[0].planted() || !feet_[1].planted()) {
    const auto wait = [](const Foot& foot) { return foot.planted() ? unlimited : foot.time_to_land(); };
    const std::size_t next = wait(feet_[0]) < wait(feet_[1]) ? 0 : 1;
    const Foot& foot = feet_[next];
    if (foot.aimed() && foot.print().found()) {
      const Vec3 line = frame.velocity / frame.speed;
      learn_slope(frame, foot.print(), feet_[1 - next].last_place());
      const float late = glm::dot(foot.print().place - stride.feet[next].landing.place, line) / frame.speed;
      if (foot.print().as_asked && stride.feet[next].swinging && slope_ != Vec3(0.0F)) {
        haste_ = glm::clamp(1 - late / std::max(foot.time_to_land(), 0.08F), 0.7F, 1.4F);
      }
    }
  }
  slope_ = damp(slope_, found_slope_, 12, frame.seconds);
}

// From the step that is about to go `from` the last footprint to `print`.
void GroundIk::learn_slope(const PoseFrame& frame, const Footprint& print, Vec3 from) {
  const Vec3 line = frame.velocity / frame.speed;
  const Vec3 step = print.place - from;
  const float run = glm::dot(step, line);
  if (run < 0.15F * frame.size) return;
  const double height = frame.to_world(print.place).y;
  if (std::abs(step.y) < 0.05F * frame.size) {
    flight_.reset();
  } else if (std::abs(height - flight_height_) > 0.01) {
    flight_ = measure_flight(frame, print, step.y > 0 ? line : -line);
    flight_height_ = height;
  }
  found_slope_ = at_most(flight_ ? flight_->uphill * (flight_->rise / flight_->tread) : line * (step.y / run), 1);
}

void GroundIk::drop_pelvis(const PoseFrame& frame, const std::array<FootContext, 2>& contexts,
                           const std::array<Transform, 2>& ankles) {
  const float most = std::min(drop_ + fastest_drop * frame.seconds, deepest_drop * frame.size);
  const bool climbs = glm::dot(slope_, frame.velocity) > 0.1F * frame.speed;
  const float smoothest = drop_ + (drop_speed_ + drop_acceleration * frame.seconds) * frame.seconds;
  float needed = 0;
  float demanded = 0;
  for (const std::size_t side : sides) {
    Foot& foot = feet_[side];
    const Vec3 hip = contexts[side].hip;
    const Vec3 ankle = ankles[side].position;
    const float drop = drop_to_reach(hip, ankle, contexts[side].reach);
    // One who brakes uphill would kneel, if it waited for the foot that it has left below.
    const bool goes_on = contexts[side].stepping || (contexts[side].braking && ankle.y < feet_[1 - side].floor());
    const bool trails = goes_on && glm::dot(hip - ankle, frame.velocity) > 0.2F * frame.size * frame.speed;
    float deepest = trails ? std::min(most, std::max(drop_, deepest_trailing_drop * frame.size)) : most;
    // On a climb, a trailing foot lets go of its step before it jolts the hips. One that brakes holds on.
    if (trails && feet_[1 - side].planted() && climbs) deepest = std::min(deepest, smoothest);
    if (contexts[side].braking && glm::dot(ankle - hip, frame.velocity) > 0) deepest += 2 * frame.seconds;
    if (foot.planted() && drop > deepest) foot.break_away(contexts[side]);
    if (foot.planted()) demanded = std::max(demanded, drop);
    // The body sinks to meet a foot that is coming down.
    if (foot.planted() || !contexts[side].braking)
      needed = std::max(needed, drop * ease(ramp(foot.progress(), 0.6F, 1)));
    if (!foot.planted() && foot.aimed() && foot.print().place.y < foot.last_place().y - 0.02F) {
      const Vec3 travel = frame.velocity * foot.time_to_land();
      const Vec3 landing = foot.print().place + rolled_ankle(frame.skeleton, 15);
      const float then =
          drop_to_reach(hip + travel + world_up * glm::dot(slope_, travel), landing, contexts[side].reach);
      needed = std::max(needed, then * ease(ramp(foot.progress(), 0.2F, 1)));
    }
  }
  const float goal = needed > drop_ ? std::min(needed, most) : damp(drop_, needed, frame.feet.smoothing, frame.seconds);
  const float wanted = (goal - drop_) / frame.seconds;
  drop_speed_ = climbs ? toward(drop_speed_, wanted, drop_acceleration * frame.seconds) : wanted;
  const float next = std::max(drop_ + drop_speed_ * frame.seconds, demanded);
  drop_speed_ = std::min((next - drop_) / frame.seconds, std::max(drop_speed_, fastest_drop / 3));
  drop_ = next;
}

LegGoal GroundIk::goal_for(const FootContext& context, std::size_t side, Transform ankle, const Joints& joints) {
  const PoseFrame& frame = context.frame;
  const Foot& foot = feet_[side];
  const Chain chain = chain_of(leg(side));
  if (!foot.planted()) {
    // A knee folds only so far, and a foot that came up to its hip would spin the leg round.
    const Vec3 hip = joints[chain.root].position;
    const float shortest = (tightest_knee / straightest) * context.reach;
    const Vec3 aside = flat(ankle.position - hip);
    const float lowest = std::min(hip.y - shortest * (1 - glm::dot(aside, aside) / (2 * shortest * shortest)), hip.y);
    const float aloft = std::min(ramp(foot.progress(), 0, 0.25F), ramp(foot.progress(), 1, 0.8F));
    ankle.position.y -= std::max(ankle.position.y - lowest, 0.0F) * aloft;
  }
  const float weight = result_.feet[side].weight;
  // Without ground IK a foot still keeps to its clip's level floor, whatever the layers do to the pelvis.
  if (weight < 1) {
    const FootPose& now = context.cue.now;
    const Quat heading = about(world_up, now.yaw);
    ankle = {glm::mix(now.place + heading * rolled_ankle(frame.skeleton, now.pitch), ankle.position, weight),
             blend(heading * about(left_axis, now.pitch), ankle.rotation, weight)};
  }
  const float clip_bend = toe_bend_of(joints, side);
  toe_bends_[side] = (foot.toe_bend(frame) - clip_bend) * weight;
  return {{ankle.position, pole_for(side, ankle, weight, joints)},
          ankle.rotation,
          {joints[chain.end].position - result_.pelvis_offset, joints[chain.end].rotation},
          clip_bend + toe_bends_[side]};
}

void GroundIk::set_down(const PoseFrame& frame, const std::array<LegGoal, 2>& goals, Pose& pose) {
  for (const std::size_t side : sides) {
    const LegGoal& goal = goals[side];
    const Foot& foot = feet_[side];
    const Vec3 ankle = pose.joints[chain_of(leg(side)).end].position;
    turn_foot(frame.skeleton, side, goal.rotation, goal.toe_bend, pose.joints);
    FootIk::Foot& result = result_.feet[side];
    result.offset = ankle - goal.clip.position;
    result.rotation = goal.rotation * glm::conjugate(goal.clip.rotation);

    const bool down = foot.planted() && foot.print().found();
    const bool bears = down && result.weight == 1 && glm::distance(ankle, goal.ankle.target) < 0.003F * frame.size;
    pose.contact(leg(side)) = {bears, down && foot.landed(), frame.to_world(foot.print().place),
                               foot.print().source.body, foot.print().source.surface};
  }
  pose.foot_ik = result_;
}

void GroundIk::let_go(const PoseFrame& frame, bool keep_above, Pose& pose) {
  holding_ = false;
  const float left = decay(letting_go, frame.seconds);
  const Vec3 last_offset = result_.pelvis_offset;
  result_.pelvis_offset = damp(last_offset, Vec3(0.0F), frame.motion.jumping ? catching_up : letting_go, frame.seconds);
  raise(pose.joints, result_.pelvis_offset.y);
  for (const std::size_t side : sides) {
    FootIk::Foot& foot = result_.feet[side];
    // It starts gently, because the knee of a straight leg moves several times as far as its ankle.
    const float step = glm::mix(6.0F, 1.0F, foot.weight) * frame.seconds;
    const Vec3 own = foot.offset - last_offset;
    const Vec3 faded = damp(own, Vec3(0.0F), letting_go, frame.seconds);
    foot = {result_.pelvis_offset + (glm::distance(faded, own) <= step ? faded : own + at_most(faded - own, step)),
            blend(no_rotation, foot.rotation, left), damp(foot.weight, 0, letting_go, frame.seconds)};
    toe_bends_[side] = damp(toe_bends_[side], 0, letting_go, frame.seconds);
    if (foot.weight == 0) foot.rotation = no_rotation;
    const Transform clip = pose.joints[chain_of(leg(side)).end];
    if (keep_above) {
      // A ball the size of the foot, on its way from the hip.
      const float radius = 0.1F * frame.size;
      const Vec3 hip = pose.joints[chain_of(leg(side)).root].position;
      const Vec3 way = clip.position - result_.pelvis_offset + foot.offset +
                       foot.rotation * clip.rotation * (Vec3(0, 0, 0.065F) * frame.size) +
                       world_up * (0.02F * frame.size) - hip;
      if (const std::optional<Hit> hit = frame.level.sweep(sphere(hip, radius), way)) {
        foot.offset += at_most(way * (hit->fraction - 1), step);
      }
    }
    if (foot.weight == 0 && foot.offset == result_.pelvis_offset) continue;
    const float toe_bend = toe_bend_of(pose.joints, side) + toe_bends_[side];
    const Transform ankle{clip.position - result_.pelvis_offset + foot.offset, foot.rotation * clip.rotation};
    reach(frame.skeleton, leg(side), ankle.position, pose.joints, pole_for(side, ankle, foot.weight, pose.joints));
    turn_foot(frame.skeleton, side, ankle.rotation, toe_bend, pose.joints);
  }
  pose.foot_ik = result_;
}

}  // namespace traceur
