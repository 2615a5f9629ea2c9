// All the settings of one character. Metres, seconds and degrees. These are plain values, and any thread may call the
// functions.
#pragma once

#include <memory>
#include <vector>

#include "traceur/core/inline_list.hpp"
#include "traceur/motion/controller.hpp"
#include "traceur/movement/mode_settings.hpp"
#include "traceur/movement/ragdoll.hpp"
#include "traceur/traversal/move_table.hpp"
#include "traceur/traversal/path.hpp"

namespace traceur {

/// Foot IK. Lengths are for a body 1.8 m tall, and grow with the character. The table below says what each does.
struct FootSettings {
  float cast_above = 0.5F;
  float cast_below = 1.0F;
  float sole_offset = 0;
  float smoothing = 14.0F;
  float ankle_limit = 30.0F;
  float left_weight = 1;
  float right_weight = 1;
  bool at_rest_only = false;
  bool off_while_armed = false;
  StateNames off_in;

  friend bool operator==(const FootSettings&, const FootSettings&) = default;
};

inline SettingsTable<FootSettings> table_of(const FootSettings&) {
  using S = FootSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"cast_above", &S::cast_above, 0.05F, 1, "m", "Where a foot's sphere cast starts. Too low misses the next stair."},
    {"cast_below", &S::cast_below, 0.05F, 3, "m", "Where it ends. Too little leaves a foot hanging on the way down."},
    {"sole_offset", &S::sole_offset, -0.1F, 0.2F, "m", "For thick shoes, or a floor drawn above its collision."},
    {"smoothing", &S::smoothing, 1, 100, "per second", "Of the body's height. Low floats; high shows every stair."},
    {"ankle_limit", &S::ankle_limit, 0, 60, "degrees", "On a steeper slope the foot stands on its toes or its edge."},
    {"left_weight", &S::left_weight, 0, 1, "", "From the clip to the ground. A foot counts as planted only at 1."},
    {"right_weight", &S::right_weight, 0, 1, "", "Likewise."}};
  static constexpr Setting<S, bool> switches[]{
    {"at_rest_only", &S::at_rest_only, 0, 1, "", "Leaves the feet to the clips while the character moves."},
    {"off_while_armed", &S::off_while_armed, 0, 1, "", "Leaves them to the clips while it holds a weapon."}};
  static constexpr Setting<S, StateNames> lists[]{
    {"off_in", &S::off_in, 0, 0, "", "Leaves them to the clips in these states."}};
  // clang-format on
  return {"feet", numbers, {}, switches, lists};
}
/// The numbers of that table.
inline std::span<const Setting<FootSettings>> foot_settings() { return table_of(FootSettings{}).numbers; }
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
  RagdollSettings ragdoll;
  WallRunSettings wall_run;
  SlopeSlideSettings slope_slide;
  BalanceSettings balance;
  SwimSettings swim;
};

/// Calls `visit(settings)` with each struct of a Tuning that has a table_of(). A new one goes last.
template <typename AnyTuning, typename Visit>
void for_each_settings(AnyTuning& tuning, const Visit& visit) {
  visit(tuning.controller);
  visit(tuning.feet);
  visit(tuning.ragdoll);
  visit(tuning.wall_run);
  visit(tuning.slope_slide);
  visit(tuning.balance);
  visit(tuning.swim);
}

/// Of all those structs. The message starts with the key at fault.
Result<> validate_settings(const Tuning& tuning);

}  // namespace traceur
