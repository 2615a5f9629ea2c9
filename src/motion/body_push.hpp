// Carries a character, and takes it out of the way of the bodies that have moved.
#pragma once

#include "motion/body_motion.hpp"
#include "traceur/motion/mover.hpp"

namespace traceur {

/// A body that has closed on a character.
struct Pin {
  BodyId body;
  /// Feet that are clear of this body, on the side that the character came from. It may be freed only to that side.
  Point refuge{0.0};
};
using Pins = InlineList<Pin, 4>;

/// Made for one character on one tick.
///
/// Seen from a body that moves, it is the character that has moved: from where the body would have carried it, to where
/// it is. That way is swept against the one body, so no wall is too thin or too fast.
class BodyPush {
 public:
  /// Finds the bodies that can reach `mover`, as it is carried by up to `carry`. `pins` are those of the last tick.
  BodyPush(Surroundings& level, Mover& mover, const BodyMotions& bodies, Filter filter, Vec3 carry, const Pins& pins);

  /// Moves by `displacement`, against all that is at rest. Returns whether it got there.
  bool carry(Vec3 displacement);
  /// Gives way to each body in turn. Returns those for which there was no room.
  Pins give_way();
  /// Whether it is anywhere but where it was carried.
  bool pushed() const { return pushed_; }

 private:
  /// More moving bodies than this within reach of one character are taken as they stand, without their motion.
  static constexpr std::size_t most_bodies = 16;

  std::optional<Vec3> way_clear_of(std::size_t index);
  void push(Vec3 way);
  void settle_with(std::size_t index) { unsettled_[index] = {}; }
  std::span<const BodyId> unsettled() const { return {unsettled_.begin(), unsettled_.end()}; }

  Surroundings& level_;
  Mover& mover_;
  /// The bodies that the character may be in, or on the wrong side of. One that it is clear of is blanked, and is then
  /// as solid as the rest of the level.
  InlineList<BodyId, most_bodies> unsettled_;
  InlineList<Vec3, most_bodies> refuges_;
  /// Metres that it may still be pushed on this tick.
  float allowance_ = 0;
  bool pushed_ = false;
};

}  // namespace traceur
