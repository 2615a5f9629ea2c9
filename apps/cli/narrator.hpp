// Tells what the characters of a scenario do, in words.
#pragma once

#include <map>
#include <string>

#include "traceur/io/player.hpp"

namespace traceur::cli {

class Narrator {
 public:
  /// Counts the events of the tick that `player` has just stepped.
  void count(const ScenarioPlayer& player);
  /// The run so far: the moves, the refusals, and where the characters are.
  std::string summary(const ScenarioPlayer& player) const;
  std::uint64_t refusals() const { return refusals_; }

 private:
  std::map<MoveKind, std::uint64_t> moves_;
  std::uint64_t refusals_ = 0;
};

/// A line for each thing worth telling on the tick just stepped. Under a refusal, `every_reason` adds why each other
/// kind of move was refused.
std::string explain_tick(const ScenarioPlayer& player, bool every_reason);

}  // namespace traceur::cli
