// Small rigged figures, written as glTF in whatever style a test asks for.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "traceur/io/rig.hpp"

namespace traceur::test {

/// 1.8 m tall, with soles from 0.07 behind the ankle to 0.2 ahead of it.
struct Doll {
  struct Joint {
    /// A Bone's own name, or one that says what else it is. The file has `name_for` it.
    std::string role;
    std::string parent;
    Vec3 place{0.0F};
    bool has_skin = true;
  };

  /// Degrees from hanging: 90 is a T.
  explicit Doll(float arms = 90, float legs = 0.86F);
  /// Fingers, twist joints, long hair, a further spine joint and IK controls.
  Doll& with_extras();
  Doll& without(const std::string& role);
  Vec3 place_of(const std::string& role) const;

  /// Writes `file`, a .gltf, with its buffer beside it.
  std::filesystem::path write(const std::filesystem::path& file) const;

  std::vector<Joint> joints;
  /// An empty name leaves the node nameless.
  std::function<std::string(const std::string&)> name_for = [](const std::string& role) { return role; };
  /// Of everything in the file; and of the armature's node, which its joints undo.
  Quat turn{1, 0, 0, 0};
  float unit = 1;
  float armature_scale = 1;
  /// Degrees by which every joint is saved out of its bind pose.
  float slouch = 0;
  /// A mesh fixed to the right hand.
  bool holds_prop = false;
  /// Has a VRM map: 0 for 0.x, or 1.
  int vrm_version = -1;
};

}  // namespace traceur::test
