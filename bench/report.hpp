// What the benchmark found, as a table, as JSON and as a plot.
#pragma once

#include "race.hpp"

namespace traceur::bench {

struct BenchReport {
  /// For a person.
  std::string level;
  /// What was asked for: triangles, characters, ticks and seed.
  std::vector<std::pair<std::string, std::uint64_t>> settings;
  std::vector<Lap> laps;
  /// For one character, by row.
  Figures bytes;
  /// By peer: what shows that it did the same work.
  std::vector<std::pair<std::string, std::string>> checks;
};

std::string bench_text(const BenchReport& report);
std::string bench_json(const BenchReport& report);
/// An SVG of the cost of a tick against the size of the crowd, from the rows whose names start with "city_".
std::string bench_plot(const BenchReport& report);

}  // namespace traceur::bench
