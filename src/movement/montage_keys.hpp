// Shorthand for writing the built-in montages.
#pragma once

#include "traceur/traversal/move_table.hpp"

namespace traceur::keys {

inline RootKey root(float time, float up, float forward) { return {time, {0, up, forward}}; }

inline TuckKey upright(float time) { return {time, {}, 0}; }

/// The ends are (up, forward).
inline TuckKey tuck(float time, Vec2 low, Vec2 high, float radius) {
  return {time, {{0, low.x, low.y}, {0, high.x, high.y}, radius}};
}

inline WarpWindow warp(const Name& target, float begin, float end, float up = 0, float forward = 0) {
  return {target, begin, end, true, begin == 0, false, {0, up, forward}};
}

inline WarpWindow across(float begin, float end, float forward) {
  return {middle_target, begin, end, true, false, true, {0, 0, forward}};
}

inline HoldWindow on_top(Limb limb, float begin, float end, float left, float forward) {
  return {limb, begin, end, start_target, {left, 0, forward}};
}

inline HoldWindow on_floor(Limb limb, float begin, float end, float forward) {
  return {limb, begin, end, {}, {limb == Limb::foot_l ? 0.09F : -0.09F, 0, forward}};
}

inline HoldWindow kick(float begin, float end, float below_edge) {
  return {Limb::foot_r, begin, end, start_target, {-0.17F, -below_edge, 0}, true};
}

inline void add_holds(Montage& montage, std::initializer_list<HoldWindow> holds) {
  montage.holds.insert(montage.holds.end(), holds);
}

}  // namespace traceur::keys
