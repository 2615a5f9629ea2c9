// The models of weapons, and of what goes with them. Each has its grip on the origin, +Y along it and +Z facing.
#pragma once

#include <vector>

#include "render/frame.hpp"

namespace traceur::render {

/// Metres, as they are modelled.
inline constexpr float sword_model_length = 0.9F;
inline constexpr float bow_model_length = 1.3F;
inline constexpr float orb_model_width = 0.11F;
/// An arrow's tip is on the origin.
inline constexpr float arrow_model_length = 0.86F;
/// From a bow's grip to where each limb bends.
inline constexpr float bow_riser = 0.1F;
/// A trail has a joint for each place that the blade has been, the latest first.
inline constexpr std::size_t trail_joints = 8;

struct PropModel {
  SkinnedMesh mesh;
  /// A bow's joints are its grip, its upper limb, its lower limb and the middle of its string.
  std::vector<Vec3> rest{Vec3(0.0F)};
};

/// Those that ModelId names after the capsule, in its order.
std::vector<PropModel> prop_models();

}  // namespace traceur::render
