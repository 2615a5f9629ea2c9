// Finds where a player can go in a level, and what a designer should look at.
#pragma once

#include <functional>

#include "audit/report.hpp"
#include "traceur/io/scenario.hpp"

namespace traceur::audit {

/// Findings inside a volume of this type are left out.
inline constexpr Name no_audit_volume = "no_audit";

struct Request {
  /// At least one.
  std::vector<LevelStart> starts;
  Tuning tuning;
  /// The game's own. Their links count as ways, so a place that a zip line leaves is no trap.
  std::vector<MovementMode> modes;
  /// May be null. It changes no result.
  TaskRunner* tasks = nullptr;
  /// Called on the caller's thread. The total of a stage may grow as it goes.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> progress;
};

/// The errors do not name the level's file.
Result<Report> audit_level(const Level& level, const Request& request);

/// One character, "player", shows the finding.
Scenario scenario_of(const Finding& finding, const LevelFile& level, const Tuning& tuning);

}  // namespace traceur::audit
