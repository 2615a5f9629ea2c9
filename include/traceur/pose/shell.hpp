// Lofted meshes: closed, smooth surfaces through a few cross-sections, as the mannequin and its props are made. Any
// thread may call these functions.
#pragma once

#include <vector>

#include "traceur/pose/skeleton.hpp"

namespace traceur {

/// A rounded tube, closed by a dome at each end. Lengths are metres, in the skeleton's rest pose.
struct Shell {
  /// An oval round `centre`, which reaches `width` to both sides, `front` forward and `back` backward.
  struct Section {
    Vec3 centre{0.0F};
    float width = 0;
    float front = 0;
    float back = 0;
    /// How far the oval's front, and both its sides, are lifted along the tube. Its back drops as its front lifts.
    float tilt = 0;
    float arch = 0;
  };
  /// Paint between two sections (by index, the domes lying outside them), and between two angles from the front,
  /// on both sides. Its edges fall on the mesh's own, so they are sharp.
  struct Patch {
    Colour colour = 0;
    float from_section = 0;
    float to_section = 0;
    float from_angle = 0;
    float to_angle = 180;
  };
  /// `bone` takes the surface over from the bones before it, between two places on the tube's axis.
  struct Handover {
    Bone bone = Bone::pelvis;
    float from = 0;
    float to = 0;
  };

  Bone bone = Bone::pelvis;
  Colour colour = 0;
  /// Vertices round each ring, and rings from one section to the next.
  int sides = 16;
  int rings = 2;
  /// How far the domes stand out from the first and the last section.
  float first_dome = 0;
  float last_dome = 0;
  std::vector<Section> sections;
  std::vector<Patch> patches;
  /// At most three.
  std::vector<Handover> handovers;
  /// 0 for elliptic sections, rising toward 1 for square ones.
  float squareness = 0;
  /// The tube's axis, and the direction of the sections' fronts.
  Vec3 axis = world_up;
  Vec3 forward{0.0F, 0.0F, 1.0F};
};

Shell ball_shell(Bone bone, Colour colour, Vec3 centre, float radius, int side_count);

void add_shell(const Shell& shell, SkinnedMesh& mesh);

}  // namespace traceur
