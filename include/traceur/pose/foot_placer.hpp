// Foot IK alone, for a game that animates a skeleton of its own.
#pragma once

#include "traceur/collision/surroundings.hpp"
#include "traceur/pose/pose.hpp"

namespace traceur {

/// One leg of any skeleton, in world axes and in metres from the character's position. The joints' own axes may point
/// any way.
struct Leg {
  Transform hip;
  Transform knee;
  Transform ankle;
  /// The two ends of the sole.
  Vec3 heel{0.0F};
  Vec3 toe{0.0F};
};

/// Fits an animation that was made on a level floor to the real ground. It remembers one character's last frame, as
/// plain data, and serves one thread at a time.
class FootPlacer {
 public:
  /// Call on each frame, `seconds` after the last, with the left and the right leg as the animation has them over a
  /// floor at the height of `position`. They are changed in place; add the result's `pelvis_offset` to the rest of the
  /// body. `level` must have been made near `position`. Of `settings`, which must be valid, only the numbers are used.
  /// With `grounded` false, the fit fades away.
  FootIk place(const FootSettings& settings, Point position, bool grounded, float seconds, Surroundings& level,
               std::array<Leg, 2>& legs);

 private:
  struct Ground {
    /// Metres above `position_`.
    float height = 0;
    Vec3 normal = world_up;
  };

  std::optional<Point> position_;
  std::array<Ground, 2> grounds_;
  float weight_ = 0;
};

}  // namespace traceur
