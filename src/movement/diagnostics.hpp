// What goes wrong in a tick that no Result or event tells of, on its way to the host's Logger. None of it changes a
// result, and none of it allocates.
#pragma once

#include <array>
#include <cstdint>

#include "traceur/core/enum.hpp"
#include "traceur/core/host.hpp"
#include "traceur/core/math.hpp"

namespace traceur {

class MovementSystem;

enum class Diagnostic : std::uint8_t {
  misplaced,
  escaped,
  trapped,
  fell_out,
  too_many_volumes,
  arrow_dropped,
  dense_level,
  body_jumped,
  bad_motion,
  missing_clip,
};

/// Counts each kind, and keeps the case of the character with the lowest index, so that threads change nothing.
struct Diagnostics {
  struct Tally {
    std::uint64_t count = 0;
    std::uint32_t character = 0;
    Point place{0.0};

    void add(const Tally& more) {
      if (more.count == 0) return;
      const std::uint64_t total = count + more.count;
      if (count == 0 || more.character < character) *this = more;
      count = total;
    }
  };
  static constexpr std::size_t kinds = enum_count<Diagnostic>;

  void note(Diagnostic diagnostic, std::uint32_t character = 0, Point place = Point(0.0)) {
    tallies[static_cast<std::size_t>(diagnostic)].add({1, character, place});
  }

  std::array<Tally, kinds> tallies;
};

class DiagnosticLog {
 public:
  /// At the end of a step, for a world with a logger. A kind that it has told of lately is held back, and counted.
  void report(MovementSystem& movement, Logger& logger);

 private:
  Diagnostics untold_;
  /// Ticks for which each kind is still held back.
  std::array<std::uint32_t, Diagnostics::kinds> quiet_for_{};
};

}  // namespace traceur
