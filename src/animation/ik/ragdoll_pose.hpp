// Lays a skeleton of any proportions along a ragdoll.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// In the size of the frame's clips. Each bone points as the ragdoll's does.
LocalPose pose_along(const PoseFrame& frame, const Ragdoll& ragdoll);

}  // namespace traceur
