// A game's own skeleton, bound to the 21 joints that are posed. A binding is immutable once made, and every function
// here may be called from any thread. Metres.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "traceur/pose/clip.hpp"
#include "traceur/pose/pose.hpp"

namespace traceur {

/// In place of a joint's number.
inline constexpr int no_joint = -1;

/// "pelvis", "upper_arm_l" and so on.
std::string_view name_of(Bone bone);
/// A rig can do without a spine, a chest, a neck, collar bones and toes.
bool is_required(Bone bone);

/// For each Bone, the number of the rig's joint that plays it, or no_joint.
struct BoneMap : PerBone<int> {
  BoneMap() { fill(no_joint); }
};

/// A skeleton in the pose in which its mesh was bound: a T, an A or any other, so long as it stands upright with its
/// feet flat. Metres, +Y up and facing +Z, with the origin anywhere.
struct RigDefinition {
  struct Joint {
    /// An earlier joint, or no_joint.
    int parent = no_joint;
    /// In the model's space, not the parent's. Its axes may point any way.
    Transform bind;
  };
  /// A vertex of the mesh, and the joint that has most of its weight.
  struct SkinPoint {
    Vec3 position{0.0F};
    int joint = 0;
  };
  std::vector<Joint> joints;
  BoneMap map;
  /// The height, the soles and the head are measured from these. With none they are estimated from the joints.
  std::vector<SkinPoint> skin;
};

/// Which joints follow which bones, and how.
class RigBinding;
using RigBindingRef = std::shared_ptr<const RigBinding>;

/// Fails with the names of the required bones that the map lacks.
Result<RigBindingRef> bind_rig(const RigDefinition& rig);
/// The rig's proportions, for make_animation_set() and fitted().
const Skeleton& skeleton_of(const RigBinding& binding);

/// Fills `joints`, one for each of the rig's, from a pose of skeleton_of(binding): in world axes, and in metres from
/// `pose.origin`. A vertex goes to `position + rotation * (pose.scale * (inverse(bind) * vertex))`. Allocates nothing.
/// `yaw` is the character's, in degrees. It turns the joints above the pelvis, such as a root, which stay at the
/// origin.
void pose_rig(const RigBinding& binding, const Pose& pose, float yaw, std::span<Transform> joints);

/// The other way: the pose of skeleton_of(binding) that matches the rig's `joints`, which are in the space of
/// RigDefinition. The pelvis keeps its place in that space.
LocalPose to_local_pose(const RigBinding& binding, std::span<const Transform> joints);

/// A clip of `from`, for a skeleton of other proportions. Its feet meet the floor as they did, and a gait's stride
/// and velocity grow with the legs. During the `holds` of its montage the hands keep their places, and bring the body.
Clip fitted(Clip clip, const Skeleton& from, const Skeleton& to, std::span<const HoldWindow> holds = {});
/// Every built-in motion, fitted to `skeleton`. Each call bakes them afresh.
std::vector<Clip> built_in_clips(const Skeleton& skeleton);

}  // namespace traceur
