// Which frames a time in a clip falls between.
#pragma once

#include <algorithm>

#include "traceur/pose/clip.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur {

struct FramePair {
  std::size_t before = 0;
  std::size_t after = 0;
  /// Of the way from one to the other.
  float share = 0;
};

inline FramePair frames_at(const Clip& clip, float time) {
  const auto last = static_cast<int>(clip.frames.size()) - 1;
  if (last == 0) return {};
  const float phase = clip.loops ? wrap_phase(time / clip.length) : ramp(time, 0, clip.length);
  const float place = phase * static_cast<float>(last);
  const int index = std::clamp(static_cast<int>(place), 0, last - 1);
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(index) + 1, place - static_cast<float>(index)};
}

}  // namespace traceur
