#include "animation/runtime/animation_set.hpp"

#include <algorithm>
#include <string>

#include "animation/runtime/clip_time.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

std::string about_clip(const Name& name) { return "clip \"" + std::string(name.view()) + "\" "; }

bool is_sound(const LocalPose& frame) {
  return is_finite(frame.pelvis) &&
         std::ranges::all_of(frame.rotations, [](Quat q) { return std::abs(glm::dot(q, q) - 1.0F) < 0.01F; });
}

Result<> check_clip(const Clip& clip) {
  if (clip.frames.empty()) return fail(about_clip(clip.name) + "has no frames");
  if (!is_finite(clip.length) || clip.length < 0 || (clip.length == 0 && clip.frames.size() > 1)) {
    return fail(about_clip(clip.name) + "needs a length above 0");
  }
  const auto faulty = std::ranges::find_if_not(clip.frames, is_sound);
  if (faulty == clip.frames.end()) return {};
  return fail(about_clip(clip.name) + "has a place that is not finite, or a rotation that is not unit, in frame " +
              std::to_string(faulty - clip.frames.begin()));
}

// So that frames can be interpolated with no test of their signs.
void align_signs(Clip& clip) {
  for (std::size_t frame = 1; frame < clip.frames.size(); ++frame) {
    for (std::size_t i = 0; i < bone_count; ++i) {
      Quat& rotation = clip.frames[frame].rotations[i];
      rotation = nearest_sign(rotation, clip.frames[frame - 1].rotations[i]);
    }
  }
}

std::vector<Feet> bake_feet(const Skeleton& skeleton, const Clip& clip) {
  std::vector<Feet> frames;
  for (const LocalPose& frame : clip.frames) {
    Feet feet = feet_of(skeleton, frame);
    for (const std::size_t side : sides) {
      const float last = frames.empty() ? 0.0F : frames.back()[side].yaw;
      feet[side].yaw = last + wrap_degrees(feet[side].yaw - last);
    }
    frames.push_back(feet);
  }
  return frames;
}

Result<> check_skeleton(const Skeleton& skeleton) {
  const bool finite = std::ranges::all_of(skeleton.rest, is_finite<Vec3>) && is_finite(skeleton.heel) &&
                      is_finite(skeleton.toe) && is_finite(skeleton.head_centre) && is_finite(skeleton.height);
  if (!finite || skeleton.height <= 0) return fail("the skeleton needs finite joints and a height above 0");
  for (const Chain chain : {chain_of(leg(0)), chain_of(leg(1)), chain_of(arm(0)), chain_of(arm(1))}) {
    for (const Bone bone : {chain.middle, chain.end}) {
      if (glm::distance(skeleton.rest[bone], skeleton.rest[bone_parents[bone]]) < 1e-3F * skeleton.height) {
        return fail("the skeleton has an arm or a leg with a bone of no length");
      }
    }
  }
  return {};
}

Result<Cycle> measure_cycle(const AnimationSet& set, const Clip& clip) {
  Cycle cycle{&clip, glm::length(flat(clip.velocity)), yaw_of(clip.velocity)};
  if (!clip.loops || clip.length <= 0 || !is_finite(cycle.speed) || cycle.speed < 0.01F) {
    return fail(about_clip(clip.name) + "is a gait, so it must loop and have a velocity");
  }
  for (const std::size_t side : sides) {
    const Stance stance = clip.stances[side];
    if (!(is_finite(stance.begin) && stance.length > 0 && stance.length < 1)) {
      return fail(about_clip(clip.name) + "is a gait, so each foot needs a stance that lasts for part of the cycle");
    }
    cycle.stances[side] = {wrap_phase(stance.begin - clip.stances[0].begin), stance.length};
    cycle.landings[side] = set.feet_at(clip, stance.begin * clip.length)[side];
  }
  return cycle;
}

// Adds the gait of that name, if the set has it.
Result<> add_gait(const AnimationSet& set, const std::string& name, Posture& posture) {
  const Clip* forward = find_clip(set, Name(name));
  if (forward == nullptr) return {};
  GaitCycles gait;
  for (const auto& [suffix, cycle] : {std::pair{"", &gait.forward}, std::pair{"_left", &gait.left},
                                      std::pair{"_right", &gait.right}, std::pair{"_back", &gait.back}}) {
    const Clip* clip = find_clip(set, Name(name + suffix));
    const Result<Cycle> measured = measure_cycle(set, clip != nullptr ? *clip : *forward);
    if (!measured) return fail(measured.error().message);
    *cycle = *measured;
  }
  if (!posture.gaits.empty()) {
    const GaitCycles& slower = posture.gaits.back();
    if (gait.forward.speed <= slower.forward.speed) {
      return fail(about_clip(forward->name) + "must be faster than " + about_clip(slower.forward.clip->name) + "is");
    }
    for (const auto way : {&GaitCycles::left, &GaitCycles::right, &GaitCycles::back}) {
      if ((gait.*way).clip == forward && (slower.*way).clip != slower.forward.clip) gait.*way = slower.*way;
    }
  }
  posture.gaits.push_back(gait);
  return {};
}

Result<> sort_clips(AnimationSet& set) {
  for (const Name name : {"idle", "walk", "fall"}) {
    if (find_clip(set, name) == nullptr) return fail(about_clip(name) + "is missing");
  }
  const auto find = [&set](Name name, const Clip* otherwise = nullptr) {
    const Clip* clip = find_clip(set, name);
    return clip != nullptr ? clip : otherwise;
  };
  for (const char* name : {"walk", "run", "sprint"}) {
    if (Result<> added = add_gait(set, name, set.standing); !added) return added;
  }
  if (Result<> added = add_gait(set, "crouch_walk", set.crouching); !added) return added;
  if (set.crouching.gaits.empty()) set.crouching.gaits = set.standing.gaits;
  set.standing.idle = find("idle");
  set.crouching.idle = find("crouch_idle", set.standing.idle);
  set.fall = find("fall");
  set.jump = find("jump", set.fall);
  set.running_jump = {find("jump_left", set.jump), find("jump_right", set.jump)};
  set.dead = find("dead", set.crouching.idle);
  set.ladder_idle = find("ladder_idle");
  set.start = find("start");
  set.stop = find("stop");
  set.bank = {find("bank_left"), find("bank_right")};
  set.turn = {find("turn_left"), find("turn_right")};
  set.gather = find("gather");
  set.land = find("land");
  set.hard_land = find("hard_land", set.land);
  for (auto clip = set.clips.rbegin(); clip != set.clips.rend(); ++clip) {
    constexpr std::string_view suffix = "_stance";
    const std::string_view name = clip->name.view();
    if (name.ends_with(suffix)) set.stances.emplace_back(name.substr(0, name.size() - suffix.size()), &*clip);
  }
  return {};
}

}  // namespace

FootPose foot_pose_of(const Skeleton& skeleton, const Transform& ankle) {
  // The foot's sideways axis gives its heading even when its toes point straight down.
  const Vec3 along = ankle.rotation * forward_axis;
  const Vec3 heading = unit_or(glm::cross(ankle.rotation * left_axis, world_up), forward_axis);
  const float pitch = atan2_degrees(-along.y, glm::dot(along, heading));
  const float unwrapped = pitch < -120 ? pitch + 360 : pitch;
  return {ankle.position - from_frame(heading, rolled_ankle(skeleton, unwrapped)), yaw_of(heading), unwrapped};
}

void AnimationSet::add_feet(const Clip& clip, float time, float weight, Feet& sum) const {
  const Feet* frames = feet[static_cast<std::size_t>(&clip - clips.data())].data();
  const auto [before, after, share] = frames_at(clip, time);
  for (const std::size_t side : sides) {
    sum[side].add(frames[before][side], weight * (1 - share));
    sum[side].add(frames[after][side], weight * share);
  }
}

Feet feet_of(const Skeleton& skeleton, const LocalPose& pose) {
  Feet feet;
  for (const std::size_t side : sides) {
    const Chain chain = chain_of(leg(side));
    Transform joint{pose.pelvis, pose.rotations[Bone::pelvis]};
    for (const Bone bone : {chain.root, chain.middle, chain.end}) {
      joint = {joint.position + joint.rotation * (skeleton.rest[bone] - skeleton.rest[bone_parents[bone]]),
               joint.rotation * pose.rotations[bone]};
    }
    feet[side] = foot_pose_of(skeleton, joint);
  }
  return feet;
}

Result<AnimationSetRef> make_animation_set(const Skeleton& skeleton, std::vector<Clip> clips) {
  if (const Result<> checked = check_skeleton(skeleton); !checked) return fail(checked.error().message);
  for (const Clip& clip : clips) {
    if (const Result<> checked = check_clip(clip); !checked) return fail(checked.error().message);
  }
  auto set = std::make_shared<AnimationSet>();
  set->skeleton = skeleton;
  set->clips = std::move(clips);
  for (Clip& clip : set->clips) {
    align_signs(clip);
    set->feet.push_back(bake_feet(skeleton, clip));
  }
  if (const Result<> sorted = sort_clips(*set); !sorted) return fail(sorted.error().message);
  return set;
}

const Skeleton& skeleton_of(const AnimationSet& set) { return set.skeleton; }

const Clip* find_clip(const AnimationSet& set, const Name& name) {
  const auto found =
      std::find_if(set.clips.rbegin(), set.clips.rend(), [&name](const Clip& clip) { return clip.name == name; });
  return found == set.clips.rend() ? nullptr : &*found;
}

}  // namespace traceur
