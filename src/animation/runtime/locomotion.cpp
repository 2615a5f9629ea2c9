#include "animation/runtime/locomotion.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Metres a second. The gap between them keeps a creeping character from starting and stopping on every tick.
constexpr float starting_speed = 0.12F;
constexpr float stopping_speed = 0.06F;
// Per second. The arms and the trunk settle more slowly than they get going.
constexpr float quickening = 20;
constexpr float slowing = 9;
constexpr float steering = 12;
// Cycles a second. A slower character takes shorter steps instead, or it would seem to be in slow motion.
constexpr float slowest_cadence = 0.62F;
// Degrees off the facing. The hips can lead a forward run only so far round, and then the character backs.
constexpr float start_backing = 118;
constexpr float stop_backing = 100;
// A grade of 1 divides the stride by 1 plus this.
constexpr float shortening_by_grade = 1.2F;
// A start from rest divides it by 1 plus this.
constexpr float shortening_by_surge = 0.3F;
constexpr float longest_stretch = 1.15F;
// Degrees that the hips may trail a turn, which is also the lag that the turn layers were made for.
constexpr float greatest_lag = 55;
// m/s² that give the whole of the start and stop layers, and of the bank layers.
constexpr float full_surge = 14;
constexpr float full_bank = 14;
// m/s². Slowing by less than this is taken for the jostling of stairs, and not for a stop.
constexpr float gentle_braking = 5;
// A clip with less weight than this cannot be seen, and is not sampled.
constexpr float faint = 0.004F;

FootPose placed(FootPose foot, const PoseFrame& frame, Vec3 forward, float yaw) {
  foot.place = from_frame(forward, foot.place * frame.scale);
  foot.yaw += yaw;
  return foot;
}

}  // namespace

// The clips of one tick, and the weighted means of their measures.
struct Locomotion::Blend {
  struct Moving {
    const Cycle* cycle;
    float weight;
  };
  struct Still {
    const Clip* clip;
    float weight;
  };
  InlineList<Moving, 12> cycles;
  InlineList<Still, 2> idles;
  // The weight of the cycles together.
  float moving = 0;
  // Metres in a cycle, at the set's size.
  float stride = 0;
  // Metres a second at which the mix needs no stretching.
  float speed = 0;

  void add(const Cycle& cycle, float weight) {
    if (weight < faint) return;
    cycles.push_back({&cycle, weight});
    moving += weight;
    stride += weight * cycle.speed * cycle.clip->length;
  }

  Stance stance(std::size_t side) const {
    Stance sum;
    for (const Moving& part : cycles) {
      sum.begin += part.cycle->stances[side].begin * part.weight;
      sum.length += part.cycle->stances[side].length * part.weight;
    }
    return cycles.empty() ? sum : Stance{sum.begin / moving, sum.length / moving};
  }

  // The idle clips' share is taken from `still`.
  FootPose landing(std::size_t side, const FootPose& still) const {
    FootPose mean;
    mean.add(still, 1 - moving);
    for (const Moving& part : cycles) mean.add(part.cycle->landings[side], part.weight);
    return mean;
  }

  Feet feet(const AnimationSet& set, float phase, float idle_time) const {
    float total = moving;
    for (const Still& part : idles) total += part.weight;
    Feet mean;
    for (const Moving& part : cycles)
      set.add_feet(*part.cycle->clip, part.cycle->time_at(phase), part.weight / total, mean);
    for (const Still& part : idles) set.add_feet(*part.clip, idle_time, part.weight / total, mean);
    return mean;
  }

  void add_cycles_to(PoseMix& mix, float phase, float share) const {
    for (const Moving& part : cycles) mix.add(*part.cycle->clip, part.cycle->time_at(phase), part.weight * share);
  }

  PoseMix mix(float phase, float idle_time) const {
    PoseMix result;
    add_cycles_to(result, phase, 1);
    for (const Still& part : idles) result.add(*part.clip, idle_time, part.weight);
    return result;
  }
};

void Locomotion::take_up(const PoseFrame& frame) {
  *this = {};
  pace_ = frame.speed;
  stepping_ = frame.speed > starting_speed;
  crouch_.value = frame.motion.crouched ? 1.0F : 0.0F;
  hips_yaw_.value = frame.motion.yaw;
  last_velocity_ = frame.velocity;
  steer(frame, 1e4F);
}

void Locomotion::resume(const PoseFrame& frame, const Joints& last) {
  take_up(frame);
  if (!stepping_) return;
  const Blend blend = choose_clips(frame);
  std::array<Vec3, 2> ankles{};
  for (const std::size_t side : sides) {
    ankles[side] = into_frame(frame.forward, last[chain_of(leg(side)).end].position) / frame.scale;
  }
  constexpr int tries = 16;
  float least = unlimited;
  for (int i = 0; i < tries; ++i) {
    const float phase = static_cast<float>(i) / tries;
    const Joints joints = to_joints(frame.animations.skeleton, blend.mix(phase, 0).mean());
    const float error = glm::distance(joints[Bone::foot_l].position, ankles[0]) +
                        glm::distance(joints[Bone::foot_r].position, ankles[1]);
    if (error < least) phase_ = phase;
    least = std::min(least, error);
  }
}

void Locomotion::resume_on(const PoseFrame& frame, std::size_t side) {
  take_up(frame);
  phase_ = wrap_phase(choose_clips(frame).stance(side).begin - 0.02F);
}

void Locomotion::steer(const PoseFrame& frame, float rate) {
  if (frame.speed <= starting_speed) return;
  heading_ = yaw_of(into_frame(frame.forward, frame.velocity));
  backing_ = std::abs(heading_) > (backing_ ? stop_backing : start_backing);
  const GaitCycles& gait = (frame.motion.crouched ? frame.animations.crouching : frame.animations.standing).gaits[0];
  const bool backs = backing_ && gait.back.clip != gait.forward.clip;
  const float sideways = (heading_ > 0 ? gait.left : gait.right).heading;
  const float side = backs || sideways == 0 ? 0.0F : glm::clamp(heading_ / std::abs(sideways), -1.0F, 1.0F);
  const float twist = wrap_degrees(heading_ - (backs ? gait.back.heading : std::abs(side) * sideways));
  side_ = damp(side_, side, rate, frame.seconds);
  back_ = damp(back_, backs ? 1.0F : 0.0F, rate, frame.seconds);
  twist_ =
      toward(twist_, damp(twist_, glm::clamp(twist, -80.0F, 80.0F), rate, frame.seconds), 40 * rate * frame.seconds);
}

Locomotion::Blend Locomotion::choose_clips(const PoseFrame& frame) const {
  Blend blend;
  // A larger body has the same gait at a speed that is greater by the square root of its size.
  const float pace = pace_ / std::sqrt(frame.scale);
  const auto add_gait = [&](const GaitCycles& gait, float weight) {
    blend.add(gait.forward, weight * (1 - back_) * (1 - std::abs(side_)));
    blend.add(side_ > 0 ? gait.left : gait.right, weight * (1 - back_) * std::abs(side_));
    blend.add(gait.back, weight * back_);
  };
  const auto add_posture = [&](const Posture& posture, float weight) {
    if (weight < faint) return;
    std::size_t faster = 0;
    while (faster + 1 < posture.gaits.size() && posture.gaits[faster].forward.speed < pace) ++faster;
    const Cycle& cycle = posture.gaits[faster].forward;
    float share = ramp(pace, faster == 0 ? 0.0F : posture.gaits[faster - 1].forward.speed, cycle.speed);
    if (faster > 0) {
      // Half a walk and half a run is neither, so the change comes early and quickly, and a jog is a short run.
      share = ease(ramp(share, 0.1F, 0.5F));
      blend.speed += weight * glm::mix(posture.gaits[faster - 1].forward.speed, cycle.speed, share);
      add_gait(posture.gaits[faster - 1], weight * (1 - share));
    } else {
      share = std::min(std::sqrt(share), share / std::min(slowest_cadence * cycle.clip->length, 1.0F));
      blend.speed += weight * std::min(pace, cycle.speed);
      if (share < 1 - faint) blend.idles.push_back({posture.idle, weight * (1 - share)});
    }
    add_gait(posture.gaits[faster], weight * share);
  };
  const float crouch = glm::clamp(crouch_.value, 0.0F, 1.0F);
  add_posture(frame.animations.standing, 1 - crouch);
  add_posture(frame.animations.crouching, crouch);
  return blend;
}

float Locomotion::choose_stretch(const PoseFrame& frame, const Blend& blend, const Terrain& terrain) const {
  if (blend.speed <= 0 || blend.cycles.empty()) return 1;
  // Away from a clip's own speed, it is mostly the length of the steps that changes.
  const float surplus = pace_ / (blend.speed * std::sqrt(frame.scale));
  const float stretch =
      std::min(std::sqrt(surplus * std::sqrt(surplus)), longest_stretch) /
      (1 + shortening_by_grade * std::abs(terrain.grade) +
       shortening_by_surge * ramp(glm::dot(acceleration_, frame.forward), gentle_braking, full_surge));
  if (terrain.tread == 0) return stretch;
  // Every step covers the same whole number of treads, or the character would limp.
  const float tread = terrain.tread / (0.5F * blend.stride * frame.scale);
  // In doubt, people take the longer step up and the shorter one down.
  const float count = std::min(std::max(std::floor(stretch / tread + (terrain.grade > 0 ? 0.6F : 0.3F)), 1.0F),
                               std::floor(longest_stretch / tread));
  return count >= 1 ? count * tread : stretch;
}

LocalPose Locomotion::advance(const PoseFrame& frame, const Terrain& terrain, Stride& stride) {
  pace_ = damp(pace_, frame.speed, frame.speed > pace_ ? quickening : slowing, frame.seconds);
  // The controller's own velocity is steadier on steps than the distance that it covers.
  const Vec3 velocity = at_most(flat(frame.motion.velocity), 2 * frame.speed);
  acceleration_ = at_most((velocity - last_velocity_) / frame.seconds, 30);
  last_velocity_ = velocity;
  const bool was_braking = braking_.active();
  const bool brakes = braking_.advance(frame, acceleration_, terrain);
  const bool setting_off = !brakes && frame.speed > starting_speed && (was_braking || (!stepping_ && pace_ < 1));
  stride.restarted = setting_off;
  stepping_ = !brakes && frame.speed > (stepping_ ? stopping_speed : starting_speed);
  crouch_.follow(frame.motion.crouched ? 1.0F : 0.0F, 18, frame.seconds);
  if (!brakes) steer(frame, steering);
  const Blend blend = choose_clips(frame);

  stretch_ = damp(stretch_, choose_stretch(frame, blend, terrain), steering, frame.seconds);
  stride.stepping = stepping_ && !blend.cycles.empty();
  float cadence = 0;
  if (stride.stepping) {
    // The first step is taken at once, by the free foot, from the start of its swing.
    // After braking it pushes off from the braking foot, with the other already on its way.
    const Stance first = blend.stance(was_braking ? braking_.foot() : terrain.free_foot);
    if (setting_off)
      phase_ = wrap_phase(first.begin + (was_braking ? std::min(0.3F, 0.7F * first.length) : first.length + 0.03F));
    if (setting_off) foot_phases_ = {};
    cadence = glm::clamp(std::max(frame.speed, pace_) / (blend.stride * frame.scale * stretch_), 0.3F,
                         (1.0F + 1.5F * std::max(pace_, 0.2F)) / std::sqrt(frame.size));
    phase_ = wrap_phase(phase_ + std::min(cadence * terrain.haste * frame.seconds, 0.25F));
  }
  const float idle_length = frame.animations.standing.idle->length;
  // The count is wrapped while the idle clip is unseen, and at the latest before a float loses the tick.
  idle_time_ = blend.idles.empty() ? 0.0F : idle_time_ + frame.seconds;
  if (idle_time_ > 100 * idle_length) idle_time_ -= 100 * idle_length;

  const float lag = glm::clamp(wrap_degrees(hips_yaw_.value - frame.motion.yaw), -greatest_lag, greatest_lag);
  hips_yaw_.value = frame.motion.yaw + lag;
  hips_yaw_.follow(frame.motion.yaw, 20 + 12 * pace_, frame.seconds);

  PoseMix mix = blend.mix(phase_, idle_time_);
  LocalPose pose = mix.mean();
  cue_feet(frame, blend, cadence, stride);
  if (brakes) braking_.cue(frame, stride);
  if (stretch_ < 0.98F) {
    // Mixing in the opposite moment of the cycle takes some swing out of the arms, to suit the shorter steps.
    blend.add_cycles_to(mix, phase_ + 0.5F, (1 - stretch_) / (1 + stretch_));
    const LocalPose calmer = mix.mean();
    std::copy_n(calmer.rotations.begin(), static_cast<std::size_t>(Bone::thigh_l), pose.rotations.begin());
  }
  lean(frame, terrain.grade, pose);

  const float twist = twist_ * blend.moving;
  const float turn = twist + hips_yaw_.value - frame.motion.yaw;
  if (std::abs(turn) > 0.01F) {
    const Quat hips = about(world_up, turn);
    pose.pelvis = hips * pose.pelvis;
    pose.rotations[Bone::pelvis] = hips * pose.rotations[Bone::pelvis];
    const Quat undo = about(world_up, -0.25F * twist);
    for (const Bone bone : {Bone::spine, Bone::chest, Bone::neck, Bone::head}) {
      pose.rotations[bone] = undo * pose.rotations[bone];
    }
  }
  braking_.carry_weight(frame, pose);
  return pose;
}

void Locomotion::cue_feet(const PoseFrame& frame, const Blend& blend, float cadence, Stride& stride) {
  const float yaw = frame.motion.yaw + twist_ * blend.moving;
  const Vec3 forward = heading_of(yaw);
  const Vec3 line = heading_of(frame.motion.yaw + heading_);
  const auto shaped = [&](const FootPose& foot) {
    FootPose result = placed(foot, frame, forward, yaw);
    result.place += line * (glm::dot(result.place, line) * (stretch_ - 1) * blend.moving);
    result.place.y *= std::min(stretch_ * stretch_, 1.0F);
    result.pitch *= std::min(stretch_, 1.0F);
    return result;
  };
  const float braking = std::max(-glm::dot(acceleration_, line) - gentle_braking, 0.0F) * 1.3F;
  const Feet feet = blend.feet(frame.animations, phase_, idle_time_);
  Feet still = feet;
  if (!blend.cycles.empty() && (!blend.idles.empty() || !stride.stepping)) {
    const Posture& posture = frame.motion.crouched ? frame.animations.crouching : frame.animations.standing;
    still = frame.animations.feet_at(*posture.idle, 0);
  }
  for (const std::size_t side : sides) {
    FootCue& cue = stride.feet[side];
    cue = {.now = shaped(feet[side])};
    if (!stride.stepping) {
      cue.landing = placed(still[side], frame, frame.forward, frame.motion.yaw);
      foot_phases_[side] = 0;
      continue;
    }
    const Stance stance = blend.stance(side);
    const float own = wrap_phase(phase_ - stance.begin);
    cue.lands = own < foot_phases_[side] - 0.5F;
    cue.swinging = own >= stance.length;
    cue.time_to_land = (1 - own) / cadence;
    cue.landing = shaped(blend.landing(side, still[side]));
    // A character that is braking comes to rest short of where its speed would take it.
    const float slowing_for = braking > 0 ? std::min(cue.time_to_land, frame.speed / braking) : cue.time_to_land;
    const float kept = 1 - braking * slowing_for / frame.speed;
    cue.landing.place -= line * (glm::dot(cue.landing.place, line) * 0.6F * (1 - kept));
    cue.landing.place += frame.velocity * (0.5F * (1 + kept) * slowing_for);
    foot_phases_[side] = own;
  }
}

void Locomotion::lean(const PoseFrame& frame, float grade, LocalPose& pose) {
  // In the world's axes, so that a lean stays against its push while the character turns.
  push_[0].follow(acceleration_.x, 17, frame.seconds);
  push_[1].follow(acceleration_.z, 17, frame.seconds);
  const Vec3 push = into_frame(frame.forward, {push_[0].value, 0, push_[1].value});
  const float upright = 1 - 0.7F * crouch_.value;
  const auto add = [&](const Clip* positive, const Clip* negative, float amount) {
    const Clip* layer = amount > 0 ? positive : negative;
    const float weight = std::min(std::abs(amount), 1.1F) * upright;
    if (layer != nullptr && weight > faint) add_layer(frame.animations.skeleton, *layer, 0, weight, pose);
  };
  const AnimationSet& set = frame.animations;
  // A climb leans the body in as a start does, and a descent sits it back a little.
  const float climb = grade * sine_cosine(heading_).cosine * (grade > 0 ? 0.6F : 0.28F) * ramp(pace_, 0, 1);
  add(set.start, set.stop, push.z / full_surge + climb);
  add(set.bank[0], set.bank[1], push.x / full_bank);
  add(set.turn[0], set.turn[1], (frame.motion.yaw - hips_yaw_.value) / greatest_lag);
}

}  // namespace traceur
