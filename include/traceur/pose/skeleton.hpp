// Skeletons, and the meshes that they move. Metres, seconds and degrees. These are plain values, and any thread may
// call the functions.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "traceur/core/debug_draw.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/math.hpp"

namespace traceur {

/// A rotation followed by a translation.
struct Transform {
  Vec3 position{0.0F};
  Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// The joints of a humanoid, parents first. Each is named after the bone that starts at it.
enum class Bone : std::uint8_t {
  pelvis,
  spine,
  chest,
  neck,
  head,
  clavicle_l,
  upper_arm_l,
  forearm_l,
  hand_l,
  clavicle_r,
  upper_arm_r,
  forearm_r,
  hand_r,
  thigh_l,
  shin_l,
  foot_l,
  toes_l,
  thigh_r,
  shin_r,
  foot_r,
  toes_r,
};
inline constexpr std::size_t bone_count = 21;
/// Whether it is on the body's middle line, from the pelvis to the head.
constexpr bool is_axial(Bone bone) {
  return is_any_of(bone, Bone::pelvis, Bone::spine, Bone::chest, Bone::neck, Bone::head);
}

/// One value for each joint, found by its Bone or by its number.
template <typename T>
struct PerBone : std::array<T, bone_count> {
  using std::array<T, bone_count>::operator[];
  constexpr T& operator[](Bone bone) { return (*this)[static_cast<std::size_t>(bone)]; }
  constexpr const T& operator[](Bone bone) const { return (*this)[static_cast<std::size_t>(bone)]; }
};

/// The number of each joint's parent. The pelvis names itself.
inline constexpr PerBone<std::uint8_t> bone_parents{
    {0, 0, 1, 2, 3, 2, 5, 6, 7, 2, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19}};

/// Every joint's place and rotation, all in one space.
using Joints = PerBone<Transform>;

/// A humanoid at rest: upright on the origin, facing +Z, with its arms straight down and its palms to its thighs.
/// No joint is turned at rest, so one clip fits any proportions.
struct Skeleton {
  /// Metres.
  float height = 0;
  /// Of each joint, in the order of Bone.
  PerBone<Vec3> rest{};
  /// From the ankle to the sole under the heel, and from the ball of the foot to the sole under the toes.
  Vec3 heel{0.0F};
  Vec3 toe{0.0F};
  /// From the head's joint to the centre of the head.
  Vec3 head_centre{0.0F};
  /// Metres by which its head reaches further from that centre than a person's does. Too little buries it in walls.
  float head_bulk = 0;
  /// Degrees that its hanging arms must be spread to clear a stout trunk.
  float arm_spread = 0;
};

/// `skeleton` with every length multiplied by `factor`.
Skeleton scaled(Skeleton skeleton, float factor);

/// A joint at (position, rotation) takes a vertex to `position + rotation * (vertex - rest)`.
struct SkinnedMesh {
  struct Vertex {
    Vec3 position{0.0F};
    Vec3 normal{0.0F};
    Colour colour = 0;
    std::array<std::uint16_t, 4> joints{};
    /// They add up to 1.
    std::array<float, 4> weights{};
    /// From the image's top left corner. The image repeats.
    glm::vec2 uv{0.0F};
  };
  /// A run of `indices` with one material. A vertex's colour, the part's and the image's are multiplied.
  struct Part {
    std::string material;
    std::size_t first = 0;
    std::size_t count = 0;
    Colour colour = 0xFFFFFF;
    /// An index into `images`, or -1.
    int image = -1;
    /// Where the image's alpha is below this, there is a hole.
    float cutoff = 0;
    bool two_sided = false;
  };
  std::vector<Vertex> vertices;
  /// Three for each triangle, anticlockwise from outside.
  std::vector<std::uint32_t> indices;
  /// With none, all the triangles are one part.
  std::vector<Part> parts;
  /// The bytes of PNG or JPEG files.
  std::vector<std::string> images;
};

}  // namespace traceur
