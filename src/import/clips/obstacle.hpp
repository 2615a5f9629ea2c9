// The obstacle that a captured move was made on, and when the body meets it.
#pragma once

#include "import/clips/bake.hpp"

namespace traceur::io {

/// A box across the capture's way, in metres from where that starts. A leap's is the gap, and has no height.
struct Prop {
  float height = 0;
  float near_edge = 0;
  float far_edge = 0;
};

/// Frames, in this order.
struct Passage {
  /// The last foot leaves the floor.
  std::size_t leaves = 0;
  /// The pelvis comes to the near edge, and is past the far one. On a top that it stays on, they are the same.
  std::size_t over = 0;
  std::size_t past = 0;
  std::size_t lands = 0;
};

/// From where the limbs bear, or else from what the body clears. Empty if it shows none.
std::optional<Prop> find_prop(Role role, const Capture& capture, std::span<const Plant> plants);
/// Empty if the body does not get there in time to land.
std::optional<Passage> find_passage(Role role, const Capture& capture, const Prop& prop);
/// Whether it ends standing on a top of that height.
bool ends_on(const Capture& capture, float height);
bool is_on_top(const Plant& plant, const Prop& prop);
/// A performer's hands may have been on bars of different heights. This puts them on the one top, and draws the body
/// up to where they reach it.
void bring_hands_to_top(const Prop& prop, Capture& capture, std::vector<Plant>& plants);
/// Goes on from a climb that stops short of the top with the slot's built-in one, from where that is most like it.
void finish_climb(const Slot& slot, const Prop& prop, Capture& capture, std::vector<Plant>& plants);

}  // namespace traceur::io
