// The built-in figure, made by code.
#pragma once

#include "traceur/pose/skeleton.hpp"

namespace traceur {

/// 1.8 m tall.
Skeleton mannequin_skeleton();
SkinnedMesh mannequin_mesh();

}  // namespace traceur
