// A character's last two poses, and writing a blend of them to a Skeleton3D.
#pragma once

#include <vector>

#include "transforms.hpp"

namespace traceur_godot {

class SkeletonPose {
 public:
  /// `bones` has the skeleton's bone for each joint of `rig`. `offsets` takes each bone's space to its joint's.
  SkeletonPose(traceur_rig_id rig, const std::vector<std::int32_t>& bones, const std::vector<Transform3D>& offsets);

  /// After a tick. The character's node is at `position`, turned by `facing`.
  void take(traceur_character_id character, glm::dvec3 position, glm::quat facing);
  /// Forgets the pose before the last, so that nothing is blended across a teleport.
  void cut() { previous_ = current_; }
  /// `to_skeleton` is from the space of the character's node. `blend` goes from 0, the tick before, to 1, the last.
  void apply(GDExtensionObjectPtr skeleton, const Transform3D& to_skeleton, float blend);

  /// From the character's node to where its joints and weapons are measured from, in world axes.
  glm::vec3 origin() const { return current_.origin; }
  float scale() const { return scale_; }

 private:
  struct Bone {
    std::int64_t index;
    std::int32_t parent;  // A joint.
    glm::mat3 offset;
    glm::quat rotation;  // Of `offset`.
    glm::vec3 scale;     // Likewise.
  };
  struct Tick {
    std::vector<traceur_transform> joints;
    glm::vec3 origin{0};
    glm::quat facing{1, 0, 0, 0};
  };
  struct Placed {
    glm::vec3 position;
    glm::quat inverse_rotation;
  };

  traceur_rig_id rig_;
  std::vector<Bone> bones_;
  std::vector<Placed> placed_;
  Tick previous_, current_;
  float scale_ = 1;
};

}  // namespace traceur_godot
