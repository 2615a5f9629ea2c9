#include "traceur/view/tick_clock.hpp"

#include <algorithm>
#include <cmath>

namespace traceur {

int TickClock::advance(double seconds) {
  if (seconds > 0) owed_ += std::min(seconds, longest_frame_) / tick_seconds_;
  const double due = std::floor(owed_);
  owed_ -= due;
  return static_cast<int>(due);
}

}  // namespace traceur
