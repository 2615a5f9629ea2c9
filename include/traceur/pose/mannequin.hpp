// The built-in figure, made by code. Metres. Any thread may call these functions.
#pragma once

#include "traceur/pose/clip.hpp"
#include "traceur/pose/skeleton.hpp"

namespace traceur {

/// 1.8 m tall.
Skeleton mannequin_skeleton();
/// It has no joints in its fingers. `fists` closes the left and the right hand, for Pose::grips.
SkinnedMesh mannequin_mesh(std::array<bool, 2> fists = {});
/// Every built-in motion, baked for mannequin_skeleton(). Add or replace clips, then call make_animation_set().
std::vector<Clip> mannequin_clips();
/// The set of those clips. Each call bakes them afresh, so share the result.
AnimationSetRef mannequin_animations();

}  // namespace traceur
