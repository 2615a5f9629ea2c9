// The last stage of IK: whatever the stages before have asked of a limb, it goes no faster than a limb can.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// Holds the limb back toward where it was in `frame.last`. A `planted` one keeps its hand or foot where it is.
void limit_limb_speed(const PoseFrame& frame, Limb limb, bool planted, Joints& joints);

}  // namespace traceur
