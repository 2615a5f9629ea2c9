// Fits clips to other proportions. What touches the floor goes by the legs, and what hangs from a hold by the arms.
#include <algorithm>

#include "animation/runtime/animation_set.hpp"
#include "mannequin/motions.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur {
namespace {

// Seconds before and after a hold in which a hand takes over the body from the feet, and gives it back.
constexpr float handover_time = 0.22F;
// In heights of the body.
constexpr float hip_radius = 0.045F;
constexpr float widest_stray = 0.05F;
// Degrees that the trunk leans to bring a hand to its hold.
constexpr float deepest_lean = 45;
// How much further than a person's, for the length of their legs, arms may swing.
constexpr float widest_swing = 1.4F;

// A layer is added to a pose whose arms are spread already.
bool is_layer(const Name& name) {
  constexpr std::array<Name, 9> layers{"start",      "stop",   "bank_left", "bank_right", "turn_left",
                                       "turn_right", "gather", "land",      "hard_land"};
  return std::ranges::count(layers, name) > 0;
}

float hold_weight(std::span<const HoldWindow> holds, Limb limb, float time) {
  float weight = 0;
  for (const HoldWindow& hold : holds) {
    const float outside = std::max(hold.begin - time, time - hold.end);
    if (hold.limb == limb) weight = std::max(weight, ease(1 - outside / handover_time));
  }
  return weight;
}

void shift(Joints& joints, Vec3 by) {
  for (Transform& joint : joints) joint.position += by;
}

class Fitter {
 public:
  Fitter(const Skeleton& from, const Skeleton& to)
      : from_(from),
        to_(to),
        size_(to.height / from.height),
        legs_(length_of(to, leg(0)) / length_of(from, leg(0))),
        arms_(length_of(to, arm(0)) / length_of(from, arm(0))) {}

  float legs() const { return legs_; }

  // Short legs take quick steps, and long arms that kept up with them would flail.
  void calm_arms(Clip& gait) const {
    const float share = widest_swing * legs_ / arms_;
    if (share >= 1 || gait.frames.empty()) return;
    for (auto i = static_cast<std::size_t>(Bone::clavicle_l); i < static_cast<std::size_t>(Bone::thigh_l); ++i) {
      Quat sum(0, 0, 0, 0);
      for (const LocalPose& frame : gait.frames) sum += nearest_sign(frame.rotations[i], sum);
      for (LocalPose& frame : gait.frames) frame.rotations[i] = blend(unit(sum), frame.rotations[i], share);
    }
  }

  // `hands` says how much each bears.
  LocalPose fit(LocalPose pose, std::array<float, 2> hands, bool layer) const {
    const Joints source = to_joints(from_, pose);
    if (!layer) spread_arms(pose);
    Joints joints = to_joints(to_, pose);
    const auto hips = [](const Joints& of) { return 0.5F * (of[Bone::thigh_l].position + of[Bone::thigh_r].position); };
    shift(joints, legs_ * hips(source) + world_up * (legs_ * from_.heel.y - to_.heel.y) - hips(joints));
    if (!layer) keep_head_up(source, joints);
    Vec3 lift = hang_from_hands(source, hands, joints);
    if (!layer) {
      lift.y += keep_hips_up(source, joints);
      unfold_legs(source, lift, joints);
      pose.rotations[Bone::spine] = lean_to_hands(source, hands, joints);
    }
    for (const std::size_t side : sides) {
      reach(to_, leg(side), ankle_for(source, side) + lift, joints);
      if (hands[side] == 0) continue;
      const Bone hand = chain_of(arm(side)).end;
      reach(to_, arm(side), glm::mix(joints[hand].position, size_ * source[hand].position, hands[side]), joints);
      joints[hand].rotation = blend(joints[hand].rotation, source[hand].rotation, hands[side]);
    }
    pose.pelvis = joints[Bone::pelvis].position;
    for (const Limb limb : all_limbs) {
      for (const Bone bone : {chain_of(limb).root, chain_of(limb).middle, chain_of(limb).end}) {
        pose.rotations[bone] = unit(glm::conjugate(joints[bone_parents[bone]].rotation) * joints[bone].rotation);
      }
    }
    return pose;
  }

 private:
  // Only arms that hang by the trunk are moved.
  void spread_arms(LocalPose& pose) const {
    const float spread = to_.arm_spread - from_.arm_spread;
    if (spread <= 0) return;
    for (const std::size_t side : sides) {
      Quat& rotation = pose.rotations[chain_of(arm(side)).root];
      const Vec3 along = rotation * -world_up;
      const float out = atan2_degrees(outward(side) * along.x, std::sqrt(along.y * along.y + along.z * along.z));
      const float share = ramp(out, 2 * to_.arm_spread + 5, 0) * ramp(-along.y, 0, 0.6F);
      rotation = unit(about(forward_axis, outward(side) * spread * share) * rotation);
    }
  }

  // A long back or a large head would go through the floor in a roll or a collapse.
  void keep_head_up(const Joints& source, Joints& joints) const {
    const auto underside = [](const Skeleton& skeleton, const Joints& of) {
      return head_centre_of(skeleton, of).y - usual_head_radius * skeleton.height - skeleton.head_bulk;
    };
    const float lowest = std::min(size_ * underside(from_, source), 0.0F);
    shift(joints, world_up * std::max(lowest - underside(to_, joints), 0.0F));
  }

  // Short arms or wide hips would sink a hip into the top that it slides over. Returns the rise.
  float keep_hips_up(const Joints& source, Joints& joints) const {
    float rise = 0;
    for (const Bone hip : {Bone::thigh_l, Bone::thigh_r}) {
      rise = std::max(rise, std::min(size_ * source[hip].position.y, hip_radius * to_.height) - joints[hip].position.y);
    }
    shift(joints, world_up * rise);
    return rise;
  }

  // A long foot on its toes brings the ankle up to a low hip, and a leg that is folded so tight whips its knee round.
  void unfold_legs(const Joints& source, Vec3 lift, Joints& joints) const {
    float rise = 0;
    for (const std::size_t side : sides) {
      const Chain chain = chain_of(leg(side));
      const Vec3 span = source[chain.root].position - source[chain.end].position;
      const float length = length_of(from_, leg(side));
      const float squatting =
          ramp(glm::length(span) / length, 0.6F, 0.35F) * ramp(source[chain.end].position.y / length, 0.45F, 0.3F);
      const float lost = legs_ * span.y - (joints[chain.root].position.y - ankle_for(source, side).y - lift.y);
      rise = std::max(rise, squatting * lost);
    }
    shift(joints, world_up * rise);
  }

  // A trunk that has been raised leans over to its holds. Returns the spine's new rotation on the pelvis.
  Quat lean_to_hands(const Joints& source, std::array<float, 2> hands, Joints& joints) const {
    const Vec3 waist = joints[Bone::spine].position;
    for (const std::size_t side : sides) {
      if (hands[side] == 0) continue;
      const Chain chain = chain_of(arm(side));
      const Vec3 shoulder = joints[chain.root].position - waist;
      const Vec3 wrist = size_ * source[chain.end].position - waist;
      const float span = std::max(arms_ * glm::distance(source[chain.root].position, source[chain.end].position),
                                  0.85F * length_of(to_, arm(side)));
      const float product = std::max(glm::length(shoulder) * glm::length(wrist), 1e-6F);
      const float apart = acos_degrees(glm::dot(shoulder, wrist) / product);
      const float widest =
          acos_degrees((glm::dot(shoulder, shoulder) + glm::dot(wrist, wrist) - span * span) / (2 * product));
      const Quat lean = about(unit_or(glm::cross(shoulder, wrist), left_axis),
                              glm::clamp(apart - widest, 0.0F, deepest_lean) * hands[side] * hands[side]);
      for (auto i = static_cast<std::size_t>(Bone::spine); i < static_cast<std::size_t>(Bone::thigh_l); ++i) {
        joints[i] = {waist + lean * (joints[i].position - waist), lean * joints[i].rotation};
      }
    }
    return unit(glm::conjugate(joints[Bone::pelvis].rotation) * joints[Bone::spine].rotation);
  }

  // Moves the body until its arms are as bent, on their holds, as the clip's were. Returns how far.
  Vec3 hang_from_hands(const Joints& source, std::array<float, 2> hands, Joints& joints) const {
    Vec3 sum(0.0F);
    for (const std::size_t side : sides) {
      const Chain chain = chain_of(arm(side));
      const Vec3 wrist = source[chain.end].position;
      sum +=
          hands[side] * (size_ * wrist + arms_ * (source[chain.root].position - wrist) - joints[chain.root].position);
    }
    Vec3 lift = sum / std::max(hands[0] + hands[1], 1.0F);
    // The pelvis stays near its own path, which the capsule follows.
    const Vec3 astray = flat(joints[Bone::pelvis].position + lift - size_ * source[Bone::pelvis].position);
    lift -= (astray - at_most(astray, widest_stray * to_.height)) * std::max(hands[0], hands[1]);
    shift(joints, lift);
    return lift;
  }

  // The footprint is scaled, and the new foot rolls over it as the old one did.
  Vec3 ankle_for(const Joints& source, std::size_t side) const {
    const Chain chain = chain_of(leg(side));
    const Transform& ankle = source[chain.end];
    const FootPose foot = foot_pose_of(from_, ankle);
    const Vec3 across = ankle.rotation * left_axis;
    const Vec3 rolled =
        from_frame(heading_of(foot.yaw), rolled_ankle(to_, foot.pitch) - legs_ * rolled_ankle(from_, foot.pitch));
    const Vec3 level = world_up * (legs_ * from_.heel.y - to_.heel.y);
    // A foot on its side or upside down has no footprint.
    const float standing = ramp(std::abs(across.y), 0.7F, 0.4F) * ramp(std::abs(foot.pitch - 20), 100, 55);
    const float wider_hips = to_.rest[chain.root].x - legs_ * from_.rest[chain.root].x;
    return legs_ * ankle.position + glm::mix(level, rolled, standing) + across * wider_hips;
  }

  const Skeleton& from_;
  const Skeleton& to_;
  // Ratios of the new skeleton to the old.
  float size_;
  float legs_;
  float arms_;
};

}  // namespace

Clip fitted(Clip clip, const Skeleton& from, const Skeleton& to, std::span<const HoldWindow> holds) {
  const Fitter fitter(from, to);
  const float interval = clip.length / std::max(static_cast<float>(clip.frames.size()) - 1, 1.0F);
  for (std::size_t i = 0; i < clip.frames.size(); ++i) {
    const float time = interval * static_cast<float>(i);
    clip.frames[i] = fitter.fit(clip.frames[i], {hold_weight(holds, arm(0), time), hold_weight(holds, arm(1), time)},
                                is_layer(clip.name));
  }
  if (clip.velocity != Vec3(0.0F)) {
    fitter.calm_arms(clip);
    // Legs swing as pendulums do.
    clip.velocity *= std::sqrt(fitter.legs());
    clip.length *= std::sqrt(fitter.legs());
  }
  return clip;
}

std::vector<Clip> built_in_clips(const Skeleton& skeleton) {
  const Skeleton mannequin = mannequin_skeleton();
  const MoveTable moves = default_move_table();
  std::vector<Clip> clips = mannequin_clips();
  for (Clip& clip : clips) {
    const MontageRef montage = find_montage(moves, clip.name);
    clip = fitted(std::move(clip), mannequin, skeleton, montage ? montage->holds : std::span<const HoldWindow>());
    if (clip.velocity != Vec3(0.0F)) clip = with_steady_centre(skeleton, std::move(clip));
  }
  return clips;
}

}  // namespace traceur
