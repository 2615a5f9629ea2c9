// Running the benchmark's rows side by side.
#pragma once

#include <functional>

#include "bench.hpp"

namespace traceur::bench {

/// One row of the report.
struct Lap {
  std::string name;
  std::size_t characters = 0;
  /// For one character, on each measured tick.
  std::vector<double> microseconds;
  /// Of a crowd: the metres that one character covered along the ground, and how many fell off the level.
  std::optional<double> metres;
  std::optional<double> put_back;
  std::optional<double> moves;
  std::vector<std::pair<std::string, Figures>> details;
};

class Race {
 public:
  /// Each character runs, and takes a new heading every one to three seconds. The headings depend on the seed alone, so
  /// every crowd gets the same input.
  void enter(std::string name, std::unique_ptr<Crowd> crowd, const BenchSetup& setup);
  /// `job` does one tick's work for all the characters.
  void enter(std::string name, std::size_t characters, std::function<void(std::size_t tick)> job);

  /// Measures `ticks` after a warm-up. The rows take turns, so that whatever else the machine does slows them alike.
  std::vector<Lap> run(std::size_t ticks);

 private:
  struct Entrant {
    Lap lap;
    /// Plays a tick, and returns its seconds.
    std::function<double(std::size_t tick, bool measured, Lap& lap)> play;
    std::shared_ptr<Crowd> crowd;
  };

  std::vector<Entrant> entrants_;
};

/// Bytes that the program has allocated and not freed, where the C library can tell.
std::optional<double> heap_bytes();

}  // namespace traceur::bench
