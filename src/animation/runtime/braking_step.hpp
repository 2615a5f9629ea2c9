// The steps of a stop, a cut and a pivot. A runner that changes its mind throws a foot out ahead, and leans on it.
#pragma once

#include "animation/runtime/stride.hpp"

namespace traceur {

/// Plain data.
class BrakingStep {
 public:
  /// Advances by a tick, and returns whether it has the feet. `acceleration` is the capsule's, in m/s².
  bool advance(const PoseFrame& frame, Vec3 acceleration, const Terrain& terrain);
  /// Replaces the landings of a `stride` that is not stepping.
  void cue(const PoseFrame& frame, Stride& stride) const;
  /// Keeps the centre of mass on its way while the trunk leans about it. It fades once the step is over.
  void carry_weight(const PoseFrame& frame, LocalPose& pose);
  void carry(const Shift& shift);

  bool active() const { return time_ < length_; }
  /// The side that it brakes on.
  std::size_t foot() const { return foot_; }

 private:
  void begin(const PoseFrame& frame, Vec3 way, float braking, const Terrain& terrain);
  /// Metres that the centre of mass has gone along `way_` by then.
  float carried_by(float time) const;

  std::size_t foot_ = 0;
  /// Seconds: since it began, when the capsule stops or turns, when the braking foot and the other come down, and of
  /// the whole.
  float time_ = 0;
  float stops_ = 0;
  float lands_ = 0;
  float other_lands_ = 0;
  float length_ = 0;
  /// The centre of mass keeps its `speed_` for `coasts_` seconds, and stops after `carried_` metres.
  float speed_ = 0;
  float coasts_ = 0;
  float carried_ = 0;
  /// Metres from the hips at which the foot lands, and how far the ground rises in each of those.
  float reach_ = 0;
  float rise_ = 0;
  /// Level and unit: the way that it is braking against.
  Vec3 way_{0.0F};
  /// In pose space.
  Vec3 place_{0.0F};
  float yaw_ = 0;
  Vec3 other_place_{0.0F};
  /// A step that the other foot makes before the braking one is down; with no time for none.
  float first_lands_ = 0;
  Vec3 first_place_{0.0F};
  /// Where the centre of mass was on the floor as it began and before the last foot IK, and what is added to the
  /// pelvis.
  Vec3 first_centre_{0.0F};
  Vec3 asked_centre_{0.0F};
  Vec3 shift_{0.0F};
};

}  // namespace traceur
