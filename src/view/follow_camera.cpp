#include "traceur/view/follow_camera.hpp"

#include <algorithm>

namespace traceur {
namespace {

// The share of the way that a sphere can go. It stops a little short, so that the next sweep starts in the open.
float free_share(Surroundings& level, Point from, Point to, float radius) {
  constexpr float margin = 0.005F;
  const Vec3 way(to - from);
  const std::optional<Hit> hit = level.sweep(sphere(level.to_local(from), radius), way);
  return hit ? std::max(hit->fraction - margin / std::max(glm::length(way), margin), 0.0F) : 1.0F;
}

Point part_way(Point from, Point to, float share) { return glm::mix(from, to, static_cast<double>(share)); }

}  // namespace

// Exact for a goal that stays put, so a long frame cannot make it overshoot.
void FollowCamera::Follower::approach(Point goal, Point lag, double seconds) {
  const Point rate = 2.0 / glm::max(lag, 1e-4);
  const Point error = place - goal;
  const Point drift = (velocity + rate * error) * seconds;
  const Point decay = glm::exp(-rate * seconds);
  place = goal + (error + drift) * decay;
  velocity = (velocity - rate * drift) * decay;
}

FollowCamera::FollowCamera(const CameraSettings& settings)
    : settings_(settings), pitch_(settings.pitch), distance_(settings.distance) {}

void FollowCamera::orbit(float yaw, float pitch) {
  if (holding_ || !is_finite(Vec2(yaw, pitch))) return;
  yaw_ = wrap_degrees(yaw_ + yaw);
  pitch_ = glm::clamp(pitch_ + pitch, settings_.min_pitch, settings_.max_pitch);
}

void FollowCamera::zoom(float factor) {
  if (factor > 0) distance_ = glm::clamp(distance_ * factor, settings_.min_distance, settings_.max_distance);
}

void FollowCamera::cut(std::optional<float> yaw) {
  fresh_ = true;
  holding_ = false;
  yaw_ = yaw.value_or(yaw_);
}

Vec2 FollowCamera::to_world(Vec2 stick) const {
  const Vec3 move = from_frame(direction_of_yaw(yaw_), {-stick.x, 0.0F, stick.y});
  return {move.x, move.z};
}

Viewpoint FollowCamera::update(const Scene& scene, const Appearance& subject, float seconds) {
  if (!(seconds > 0 && std::isfinite(seconds))) seconds = 0;
  const float size = subject.height / ControllerSettings{}.height;
  // The capsule's middle is always in the open, and in a move it keeps with the body, which the root does not.
  const Point middle = 0.5 * (subject.capsule.a + subject.capsule.b);
  const Point goal = middle + Point(world_up * (settings_.lift * size));
  const float radius = std::min(settings_.radius * size, 0.95F * subject.capsule.radius);
  if (fresh_) {
    focus_ = {goal};
    slack_ = {};
    reach_ = 1;
  }
  cache_.clear();  // the scene may be another by now
  Surroundings level(scene, settings_.filter, middle, cache_, cache_);
  focus_.approach(goal, {settings_.lag, settings_.height_lag, settings_.lag}, seconds);
  view_.target = part_way(middle, focus_.place, free_share(level, middle, focus_.place, radius));

  const Vec3 ahead = direction_of_yaw(yaw_) * cos_degrees(pitch_) - world_up * sin_degrees(pitch_);
  const Point wanted = view_.target - Point(ahead * (distance_ * size));
  held_for_ = subject.hold_camera ? held_for_ + seconds : 0;
  holding_ = subject.hold_camera && !fresh_ && held_for_ <= settings_.longest_hold &&
             !level.deepest(sphere(level.to_local(view_.eye), 0.5F * radius));
  if (holding_) {
    slack_ = {view_.eye - wanted};
    reach_ = 1;
  } else {
    slack_.approach(Point(0.0), Point(settings_.return_lag), seconds);
    view_.eye = swing(level, wanted + slack_.place, radius, seconds);
  }
  fresh_ = false;
  return view_;
}

// The eye either sees the target, or has come through the open from where it was. Both keep it out of walls.
Point FollowCamera::swing(Surroundings& level, Point wanted, float radius, float seconds) {
  const float free = free_share(level, view_.target, wanted, radius);
  if (free >= reach_) {
    hidden_for_ = 0;
    reach_ = glm::mix(free, reach_, std::exp(-seconds / std::max(settings_.return_lag, 1e-4F)));
    return part_way(view_.target, wanted, reach_);
  }
  hidden_for_ += seconds;
  const Point behind = part_way(view_.target, wanted, reach_);
  const bool can_wait = !fresh_ && hidden_for_ < settings_.patience &&
                        free_share(level, view_.eye, behind, radius) == 1 &&
                        !level.deepest(sphere(level.to_local(behind), 0.9F * radius));
  if (can_wait) return behind;
  reach_ = free;
  return part_way(view_.target, wanted, reach_);
}

}  // namespace traceur
