#include "traceur/view/follow_camera.hpp"

#include <algorithm>

#include "core/ranges.hpp"

namespace traceur {
namespace {

// Degrees. Straight up or down, the picture would have no up.
constexpr float steepest_pitch = 89;

// The share of the way that a sphere can go. It stops a little short, so that the next sweep starts in the open.
float free_share(Surroundings& level, Point from, Point to, float radius) {
  constexpr float margin = 0.005F;
  const Vec3 way(to - from);
  const std::optional<Hit> hit = level.sweep(sphere(level.to_local(from), radius), way);
  return hit ? std::max(hit->fraction - margin / std::max(glm::length(way), margin), 0.0F) : 1.0F;
}

Point part_way(Point from, Point to, float share) { return glm::mix(from, to, static_cast<double>(share)); }

// The capsule's middle is always in the open, and in a move it keeps with the body, which the root does not.
Point middle_of(const Appearance& subject) { return 0.5 * (subject.capsule.a + subject.capsule.b); }
float size_of(const Appearance& subject) { return subject.height / ControllerSettings{}.height; }

}  // namespace

Result<> validate(const CameraSettings& settings) {
  using S = CameraSettings;
  const Setting<S> limits[]{{"min_distance", &S::min_distance, 0.01F, 100, "m"},
                            {"max_distance", &S::max_distance, settings.min_distance, 100, "m"},
                            {"distance", &S::distance, settings.min_distance, settings.max_distance, "m"},
                            {"min_pitch", &S::min_pitch, -steepest_pitch, steepest_pitch, "degrees"},
                            {"max_pitch", &S::max_pitch, settings.min_pitch, steepest_pitch, "degrees"},
                            {"pitch", &S::pitch, settings.min_pitch, settings.max_pitch, "degrees"},
                            {"lift", &S::lift, -10, 10, "m"},
                            {"radius", &S::radius, 0.01F, 10, "m"},
                            {"lag", &S::lag, 0, 10, "s"},
                            {"height_lag", &S::height_lag, 0, 10, "s"},
                            {"return_lag", &S::return_lag, 0, 10, "s"},
                            {"patience", &S::patience, 0, 10, "s"},
                            {"longest_hold", &S::longest_hold, 0, 3600, "s"},
                            {"shoulder", &S::shoulder, -10, 10, "m"},
                            {"eye_depth", &S::eye_depth, 0, 1, "m"}};
  return check_ranges(settings, std::span<const Setting<S>>(limits));
}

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

void FollowCamera::configure(const CameraSettings& settings) {
  if (settings.first_person != settings_.first_person) cut();
  settings_ = settings;
  limit_pitch();
  zoom(1);
}

void FollowCamera::limit_pitch() {
  pitch_ = settings_.first_person ? glm::clamp(pitch_, -steepest_pitch, steepest_pitch)
                                  : glm::clamp(pitch_, settings_.min_pitch, settings_.max_pitch);
}

Vec3 FollowCamera::ahead() const {
  return direction_of_yaw(yaw_) * cos_degrees(pitch_) - world_up * sin_degrees(pitch_);
}

void FollowCamera::orbit(float yaw, float pitch) {
  if (holding_ || !is_finite(Vec2(yaw, pitch))) return;
  yaw_ = wrap_degrees(yaw_ + yaw);
  pitch_ += pitch;
  limit_pitch();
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
  if (!(seconds > 0 && is_finite(seconds))) seconds = 0;
  const float radius = std::min(settings_.radius * size_of(subject), 0.95F * subject.capsule.radius);
  cache_.clear();  // the scene may be another by now
  Surroundings level(scene, settings_.filter, middle_of(subject), cache_, cache_);
  if (settings_.first_person) {
    look_from_head(level, subject, radius, seconds);
  } else {
    look_from_behind(level, subject, radius, seconds);
  }
  fresh_ = false;
  return view_;
}

void FollowCamera::look_from_head(Surroundings& level, const Appearance& subject, float radius, float seconds) {
  // Metres by which the eye may trail the head in height: enough to smooth a stair, and too little to notice in a fall.
  const double most_trail = 0.25 * size_of(subject);
  const WorldCapsule& capsule = subject.capsule;
  const Point head = (capsule.a.y > capsule.b.y ? capsule.a : capsule.b) +
                     Point(world_up * (capsule.radius - settings_.eye_depth * size_of(subject)));
  if (fresh_) focus_ = {head};
  focus_.approach(head, Point(settings_.height_lag), seconds);
  focus_.place = {head.x, glm::clamp(focus_.place.y, head.y - most_trail, head.y + most_trail), head.z};
  const Point middle = middle_of(subject);
  view_.eye = part_way(middle, focus_.place, free_share(level, middle, focus_.place, radius));
  view_.target = view_.eye + Point(ahead());
}

void FollowCamera::look_from_behind(Surroundings& level, const Appearance& subject, float radius, float seconds) {
  const float size = size_of(subject);
  const Point middle = middle_of(subject);
  const Point goal = middle + Point(world_up * (settings_.lift * size));
  if (fresh_) {
    focus_ = {goal};
    slack_ = {};
    reach_ = 1;
    shoulder_ = settings_.shoulder;
  }
  focus_.approach(goal, {settings_.lag, settings_.height_lag, settings_.lag}, seconds);
  view_.target = part_way(middle, focus_.place, free_share(level, middle, focus_.place, radius));
  shoulder_ = glm::mix(settings_.shoulder, shoulder_, std::exp(-seconds / std::max(settings_.lag, 1e-4F)));
  if (shoulder_ != 0) {
    const Point beside = view_.target + Point(from_frame(direction_of_yaw(yaw_), {-shoulder_ * size, 0.0F, 0.0F}));
    view_.target = part_way(view_.target, beside, free_share(level, view_.target, beside, radius));
  }

  const Point wanted = view_.target - Point(ahead() * (distance_ * size));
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
