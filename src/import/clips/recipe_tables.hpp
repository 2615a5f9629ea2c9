// The keys of an animation set's entry that say how to bake its clip.
#pragma once

#include "formats/toml_value.hpp"
#include "import/clips/bake.hpp"

namespace traceur::io {

/// The stretch of a clip that an entry plays. A user's times are the clip's own, as an editor shows them.
struct Excerpt {
  /// Seconds. `to` is the earlier if it plays backward.
  float from = 0;
  float to = 0;
  /// Of the capture.
  float length = 0;

  /// Seconds of the capture.
  float read_time(const Value& value) const;
};

/// Those that a slot has a use for.
Words recipe_keys(const Slot& slot);
/// Throws BadInput.
Recipe read_recipe(const Value& entry, const Slot& slot, const Excerpt& excerpt);

}  // namespace traceur::io
