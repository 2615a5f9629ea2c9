// What Traceur makes of the clips of a file, for a person to read.
#pragma once

#include "import/clips/clip_file.hpp"
#include "traceur/io/animations.hpp"

namespace traceur::io {

struct ClipReport {
  std::string name;
  /// Its length and root motion; then its contacts; and in a long take, what happens when.
  std::vector<std::string> lines;
  std::vector<std::string> warnings;
};

/// Lengths and speeds are for a body 1.8 m tall. Throws BadInput.
std::vector<ClipReport> describe_clips(const ClipFile& file);
/// One for each clip of a set, with all that was found or given.
std::vector<ClipReport> describe_set(const Animations& set);
/// An animation set to be saved as `set_file`: the clips whose names say what they are for, and that bake.
std::string starting_set(const ClipFile& file, const std::filesystem::path& set_file);

}  // namespace traceur::io
