// What Traceur makes of a level, a rig, clips or an animation set, for a person to read: `traceur inspect` prints it.
// Any thread may call it.
#pragma once

#include <string>
#include <vector>

#include "traceur/io/level.hpp"

namespace traceur {

/// A part of the report is made if the file seems of that kind, or if one of its options is given.
struct InspectOptions {
  /// The file, and how to read it as a level.
  LevelFile level;
  bool as_level = false;
  /// A rig map to see the rig through.
  std::filesystem::path rig_map;
  /// Starting files to write. One that exists is refused.
  std::filesystem::path write_rig_map;
  std::filesystem::path write_animations;
};

/// Its text may hold any bytes of the file's.
struct Inspection {
  struct Row {
    /// Empty to continue the row above.
    std::string label;
    std::string value;
  };
  struct Part {
    std::string heading;
    std::vector<Row> rows;
  };

  std::vector<Part> parts;
  std::vector<std::string> warnings;
  /// The first failure. The other parts are still made.
  Result<> outcome;
};

Inspection inspect(const InspectOptions& options);

}  // namespace traceur
