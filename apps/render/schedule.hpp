// Which moments of a scenario are drawn, and how large.
#pragma once

#include "render/film.hpp"

namespace traceur::render {

/// A film's options, checked against its scenario and with nothing left to choose.
struct Schedule {
  FilmOptions options;
  /// An index into Scenario::characters.
  std::size_t subject = 0;
  /// Seconds, in order. The first and the last bound what is shown.
  std::vector<double> times;
  /// For an animation, in centiseconds: one for each time.
  std::vector<int> delays;
};

Result<Schedule> make_schedule(const Scenario& scenario, FilmOptions options);

/// The middle of each parkour move, up to `limit` of them.
std::vector<double> times_of_moves(std::span<const Mark> track, std::size_t limit);
/// `count` times that are about evenly spaced along the way, so that poses in one picture do not pile up.
std::vector<double> times_along(std::span<const Mark> track, std::size_t count);

}  // namespace traceur::render
