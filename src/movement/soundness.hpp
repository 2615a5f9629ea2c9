// Bounds on what a tick can leave behind, with which a loaded character is checked.
#pragma once

#include <algorithm>

#include "movement/character.hpp"

namespace traceur {

// Metres, metres a second and seconds: each far past what the limits on definitions allow. Work grows with the way that
// is covered in a tick, so beyond these one step could take minutes.
inline constexpr float largest_shape = 200;
inline constexpr float thinnest_shape = 0.005F;
inline constexpr float longest_move = 5000;
inline constexpr float greatest_speed = 20000;
inline constexpr float longest_montage = 1e5F;

inline bool within(float value, float low, float high) { return value >= low && value <= high; }
inline bool at_most_unit(Vec3 direction) { return glm::length(direction) < 1.1F; }
inline bool is_unit(Vec3 direction) { return within(glm::length(direction), 0.9F, 1.1F); }
inline bool is_sign(float value) { return std::abs(value) == 1; }
inline bool is_near(Point place, const Character& character) {
  return glm::distance(place, character.motion.position) <= longest_move;
}

inline bool is_sound(const Playhead& playhead) {
  return within(playhead.time(), 0, playhead.end()) && playhead.end() <= longest_montage;
}

inline bool is_sound(const WarpedRoot& root) {
  return std::ranges::all_of(root.stretches(),
                             [](const WarpedRoot::Stretch& stretch) {
                               return stretch.begin < stretch.end && is_unit(stretch.forward) &&
                                      glm::length(stretch.correction) <= longest_move &&
                                      glm::length(stretch.from.position) <= longest_move &&
                                      glm::length(stretch.authored_from.position) <= longest_move &&
                                      glm::length(stretch.authored_from.travelled) <= longest_move;
                             }) &&
         glm::length(root.scale()) <= longest_move;
}

}  // namespace traceur
