#include "traceur/timeline/phases.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Seconds. A shorter gap between two holds is one limb taking over from another.
constexpr float shortest_flight = 0.05F;

// The first part of an `airborne` window that ends after `time` and has no hold or skid in it.
Phase next_flight(const Montage& montage, const NotifyWindow& airborne, float time) {
  for (Phase gap{Support::flight, airborne.begin}; gap.begin < airborne.end && !montage.holds.empty();) {
    float resumes = airborne.end;
    gap.end = airborne.end;
    const auto meet = [&](float begin, float end) {
      if (end <= gap.begin || begin >= gap.end) return;
      gap.end = std::max(begin, gap.begin);
      resumes = end;
    };
    for (const HoldWindow& hold : montage.holds) meet(hold.begin, hold.end);
    for (const NotifyWindow& window : montage.windows) {
      if (window.name == sliding_window) meet(window.begin, window.end);
    }
    if (gap.end > time && gap.end - gap.begin >= shortest_flight) return gap;
    gap.begin = resumes;
  }
  return {Support::flight, montage.length, montage.length};
}

}  // namespace

Phase phase_at(const Montage& montage, float time) {
  Phase next{Support::contact, montage.length, montage.length};
  for (const NotifyWindow& window : montage.windows) {
    if (window.end <= time) continue;
    const Phase found = window.name == sliding_window    ? Phase{Support::skid, window.begin, window.end}
                        : window.name == airborne_window ? next_flight(montage, window, time)
                                                         : next;
    if (found.begin < next.begin) next = found;
  }
  return next.begin <= time ? next : Phase{Support::contact, time, next.begin};
}

}  // namespace traceur
