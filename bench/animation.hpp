// The work of the animation duel, which both sides are given.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "traceur/pose/clip.hpp"

namespace traceur::bench {

/// What one character does on one tick.
struct AnimationOrder {
  /// From 0 to 1, in both clips.
  float phase = 0;
  /// Of the second clip.
  float weight = 0;
  /// Metres by which IK lifts each ankle.
  std::array<float, 2> lifts{};
};

class Animator {
 public:
  virtual ~Animator() = default;
  virtual void pose(std::size_t character, const AnimationOrder& order) = 0;
  /// In model space.
  virtual Vec3 joint(std::size_t character, std::size_t bone) const = 0;
};

/// Only in a build with ozz-animation.
std::unique_ptr<Animator> ozz_animator(const Skeleton& skeleton, const std::array<const Clip*, 2>& clips,
                                       std::size_t characters);

}  // namespace traceur::bench
