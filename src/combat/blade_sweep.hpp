// What a blade passes through on one tick.
#pragma once

#include <optional>

#include "traceur/collision/long_ray.hpp"
#include "traceur/combat/weapon.hpp"
#include "traceur/core/inline_list.hpp"

namespace traceur {

/// The one who swings, at one moment.
struct SwingPlace {
  /// Seconds of the attack's montage.
  float time = 0;
  Point feet{0.0};
  float yaw = 0;
};

class BladeSweep {
 public:
  /// Over the part of `window` that lies between `from` and `to`. `body` is the swinger's capsule, from its feet, and
  /// `size` its height over the montage's.
  BladeSweep(const Attack& attack, const NotifyWindow& window, const SwingPlace& from, const SwingPlace& to,
             const Capsule& body, float size, float radius, float dip);

  /// Metres from the feet of `to`, on the map, beyond which it touches nothing.
  float reach() const { return reach_; }
  /// Where it first touches `target` with nothing of the level between there, the hilt and the swinger.
  std::optional<Point> touch(const WorldCapsule& target, const Scene& scene, Filter filter) const;
  /// Where it first meets the level.
  std::optional<RayHit> impact(const Scene& scene, Filter filter) const;

 private:
  /// Measured from `origin_`.
  struct Place {
    /// On the swinger's axis, as near to the hilt as that comes.
    Vec3 trunk{0.0F};
    Capsule blade;
  };

  Point origin_;
  float reach_ = 0;
  InlineList<Place, 33> places_;
};

}  // namespace traceur
