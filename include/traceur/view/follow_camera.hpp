// A third-person or first-person camera. It runs at the frame rate, and the simulation never reads it. Metres, seconds
// and degrees. One thread uses a camera at a time, while its scene is not being changed.
#pragma once

#include "traceur/view/interpolation.hpp"

namespace traceur {

/// Lengths are for a character 1.8 m tall, and grow with it.
struct CameraSettings {
  /// Metres from the eye to what it looks at: at first, and the limits of zoom.
  float distance = 4.6F;
  float min_distance = 1.2F;
  float max_distance = 30.0F;
  /// Degrees that it looks down: at first, and the limits of orbit, which must stay short of 90.
  float pitch = 16.0F;
  float min_pitch = -35.0F;
  float max_pitch = 80.0F;
  /// Metres above the middle of the capsule that it looks at.
  float lift = 0.4F;
  /// Metres kept between the eye and the level. Less than reaches the corners of the near plane shows through walls.
  float radius = 0.2F;
  /// Seconds by which it trails the character along the ground. Much more loses a sprinter round a corner.
  float lag = 0.1F;
  /// The same, up and down. Less shows every stair.
  float height_lag = 0.28F;
  /// The same for backing out when a wall lets it, and for catching up after a hold.
  float return_lag = 0.35F;
  /// Seconds for which something may hide the character before the eye jumps in front of it. 0 jumps at every post.
  float patience = 0.45F;
  /// Seconds after which it lets go, even if the move still asks it to hold.
  float longest_hold = 4.0F;
  /// The bodies that it keeps out of.
  Filter filter;
  /// Metres to the right of the character that it looks past; negative for the left. It gives way to a wall.
  float shoulder = 0;
  /// The eye is in the head. It then looks up and down as far as it can, and ignores holds, zoom and `shoulder`.
  bool first_person = false;
  /// Metres from the top of the capsule down to that eye.
  float eye_depth = 0.12F;
};

/// The message starts with the key at fault.
Result<> validate(const CameraSettings& settings);

/// Where to put the game's camera.
struct Viewpoint {
  Point eye{0.0};
  /// The middle of the picture. Up is world_up.
  Point target{0.0};
};

/// Follows one character, and keeps out of the level.
class FollowCamera {
 public:
  /// `settings` must be valid, here and in configure().
  explicit FollowCamera(const CameraSettings& settings = {});

  const CameraSettings& settings() const { return settings_; }
  /// It keeps its orbit and its zoom, within the new limits. It eases to a new shoulder, and cuts to the other view.
  void configure(const CameraSettings& settings);

  /// Degrees: to the left, and further down. Both are ignored during a hold.
  void orbit(float yaw, float pitch);
  /// Multiplies the distance.
  void zoom(float factor);
  /// Makes the next update() start afresh, with no travel and no hold: for a teleport.
  void cut(std::optional<float> yaw = {});

  /// Call once for each frame, with the seconds since the last.
  Viewpoint update(const Scene& scene, const Appearance& subject, float seconds);

  /// Degrees: the way that it looks.
  float yaw() const { return yaw_; }
  /// Degrees that it looks down.
  float pitch() const { return pitch_; }
  /// It is staying where it is for a move, and only turns to keep the character in view.
  bool holding() const { return holding_; }
  /// Input::move for a stick whose x points to the right of the picture, and whose y points into it.
  Vec2 to_world(Vec2 stick) const;

 private:
  /// Follows a goal like a critically damped spring.
  struct Follower {
    Point place{0.0};
    Point velocity{0.0};
    void approach(Point goal, Point lag, double seconds);
  };

  void limit_pitch();
  Vec3 ahead() const;
  void look_from_head(Surroundings& level, const Appearance& subject, float radius, float seconds);
  void look_from_behind(Surroundings& level, const Appearance& subject, float radius, float seconds);
  Point swing(Surroundings& level, Point wanted, float radius, float seconds);

  CameraSettings settings_;
  TriangleCache cache_{TriangleCache::overflow_capacity};
  float yaw_ = 0;
  float pitch_;
  float distance_;
  bool fresh_ = true;
  bool holding_ = false;
  /// Seconds for which the present move has asked for a hold, and for which the character has been hidden.
  float held_for_ = 0;
  float hidden_for_ = 0;
  /// The share of the way from the target to the wanted eye that is in use.
  float reach_ = 1;
  /// CameraSettings::shoulder, eased.
  float shoulder_ = 0;
  Follower focus_;
  /// How far a hold has left the eye from where it would be.
  Follower slack_;
  Viewpoint view_;
};

}  // namespace traceur
