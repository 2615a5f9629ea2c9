// One foot on the ground: locked to a footprint, or on its way to the next.
#pragma once

#include "animation/ik/footprint.hpp"
#include "animation/runtime/locomotion.hpp"

namespace traceur {

/// What a foot is told on each tick, in pose space.
struct FootContext {
  const PoseFrame& frame;
  const FootCue& cue;
  bool stepping;
  bool restarted;
  bool braking;
  /// Unit and level: away from the other leg.
  Vec3 outward;
  /// Where its hip will be, before the pelvis drops.
  Vec3 hip;
  /// The yaw of the pelvis.
  float hips_yaw;
  /// The ground's gradient, as the last steps found it.
  Vec3 slope;
  /// The length of its leg when all but straight.
  float reach;
};

class Foot {
 public:
  /// Puts it straight onto the ground where the clips have it.
  void place(const FootContext& context);
  /// Takes it over from a pose that something else made. It stays planted if it `bears` weight and has a footprint.
  void take_over(const FootContext& context, const Transform& ankle, bool bears);
  /// Keeps it where it is in the world, after the character has `moved`.
  void stay_behind(Vec3 moved);
  /// Takes it along with a body, as pose space moves `from` one origin `to` another.
  void carry(const Shift& shift, Point from, Point to);
  /// Advances by a tick. `other` is the other foot.
  void advance(const FootContext& context, const Foot& other);

  /// Ends a stance that the leg can no longer keep.
  void break_away(const FootContext& context);

  Transform ankle(const PoseFrame& frame) const;
  /// Degrees that the toes bend up, to stay on the ground.
  float toe_bend(const PoseFrame& frame) const;
  float yaw() const { return pose_.yaw; }

  bool planted() const { return mode_ == Mode::planted; }
  /// It came down on this tick.
  bool landed() const { return planted() && planted_for_ == 0; }
  /// Where it stands, or where it is going.
  const Footprint& print() const { return print_; }
  /// Whether print() comes from the level. One that is far ahead is a guess.
  bool aimed() const { return aimed_; }
  Vec3 place() const { return pose_.place; }
  /// It is swinging over level ground, with nothing in its way.
  bool is_in_the_open() const { return way_is_open_ && normal_.y > 0.9999F && print_.normal.y > 0.9999F; }
  /// The last place that it stood on.
  Vec3 last_place() const { return last_place_; }
  /// The height of the ground that it stands on, rising evenly from one footprint to the next.
  float floor() const { return floor_; }
  /// From 0 to 1 over a swing, and 1 while planted.
  float progress() const { return planted() ? 1.0F : progress_; }
  float time_to_land() const { return planted() ? 0.0F : time_left_; }

 private:
  enum class Mode : std::uint8_t {
    planted,
    striding,  ///< Carried by the clips' swing, and landing when they do.
    stepping,  ///< Going straight to its place, in a time of its own.
  };

  void stand(const FootContext& context, const Foot& other);
  bool is_carried_into_level(const FootContext& context);
  bool pivot(const FootContext& context);
  void roll(const FootContext& context, bool pivoted);
  void lift(const FootContext& context, Mode mode, float seconds);
  void swing(const FootContext& context, const Foot& other);
  FootPose choose_landing(const FootContext& context, const Foot& other) const;
  void aim(const FootContext& context, const FootPose& wanted);
  void look_ahead(const FootContext& context, Vec3 goal);
  void travel(const FootContext& context, const FootPose& wanted, float share, float early_share);
  void clear_ground(const FootContext& context);
  bool hold_back(const FootContext& context, const FootPose& from);
  void plant();
  float height() const { return lift_ + arc_ + clearance_; }

  Mode mode_ = Mode::planted;
  /// `place` is on the ground, or on a line between two footprints. The three heights below are added to it.
  FootPose pose_;
  Vec3 normal_ = world_up;
  /// The clips' own lift; an arc that makes up for too little of that; and what it takes to pass over the level.
  float lift_ = 0;
  float arc_ = 0;
  float clearance_ = 0;
  float arc_height_ = 0;
  Footprint print_;
  bool aimed_ = false;
  /// Its ground has moved it since the last tick.
  bool carried_ = false;
  /// Nothing lies between it and where it is going, so its swing need not feel its way.
  bool way_is_open_ = false;
  /// What print_ was found for, and where the character then was.
  FootPose asked_;
  Vec3 asked_from_{0.0F};
  Vec3 last_place_{0.0F};
  FootPose last_cue_;
  float floor_ = 0;
  float progress_ = 0;
  float time_left_ = 0;
  float planted_for_ = 0;
};

}  // namespace traceur
