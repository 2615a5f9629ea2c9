// Bakes what a scenario plays onto its characters' rigs, for a modelling tool or an engine. Any thread may call it. The
// work and the progress calls stay on that thread.
#pragma once

#include <functional>

#include "traceur/io/player.hpp"

namespace traceur {

/// What to bake.
struct ExportOptions {
  /// Of the file's keys.
  static constexpr std::size_t max_bytes = std::size_t{1} << 29U;

  /// Seconds of the scenario. The motion starts at time 0 whatever `from` is.
  double from = 0;
  std::optional<double> to;
  /// Empty for all of them.
  std::string character;
  /// May be empty. Called on each tick with the share that is done; false stops the work.
  std::function<bool(double)> progress;
};

/// The bytes of a GLB file, with each character's skeleton, skin, materials and images, and one animation that has a
/// key for each tick. A character with no rig is the mannequin.
Result<std::string> export_motion(Stage stage, const ExportOptions& options = {});

}  // namespace traceur
