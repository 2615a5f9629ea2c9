// What bears the body at each moment of a montage. Seconds of the montage. Any thread may call these functions.
#pragma once

#include "traceur/timeline/montage.hpp"

namespace traceur {

/// During a window of this name the body slides, and a parkour move slows.
inline constexpr Name sliding_window = "sliding";

enum class Support : std::uint8_t {
  contact,  ///< A hand or a foot bears it, or it is on the ground.
  flight,   ///< It is airborne between holds.
  skid,     ///< It is in a `sliding` window.
};

/// A stretch with one kind of support.
struct Phase {
  Support support = Support::contact;
  float begin = 0;
  float end = 0;
};

/// The phase that goes on from `time`. A montage with no holds does not say what bears it, and has no flight.
Phase phase_at(const Montage& montage, float time);

}  // namespace traceur
