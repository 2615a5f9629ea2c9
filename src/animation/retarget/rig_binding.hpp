// How each joint of a game's skeleton follows the 21 that are posed.
#pragma once

#include "traceur/pose/rig.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur {

/// A joint's `turn` takes its part of the mesh from the bind pose to the posed one, so it is free of the joint's axes.
struct RigLink {
  enum class Kind : std::uint8_t {
    /// Stays at the character's origin.
    root,
    /// Rigid with `bone`.
    carried,
    /// Carried, and turned by `share` of the way to `next`: a further joint of the back or the neck.
    bending,
    /// Carried by a forearm, and twisted by `share` of the twist of `next`, its hand.
    twisting,
    /// Rigid with its parent.
    hanging,
    /// Hanging, and curled about `axis`.
    finger,
  };
  Kind kind = Kind::root;
  Bone bone = Bone::pelvis;
  Bone next = Bone::pelvis;
  float share = 0;
  int parent = no_joint;
  /// From the bone, in its frame; or from the parent, in the bind pose.
  Vec3 offset{0.0F};
  Quat bind = no_rotation;
  /// For a finger: unit, in the bind pose; and degrees of curl when the hand is relaxed and when it grips.
  Vec3 axis{0.0F};
  float relaxed = 0;
  float gripping = 0;
};

class RigBinding {
 public:
  Skeleton skeleton;
  BoneMap map;
  /// Where each bone starts in the bind pose, and the turn that takes it from there to the skeleton's rest.
  PerBone<Vec3> origins{};
  PerBone<Quat> to_rest{};
  std::vector<RigLink> links;
};

/// For each joint, the bone that it plays, or else the one that moves it. A root has none.
using Carriers = std::vector<std::optional<Bone>>;

/// Fills in `origins` and `to_rest`.
void straighten(const RigDefinition& rig, RigBinding& binding);
/// Needs those.
Skeleton measure_skeleton(const RigDefinition& rig, const RigBinding& binding, const Carriers& carriers);

/// The joints of one digit, from the hand outward.
using Digit = std::vector<int>;
struct Digits {
  Digit thumb;
  std::vector<Digit> fingers;
};
Digits digits_of(const RigDefinition& rig, int hand);

}  // namespace traceur
