// The trace: JSON Lines, one for each character on each tick. docs/reference/scenarios.md lists the keys. One thread
// uses a TraceWriter at a time.
#pragma once

#include <string>
#include <vector>

#include "traceur/io/output_file.hpp"
#include "traceur/io/player.hpp"

namespace traceur {

/// Streams a trace, so that a long one needs no more memory than a short one. A posed character's lines have its
/// joints.
class TraceWriter {
 public:
  static Result<TraceWriter> create(const std::filesystem::path& file, const Scenario& scenario);

  /// Adds the lines of the tick that `player` has just stepped.
  Result<> write_tick(const ScenarioPlayer& player);
  /// Gives the file its name. Without this call there is no file.
  Result<> finish();

 private:
  TraceWriter(OutputFile file, const Scenario& scenario);
  void add_line(const ScenarioPlayer& player, std::size_t character);

  OutputFile file_;
  /// For each character: its name as a JSON string, and the events of this tick as the inside of a JSON array.
  std::vector<std::string> names_;
  std::vector<std::string> events_;
  std::string pending_;
};

}  // namespace traceur
