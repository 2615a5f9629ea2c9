// A character between two ticks, for drawing. Metres and degrees. Any thread may call the free functions. An
// Interpolator serves one thread at a time, and take() counts as a use of the World.
#pragma once

#include <optional>

#include "traceur/world/world.hpp"

namespace traceur {

/// What a renderer and a camera need of a character. Plain data.
struct Appearance {
  Point position{0.0};
  float yaw = 0;
  WorldCapsule capsule;
  /// Metres, when it stands.
  float height = ControllerSettings{}.height;
  /// The move under way asks the camera to stay where it is.
  bool hold_camera = false;
  /// Empty unless it is posed.
  std::optional<Pose> pose;
};

/// A copy, which holds after the world has changed.
Appearance appearance_of(const CharacterView& character);

/// `blend` goes from 0, at `from`, to 1, at `to`, as for a Pose.
Appearance interpolate(const Appearance& from, const Appearance& to, float blend);

/// Remembers one character's last two ticks.
class Interpolator {
 public:
  /// Call after each step. Returns true if it has nothing to blend from: at first, after a teleport, and when the
  /// tick is not the next one, as after World::restore(). A removed character stays as it last was.
  bool take(const World& world, CharacterId id);
  /// `blend` is TickClock::blend().
  Appearance at(float blend) const { return interpolate(before_, now_, blend); }

 private:
  Appearance before_;
  Appearance now_;
  std::optional<std::uint64_t> tick_;
};

}  // namespace traceur
