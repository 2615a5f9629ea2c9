// The animation duel's peer. As ozz-animation advises: its optimiser thins the keys, each character keeps a sampling
// context for each clip, and after IK only the corrected chains go to model space again.
#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/ik_two_bone_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_quaternion.h>
#include <ozz/base/maths/soa_transform.h>

#include <string>
#include <vector>

#include "animation.hpp"

namespace traceur::bench {
namespace {

namespace animation = ozz::animation;
namespace offline = ozz::animation::offline;
namespace math = ozz::math;

using Locals = std::array<math::SoaTransform, (bone_count + 3) / 4>;
using Models = std::array<math::Float4x4, bone_count>;

math::Float3 to_ozz(Vec3 v) { return {v.x, v.y, v.z}; }

Vec3 offset_of(const Skeleton& skeleton, std::size_t bone) {
  return bone == 0 ? skeleton.rest[0] : skeleton.rest[bone] - skeleton.rest[bone_parents[bone]];
}

// Bone is in depth-first order, which is the peer's too, so the two number their joints alike.
offline::RawSkeleton::Joint joint_of(const Skeleton& skeleton, std::size_t bone) {
  offline::RawSkeleton::Joint joint;
  joint.name = std::to_string(bone).c_str();
  joint.transform = math::Transform::identity();
  joint.transform.translation = to_ozz(offset_of(skeleton, bone));
  for (std::size_t child = bone + 1; child < bone_count; ++child) {
    if (bone_parents[child] == bone) joint.children.push_back(joint_of(skeleton, child));
  }
  return joint;
}

ozz::unique_ptr<animation::Animation> convert(const Clip& clip, const Skeleton& ours,
                                              const animation::Skeleton& theirs) {
  offline::RawAnimation raw;
  raw.duration = clip.length;
  raw.tracks.resize(bone_count);
  for (std::size_t frame = 0; frame < clip.frames.size(); ++frame) {
    const float time = clip.length * (static_cast<float>(frame) / static_cast<float>(clip.frames.size() - 1));
    const LocalPose& pose = clip.frames[frame];
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      const Quat turn = pose.rotations[bone];
      raw.tracks[bone].rotations.push_back({time, {turn.x, turn.y, turn.z, turn.w}});
      raw.tracks[bone].translations.push_back({time, to_ozz(bone == 0 ? pose.pelvis : offset_of(ours, bone))});
    }
  }
  offline::RawAnimation thinned;
  offline::AnimationOptimizer()(raw, theirs, &thinned);
  return offline::AnimationBuilder()(thinned);
}

void turn_joint(Locals& locals, std::size_t bone, const math::SimdQuaternion& by) {
  math::SoaQuaternion& four = locals[bone / 4].rotation;
  math::SimdFloat4 each[4];
  math::Transpose4x4(&four.x, each);
  each[bone % 4] = (math::SimdQuaternion{each[bone % 4]} * by).xyzw;
  math::Transpose4x4(each, &four.x);
}

class OzzAnimator final : public Animator {
 public:
  OzzAnimator(const Skeleton& skeleton, const std::array<const Clip*, 2>& clips, std::size_t characters)
      : bodies_(characters) {
    offline::RawSkeleton raw;
    raw.roots.push_back(joint_of(skeleton, 0));
    skeleton_ = offline::SkeletonBuilder()(raw);
    for (std::size_t i = 0; i < clips_.size(); ++i) clips_[i] = convert(*clips[i], skeleton, *skeleton_);
    for (Body& body : bodies_) {
      for (animation::SamplingJob::Context& context : body.contexts) context.Resize(bone_count);
    }
  }

  void pose(std::size_t character, const AnimationOrder& order) override {
    Body& body = bodies_[character];
    std::array<animation::BlendingJob::Layer, 2> layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      animation::SamplingJob sampling;
      sampling.animation = clips_[i].get();
      sampling.context = &body.contexts[i];
      sampling.ratio = order.phase;
      sampling.output = ozz::make_span(sampled_[i]);
      sampling.Run();
      layers[i].transform = ozz::make_span(sampled_[i]);
      layers[i].weight = i == 0 ? 1 - order.weight : order.weight;
    }
    animation::BlendingJob blending;
    blending.layers = ozz::make_span(layers);
    blending.rest_pose = skeleton_->joint_rest_poses();
    blending.output = ozz::make_span(blended_);
    blending.Run();
    to_model_space(body.models, animation::Skeleton::kNoParent);
    lift_ankle(body.models, static_cast<std::size_t>(Bone::thigh_l), order.lifts[0]);
    lift_ankle(body.models, static_cast<std::size_t>(Bone::thigh_r), order.lifts[1]);
  }

  Vec3 joint(std::size_t character, std::size_t bone) const override {
    Vec3 place;
    math::Store3PtrU(bodies_[character].models[bone].cols[3], &place.x);
    return place;
  }

 private:
  struct Body {
    std::array<animation::SamplingJob::Context, 2> contexts;
    Models models;
  };

  void to_model_space(Models& models, int from) const {
    animation::LocalToModelJob job;
    job.skeleton = skeleton_.get();
    job.from = from;
    job.input = ozz::make_span(blended_);
    job.output = ozz::make_span(models);
    job.Run();
  }

  void lift_ankle(Models& models, std::size_t hip, float lift) {
    math::SimdQuaternion hip_turn;
    math::SimdQuaternion knee_turn;
    animation::IKTwoBoneJob job;
    job.start_joint = &models[hip];
    job.mid_joint = &models[hip + 1];
    job.end_joint = &models[hip + 2];
    job.target = models[hip + 2].cols[3] + math::simd_float4::Load(0, lift, 0, 0);
    job.mid_axis = math::simd_float4::x_axis();
    job.pole_vector = models[hip].cols[2] + models[hip + 1].cols[2];
    job.start_joint_correction = &hip_turn;
    job.mid_joint_correction = &knee_turn;
    job.Run();
    turn_joint(blended_, hip, hip_turn);
    turn_joint(blended_, hip + 1, knee_turn);
    to_model_space(models, static_cast<int>(hip));
  }

  ozz::unique_ptr<animation::Skeleton> skeleton_;
  std::array<ozz::unique_ptr<animation::Animation>, 2> clips_;
  std::vector<Body> bodies_;
  std::array<Locals, 2> sampled_;
  Locals blended_;
};

}  // namespace

std::unique_ptr<Animator> ozz_animator(const Skeleton& skeleton, const std::array<const Clip*, 2>& clips,
                                       std::size_t characters) {
  return std::make_unique<OzzAnimator>(skeleton, clips, characters);
}

}  // namespace traceur::bench
