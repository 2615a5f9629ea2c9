// The clips of a glTF, GLB, VRM, FBX or BVH file.
#pragma once

#include "import/clips/capture.hpp"
#include "import/rig/humanoid.hpp"

namespace traceur::io {

class ClipFile {
 public:
  /// Seconds of one capture, at most.
  static constexpr float max_seconds = 600;

  /// Throws BadInput, also for a file with no clips.
  explicit ClipFile(Hierarchy hierarchy, const RigMap& map = {});

  const Hierarchy& hierarchy() const { return hierarchy_; }
  const Humanoid& humanoid() const { return humanoid_; }
  /// Of each take, without a prefix such as "Armature|". They are unique, and never empty.
  const std::vector<std::string>& names() const { return names_; }
  /// Seconds at which a take starts and ends. It starts after a first frame that is only a reference pose.
  Vec2 span(std::size_t take) const;
  /// That stretch of a take, played `rate` times as fast, on the mannequin.
  Capture capture(std::size_t take, Vec2 stretch, float rate = 1) const;
  /// Metres of the file's own figure for each metre that a capture travels.
  float size() const;

 private:
  LocalPose pose_at(std::size_t take, double time) const;

  Hierarchy hierarchy_;
  Humanoid humanoid_;
  std::vector<std::string> names_;
};

}  // namespace traceur::io
