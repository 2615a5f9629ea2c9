// Along a path. Getting on and off is in path_ends.cpp.
#include "movement/path/spline_follower.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Metres a second at which one who has caught a ladder swings in to it.
constexpr float swing_in_speed = 3.5F;
// The body turns to the path's heading over this much of it to either side, which rounds a corner.
constexpr float turning_reach = 0.3F;
// How far the level may hold the body back, and push it aside, before the path counts as blocked.
constexpr float most_lag = 0.05F;
constexpr float most_offset = 0.16F;
// From the axis to the middle of what feels the way for the leading shoulder and elbow, and the radius of that.
constexpr float shoulder_reach = 0.33F;
constexpr float shoulder_radius = 0.07F;
// m/s²: on the feet or the rungs, and when the hands grip after a slide.
constexpr float acceleration = 10;
constexpr float grip_braking = 24;
// The cosines between the input and the path at which it starts to move, and has its full speed.
constexpr float least_alignment = 0.15F;
constexpr float full_alignment = 0.6F;

}  // namespace

SplineFollower::SplineFollower(const PlacedPath& path, const PathKind& kind, const ControllerSettings& body,
                               Surroundings& level, Mover& mover, PathRun& run)
    : path_(path),
      kind_(kind),
      body_(body),
      level_(level),
      mover_(mover),
      run_(run),
      size_(body.height / ControllerSettings{}.height),
      pace_(std::sqrt(size_)) {}

WarpTarget SplineFollower::place_at(float distance) const {
  const Point point = path_.at(distance);
  if (is_ladder()) {
    const Point beside_hips = path_.at(distance + body_.height / 2);
    return {
        path_target,
        Point(beside_hips.x, point.y, beside_hips.z) - Point(path_.facing * (ladder_standoff * size_ + run_.stand_off)),
        yaw_of(path_.facing)};
  }
  return {path_target, point, yaw_of(path_.heading_at(distance, turning_reach * size_)) - 90 * run_.side};
}

float SplineFollower::top_speed(const Input& input) const {
  const bool sprints = input.gait == Gait::sprint && body_.run_speed > 0;
  return kind_.speed * pace_ * (sprints ? body_.sprint_speed / body_.run_speed : 1.0F);
}

// From -1, for full speed toward the first point, to 1.
float SplineFollower::throttle(const Input& input) const {
  if (run_.leaving != 0) return run_.leaving;
  if (run_.yielding != 0) return run_.yielding;
  const Vec3 along = is_ladder() ? path_.facing : path_.heading_at(run_.distance, turning_reach * size_);
  const float alignment = glm::dot(unit_or(on_ground(input.move), Vec3(0.0F)), along);
  const float share = (std::abs(alignment) - least_alignment) / (full_alignment - least_alignment);
  return std::copysign(glm::clamp(share, 0.0F, 1.0F), alignment) * std::min(glm::length(input.move), 1.0F);
}

void SplineFollower::accelerate(float wanted, float rate, float seconds) {
  run_.speed = glm::clamp(wanted, run_.speed - rate * seconds, run_.speed + rate * seconds);
  if (run_.speed != 0) run_.way = std::copysign(1.0F, run_.speed);
}

void SplineFollower::turn_cycle(float cycle) {
  if (is_ladder()) cycle = path_.rung_at(run_.distance) / 2;
  run_.cycle = cycle - std::floor(cycle);
  run_.time = (run_.handedness() > 0 ? run_.cycle : 1 - run_.cycle) * run_.montage(kind_)->length;
}

// The capsule is only as wide as the body is thick, so a slim one goes ahead of it for the leading shoulder.
bool SplineFollower::has_shoulder_room(float distance, Mover moved) const {
  if (distance == run_.distance) return true;
  moved.feet += Vec3(path_.at(distance + run_.way * shoulder_reach * size_) - path_.at(distance));
  return moved.fits({world_up * (body_.height / 2), world_up * (0.8F * body_.height), shoulder_radius * size_});
}

// Returns false, and stays where it is, if the way is blocked or has no floor.
bool SplineFollower::go_to(float distance, float& yaw) {
  const Montage& montage = *run_.montage(kind_);
  const WarpTarget place = place_at(distance);
  RootStep step{level_.to_local(place.position), place.yaw, run_.time, is_ladder()};
  if (is_ladder()) {
    const Vec3 aside = flat(step.goal - mover_.feet);
    step.goal += at_most(aside, swing_in_speed * pace_ * seconds_) - aside;
    const float most_turn = body_.turn_rate * seconds_;
    if (const float turn = wrap_degrees(place.yaw - yaw); std::abs(turn) > most_turn)
      step.yaw = yaw + std::copysign(most_turn, turn);
  }
  Mover moved = mover_;
  take_step(montage, body_, step, moved);

  const Vec3 onward = run_.way * direction_at(distance);
  const float offset_before = glm::length(flat(level_.to_local(place_at(run_.distance).position) - mover_.feet));
  const bool blocked = glm::dot(step.goal - moved.feet, onward) > most_lag * size_ ||
                       glm::length(flat(step.goal - moved.feet)) > std::max(most_offset * size_, offset_before) ||
                       !(is_ladder() || (moved.footing && has_shoulder_room(distance, moved)));
  if (blocked) {
    run_.speed = 0;
    turn_cycle(run_.cycle);
    return false;
  }
  // The cycle turns by the ground that the body really covers, so that its feet keep their places.
  const float stride = glm::length(root_at(montage, montage.length).position) * body_.height / montage.body_height;
  const float covered = distance == run_.distance ? 0.0F : glm::length(flat(moved.feet - mover_.feet));
  mover_ = moved;
  run_.distance = distance;
  turn_cycle(is_ladder() ? 0.0F : run_.cycle + run_.handedness() * covered / stride);
  yaw = step.yaw;
  return true;
}

// This and climb() return false when the character wants to move and cannot.
bool SplineFollower::sidle(const Input& input, float seconds, float& yaw) {
  const float push = throttle(input);
  accelerate(push * top_speed(input), acceleration, seconds);
  const float margin = std::min(path_margin * size_, path_.length() / 2);
  const float wanted = run_.distance + run_.speed * seconds;
  const float distance =
      glm::clamp(wanted, std::min(margin, run_.distance), std::max(path_.length() - margin, run_.distance));
  if (distance == wanted) return go_to(distance, yaw);
  const bool pushes_on = push * run_.way > 0;
  if (pushes_on && exit(yaw)) return true;
  run_.speed = 0;
  return go_to(distance, yaw) && !pushes_on;
}

// Sets the speed and the phase, and returns the distance along the ladder at the end of the tick.
float SplineFollower::climbing_goal(const Input& input, float seconds) {
  const float push = throttle(input);
  const float fastest = top_speed(input);
  const bool slides = input.crouch && kind_.slide && run_.leaving == 0 && run_.yielding == 0;
  const bool skids = run_.phase == PathRun::Phase::sliding && run_.speed < -fastest;
  run_.phase = slides || skids ? PathRun::Phase::sliding : PathRun::Phase::following;
  if (slides) {
    accelerate(-kind_.slide_speed * pace_, body_.gravity, seconds);
  } else if (skids) {
    accelerate(0, grip_braking, seconds);
  } else if (push != 0) {
    accelerate(push * fastest, 1.5F * acceleration, seconds);
  } else {
    // It rests only with all four limbs on rungs, so it goes on to the next one.
    constexpr float on_rung = 0.002F;
    const float rung = path_.rung(run_.way * std::ceil(run_.way * path_.rung_at(run_.distance) - on_rung));
    const float gap = std::abs(rung - run_.distance);
    const float speed =
        std::min({std::abs(run_.speed) + acceleration * seconds, fastest, std::sqrt(2 * acceleration * gap)});
    run_.speed = speed * seconds < gap ? run_.way * speed : 0.0F;
    if (run_.speed == 0) return rung;
  }
  return run_.distance + run_.speed * seconds;
}

bool SplineFollower::climb(const Input& input, float seconds, float& yaw) {
  const float wanted = climbing_goal(input, seconds);
  float distance = std::min(wanted, std::max(highest(), run_.distance));
  if (wanted > distance) {
    if (throttle(input) > 0 && exit(yaw)) return true;
    run_.speed = 0;
  } else if (wanted < run_.distance) {
    // It is the floor that ends the way down, wherever the ladder's own foot is.
    Mover landed = mover_;
    if (landed.settle(run_.distance - wanted + skin) && landed.footing->normal.y > 0.7F &&
        run_.distance < deepest_ladder_foot + most_lag) {
      run_.distance -= mover_.feet.y - landed.feet.y;
      mover_ = landed;
      if (exit(yaw)) return true;
      run_.speed = 0;
      return false;
    }
    const float last_rung = path_.rung(path_.lowest_rung());
    if (wanted < last_rung && !Mover(mover_).settle(run_.distance + highest_ladder_foot + skin)) {
      distance = std::min(last_rung, run_.distance);
      run_.speed = 0;
    }
  }
  return go_to(distance, yaw) && distance == wanted;
}

SplineFollower::Status SplineFollower::follow(const Input& input, float seconds, float& yaw) {
  if (is_ladder() ? climb(input, seconds, yaw) : sidle(input, seconds, yaw)) {
    return run_.phase == PathRun::Phase::exiting ? get_on_or_off(seconds, yaw) : Status::under_way;
  }
  if (!is_ladder() && !mover_.settle(body_.step_height)) return Status::stopped;
  if (run_.leaving != run_.way) return Status::under_way;
  if (run_.turned_back) return Status::trapped;
  run_.leaving = -run_.leaving;
  run_.turned_back = true;
  return Status::under_way;
}

SplineFollower::Status SplineFollower::advance(const Input& input, float seconds, MotionState& motion) {
  seconds_ = seconds;
  const Vec3 start = mover_.feet;
  float yaw = motion.yaw;
  const bool at_an_end = run_.phase == PathRun::Phase::entering || run_.phase == PathRun::Phase::exiting;
  const Status status = at_an_end ? get_on_or_off(seconds, yaw) : follow(input, seconds, yaw);
  motion.yaw = wrap_degrees(yaw);
  motion.velocity = (mover_.feet - start) / seconds;
  if (mover_.footing) motion.velocity.y = 0;
  mover_.store(motion);
  return status;
}

}  // namespace traceur
