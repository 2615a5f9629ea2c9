// All the settings of one character. Metres, seconds and degrees. These are plain values, and any thread may call the
// functions.
#pragma once

#include <memory>
#include <vector>

#include "traceur/core/inline_list.hpp"
#include "traceur/motion/controller.hpp"
#include "traceur/traversal/move_table.hpp"
#include "traceur/traversal/path.hpp"

namespace traceur {

/// How the feet meet the ground. Lengths are for a body 1.8 m tall, and grow with the character.
struct FootSettings {
  /// Metres above the floor from which each foot's sphere cast starts. Too little misses the next stair.
  float cast_above = 0.5F;
  /// Metres below the floor at which it ends. Too little leaves a foot hanging on the way down stairs.
  float cast_below = 1.0F;
  /// Metres between the sole and the ground, for thick shoes or a floor that is drawn above its collision.
  float sole_offset = 0;
  /// Per second: how fast the body's height settles. Low floats; high shows every stair.
  float smoothing = 14.0F;
  /// Degrees that an ankle gives to a slope. Past that, the foot stands on its toes or on its edge.
  float ankle_limit = 30.0F;
  /// From 0, as the clip has it, to 1, on the ground. A foot counts as planted only at 1.
  float left_weight = 1;
  float right_weight = 1;
  /// Leaves the feet to the clips while the character moves.
  bool at_rest_only = false;
  /// Leaves them to the clips while it holds a weapon.
  bool off_while_armed = false;
  /// Leaves them to the clips in the states of these names.
  InlineList<Name, 16> off_in;

  friend bool operator==(const FootSettings&, const FootSettings&) = default;
};

/// The numbers of FootSettings, with their limits.
std::span<const Setting<FootSettings>> foot_settings();
/// The message starts with the key at fault.
Result<> validate(const FootSettings& settings);

/// What a character is able to do. It can be replaced between ticks.
struct Tuning {
  ControllerSettings controller;
  /// Null for default_move_table(), scaled to the character's height.
  std::shared_ptr<const MoveTable> moves;
  /// Only a pose reads these.
  FootSettings feet;
  /// Its own versions of the world's kinds of path: each serves in place of the one with its name and style. May be
  /// null.
  std::shared_ptr<const std::vector<PathKind>> path_kinds;
};

}  // namespace traceur
