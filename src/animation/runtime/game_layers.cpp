#include "animation/runtime/game_layers.hpp"

#include <algorithm>
#include <utility>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

void replace_bones(const LocalPose& given, BoneMask mask, float weight, LocalPose& pose) {
  if (mask.has(Bone::pelvis)) pose.pelvis = glm::mix(pose.pelvis, given.pelvis, weight);
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (mask.has(i)) pose.rotations[i] = blend(pose.rotations[i], given.rotations[i], weight);
  }
}

// `pose`, changed as `now` is from the clip's reference.
LocalPose with_difference(const Skeleton& skeleton, const Clip& clip, LocalPose now, const LocalPose& pose) {
  const bool from_rest = clip.frames.size() == 1;
  now.pelvis += pose.pelvis - (from_rest ? skeleton.rest[Bone::pelvis] : clip.frames[0].pelvis);
  for (std::size_t i = 0; i < bone_count; ++i) {
    const Quat reference = from_rest ? no_rotation : clip.frames[0].rotations[i];
    now.rotations[i] = now.rotations[i] * glm::conjugate(reference) * pose.rotations[i];
  }
  return now;
}

}  // namespace

float GameLayers::apply(const PoseFrame& frame, bool has_body, LocalPose& pose, Name& missing) {
  legs_ = {};
  if (frame.controls == nullptr || frame.dead) return 0;
  float blend_seconds = 0;
  for (std::size_t i = 0; i < AnimationLayer::slots; ++i) {
    const auto& [layer, fade, started] = frame.controls->slots[i];
    const bool was_shown = std::exchange(shown_[i], false);
    float weight = fade.at(frame.now, frame.seconds);
    if (weight == 0) continue;
    const Clip* clip = find_clip(frame.animations, layer.clip);
    // One is told of on each tick, so another may have to wait.
    if (clip == nullptr && !missing.empty()) continue;
    const bool is_new = std::exchange(played_[i], started + 1) != started + 1;
    if (is_new && clip == nullptr) missing = layer.clip;
    if (is_new && (was_shown || weight > frame.seconds / layer.fade * 1.01F))
      blend_seconds = std::max(blend_seconds, layer.fade);
    if (clip == nullptr) continue;

    double time = static_cast<double>(frame.now - started) * frame.seconds * layer.rate;
    if (layer.loops) {
      time = clip->length > 0 ? time - std::floor(time / clip->length) * clip->length : 0;
    } else {
      const float left = clip->length - static_cast<float>(time);
      if (left <= 0) continue;
      weight *= std::min(left / std::max(std::min(layer.fade * layer.rate, clip->length / 2), 1e-6F), 1.0F);
    }
    shown_[i] = true;
    // It eases along its way from nothing, and arrives at just the weight that was asked for.
    const float full = std::max(fade.from, fade.to);
    weight = full * ease(weight / full);
    const BoneMask mask{layer.mask.bits & (has_body ? BoneMask{} : BoneMask::from(Bone::neck)).bits};
    const LocalPose now = sample(*clip, static_cast<float>(time));
    replace_bones(layer.additive ? with_difference(frame.animations.skeleton, *clip, now, pose) : now, mask, weight,
                  pose);
    for (const std::size_t side : sides) {
      if (!layer.additive && mask.has(chain_of(leg(side)).root)) legs_[side] = std::max(legs_[side], weight);
    }
  }
  return blend_seconds;
}

void GameLayers::free_legs(const PoseFrame& frame, const Joints& animated, Pose& pose) const {
  for (const std::size_t side : sides) {
    if (legs_[side] == 0) continue;
    const Bone foot = chain_of(leg(side)).end;
    const Transform stepping = pose.joints[foot];
    const Vec3 span = world_up * frame.body.step_height;
    const std::optional<Hit> floor = frame.level.ray(flat(animated[foot].position) + span, -2.0F * span);
    const Vec3 wanted = animated[foot].position + world_up * (floor ? floor->point.y : 0.0F);
    const float share = legs_[side];
    const Vec3 pole = glm::mix(bend_of(pose.joints, leg(side)), bend_of(animated, leg(side)), share);
    const float toes = glm::mix(toe_bend_of(pose.joints, side), toe_bend_of(animated, side), share);
    reach(frame.skeleton, leg(side), glm::mix(stepping.position, wanted, share), pose.joints, pole);
    turn_foot(frame.skeleton, side, blend(stepping.rotation, animated[foot].rotation, share), toes, pose.joints);
    pose.contact(leg(side)) = {};
  }
}

void apply_override(const PoseFrame& frame, Pose& pose) {
  const float weight = frame.controls != nullptr ? frame.controls->given_weight.at(frame.now, frame.seconds) : 0.0F;
  if (weight == 0) return;
  const PoseOverride& given = frame.controls->given;
  const float full = std::max(frame.controls->given_weight.from, frame.controls->given_weight.to);
  const Quat facing = about(world_up, frame.motion.yaw);
  LocalPose local = to_local_pose(pose.joints, facing, frame.scale);
  replace_bones(given.pose, given.mask, full * ease(weight / full), local);
  local.pelvis *= frame.scale;
  const Joints before = std::exchange(pose.joints, to_joints(frame.skeleton, local, facing));
  for (const Limb limb : all_limbs) {
    // Metres.
    constexpr float moved = 0.001F;
    const Bone end = chain_of(limb).end;
    if (glm::distance(before[end].position, pose.joints[end].position) > moved) pose.contact(limb) = {};
  }
}

}  // namespace traceur
