// What the game has asked of one character's pose. It is state of the world, posed or not, and goes by ticks of the
// character's own clock, so that a server and its clients save the same bytes.
#pragma once

#include "traceur/pose/controls.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur {

/// A weight on its way to a goal.
struct Fade {
  float from = 0;
  float to = 0;
  /// For the whole way from 0 to 1.
  float seconds = 0;
  std::uint64_t since = 0;

  float at(std::uint64_t now, float tick_seconds) const {
    return seconds > 0 ? toward(from, to, static_cast<float>(now - since) * tick_seconds / seconds) : to;
  }
  void aim(float goal, float duration, std::uint64_t now, float tick_seconds) {
    *this = {at(now, tick_seconds), goal, duration, now};
  }
};

/// Plain data.
struct PoseControls {
  struct Slot {
    AnimationLayer layer;
    Fade weight;
    std::uint64_t started = 0;
  };

  /// False until the game first asks for anything, so that the rest need not be read or saved.
  bool used = false;
  std::array<Slot, AnimationLayer::slots> slots;
  std::array<IkTarget, 4> targets;
  LookAt look{.weight = 0};
  PoseOverride given;
  Fade given_weight;
};

}  // namespace traceur
