// Shorthand for writing the mannequin's moves.
// Each key is: time, pelvis, hips, spine, head, left arm, right arm, left leg, right leg.
#pragma once

#include <vector>

#include "mannequin/key_poses.hpp"

namespace traceur::move_keys {

using Keys = std::vector<KeyPose>;

inline LimbKey foot(float left, float up, float forward, float pitch = 0, float swivel = 0) {
  return {.at = Vec3(left, up, forward), .swivel = swivel, .turn = {pitch, 0.5F * swivel, 0}};
}
inline LimbKey hand(float left, float up, float forward, float pitch = 0, float swivel = 0, float shrug = 0) {
  return {.at = Vec3(left, up, forward), .swivel = swivel, .turn = {pitch}, .shrug = shrug};
}
inline LimbKey swing(float forward, float bend, float out = 10, float swivel = 10) {
  return {.forward = forward, .bend = bend, .out = out, .swivel = swivel};
}
inline LimbKey other_side(LimbKey limb) {
  if (limb.at) limb.at->x = -limb.at->x;
  return limb;
}
inline KeyPose at(float time, KeyPose key) {
  key.time = time;
  return key;
}
inline Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The gather on the left foot, and the drive of the right knee. `reach` raises both arms toward what lies ahead.
Keys take_off(float reach);
/// Down on the right foot, and on into the next stride. `drop` is how far the pelvis gives.
Keys touch_down(float time, float length, float drop);
/// In the air, with the right foot going for the wall and the hands for its edge, `edge` above the root.
KeyPose leaping_at_wall(float edge);
/// The hands have an edge, `edge` above the root and about as high as the shoulders; the right foot is `kick` below it.
KeyPose pulling(float edge, float kick);
/// The end of a climb, from the moment `press` at which the chest is at the edge.
Keys pressing_up(float press);
/// The end of a wall vault, from the press on both hands, `delay` seconds later than in that move.
Keys crossing_wall(float delay);

}  // namespace traceur::move_keys
