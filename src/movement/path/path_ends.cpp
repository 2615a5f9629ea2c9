// Getting onto a path and off it. Each entry and exit is swept before it begins.
#include <algorithm>
#include <array>

#include "movement/path/spline_follower.hpp"

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Where an entry may start: how far short of the end, how far past it, and how far to the side.
struct Doorstep {
  float before;
  float after;
  float aside;
  /// The cosine of the widest angle between the input and the way in.
  float heading;
};
constexpr Doorstep level_doorstep{0.7F, 0.5F, 0.5F, 0.64F};
constexpr Doorstep foot_doorstep{1.0F, -0.1F, 0.4F, 0.77F};
constexpr Doorstep head_doorstep{0.85F, 0.1F, 0.4F, 0.77F};
// Metres a second across a ladder's face at which a character is only passing it.
constexpr float passing_speed = 2.6F;
// The length of Input::move that counts as a wish to go somewhere.
constexpr float least_push = 0.1F;
// How far the floor at a ladder's head may be above the last rung, and below it; and how far in it is looked for.
constexpr float highest_top = 0.4F;
constexpr float lowest_top = 1.2F;
constexpr float top_inset = 0.5F;
// How far modelled rungs may stand off their wall; and the ball that feels for them, which passes between two stiles.
constexpr float furthest_rungs = 0.45F;
constexpr float rung_feeler = 0.05F;
// How far below the top the feet are when the hands have run out of rungs.
constexpr float below_top = 1.2F;
// How far an exit goes: past the end of a level path, and back from a ladder's foot.
constexpr float exit_reach = 0.6F;
constexpr float step_back = 0.2F;
// How far an entry or an exit may be pushed from its line before it counts as blocked.
constexpr float most_off_line = 0.16F;
// Seconds of montage in one step, at most, so that a curve is followed at any tick rate.
constexpr float longest_step = 1.0F / 50;

}  // namespace

std::optional<float> approach_to(const PlacedPath& path, PathStyle style, bool at_start, const ControllerSettings& body,
                                 const MotionState& motion, const Input& input) {
  const float size = body.height / ControllerSettings{}.height;
  const bool ladder = style == PathStyle::ladder;
  const float end = at_start ? 0.0F : path.length();
  const Vec3 inward = (ladder ? path.facing : path.heading_at(end, path_margin)) * (at_start ? 1.0F : -1.0F);
  const Doorstep& doorstep = !ladder ? level_doorstep : at_start ? foot_doorstep : head_doorstep;
  const Vec3 move = on_ground(input.move);
  if (!motion.grounded || glm::length(move) < least_push ||
      glm::dot(move, inward) < doorstep.heading * glm::length(move))
    return {};

  const Vec3 place = into_frame(inward, Vec3(motion.position - path.at(end)));
  const float lowest = !ladder ? 0.5F * size : at_start ? highest_ladder_foot : lowest_top;
  const float highest = !ladder ? 0.5F * size : at_start ? deepest_ladder_foot : highest_top;
  if (place.y < -lowest || place.y > highest || place.z < -doorstep.before * size || place.z > doorstep.after * size ||
      std::abs(place.x) > doorstep.aside * size) {
    return {};
  }
  if (ladder && std::abs(into_frame(inward, motion.velocity).x) > passing_speed * std::sqrt(size)) return {};
  return glm::length(flat(place));
}

std::optional<float> approach_to_rungs(const PlacedPath& ladder, const ControllerSettings& body,
                                       const MotionState& motion, const Input& input) {
  const float size = body.height / ControllerSettings{}.height;
  const Vec3 move = on_ground(input.move);
  const auto height = static_cast<float>(motion.position.y - ladder.at(0).y);
  if ((!motion.grounded && !input.traverse) || glm::length(move) < least_push ||
      glm::dot(move, ladder.facing) < foot_doorstep.heading * glm::length(move) ||
      height < (motion.grounded ? deepest_ladder_foot : 0.0F) || height > ladder.length() - below_top * size)
    return {};
  const Vec3 place = into_frame(ladder.facing, Vec3(motion.position - ladder.at(height + body.height / 2)));
  const bool is_in_reach = place.z > -0.8F * size && place.z < 0 && std::abs(place.x) < foot_doorstep.aside * size;
  return is_in_reach ? std::optional(glm::length(flat(place))) : std::nullopt;
}

// The back goes to the side on which the walls of the first few metres are nearer.
float SplineFollower::find_side() const {
  constexpr int samples = 16;
  const float reach = 0.8F * size_;
  const float stretch = std::min(path_.length(), 5 * size_);
  float nearer_on_left = 0;
  for (int i = 0; i < samples; ++i) {
    const float inside = stretch * (static_cast<float>(i) + 0.5F) / samples;
    const float distance = run_.way > 0 ? inside : path_.length() - inside;
    const Vec3 hips = level_.to_local(path_.at(distance)) + world_up * size_;
    const Vec3 left = glm::cross(world_up, path_.heading_at(distance, path_margin));
    for (const float side : {1.0F, -1.0F}) {
      const std::optional<Hit> wall = level_.ray(hips, left * (side * reach));
      if (wall) nearer_on_left += side * (1 - wall->fraction);
    }
  }
  // In the middle of a gap, rounding must not choose.
  constexpr float tie = 0.05F;
  return nearer_on_left > -tie ? 1.0F : -1.0F;
}

std::optional<float> SplineFollower::find_top() const {
  const Vec3 head = level_.to_local(path_.at(path_.length()));
  const Vec3 above = head + world_up * (highest_top + 0.01F);
  const Vec3 inward = path_.facing * (top_inset * size_);
  if (level_.ray(above - inward, 2.0F * inward)) return {};
  const std::optional<Hit> floor = level_.ray(above + inward, -world_up * (highest_top + lowest_top));
  if (!floor || !mover_.walkable(floor->normal)) return {};
  const float edge = floor->point.y + glm::dot(floor->normal, inward) / floor->normal.y;
  return path_.length() + edge - head.y;
}

// Of the rungs about `distance` metres along a ladder. A wall that is only rough gives none.
float SplineFollower::find_stand_off(float distance) const {
  const float reach = furthest_rungs * size_;
  const float middle = glm::clamp(distance + body_.height / 2, 0.4F, path_.length() - 0.4F);
  const Vec3 out = -path_.facing * (reach + rung_feeler);
  const Capsule feeler{level_.to_local(path_.at(middle - 0.25F)) + out, level_.to_local(path_.at(middle + 0.25F)) + out,
                       rung_feeler};
  const std::optional<Hit> rung = level_.sweep(feeler, path_.facing * reach);
  const float stand_off = rung && rung->fraction > 0 ? reach * (1 - rung->fraction) : 0.0F;
  return stand_off > rung_feeler / 2 ? stand_off : 0.0F;
}

// Metres along a ladder to the highest rung that the cycle stands on.
float SplineFollower::highest() const {
  const float distance = run_.top.value_or(path_.length()) - below_top * size_;
  return std::max(path_.rung(std::round(path_.rung_at(distance))), 0.0F);
}

WarpTarget SplineFollower::top_edge() const {
  return {top_target, path_.at(*run_.top) + Point(world_up * skin), yaw_of(path_.facing)};
}

std::optional<Refusal> SplineFollower::take_hold(const MotionState& motion) {
  run_.top = find_top();
  run_.distance = static_cast<float>(motion.position.y - path_.at(0).y);
  run_.stand_off = find_stand_off(run_.distance);
  run_.origin = feet();
  run_.speed = glm::clamp(motion.velocity.y, -kind_.slide_speed * pace_, kind_.speed * pace_);
  run_.phase = kind_.slide && run_.speed < -kind_.speed * pace_ ? PathRun::Phase::sliding : PathRun::Phase::following;
  turn_cycle(0);
  const WarpTarget place = place_at(run_.distance);
  const RootStep step{level_.to_local(place.position), place.yaw, run_.time, true};
  Mover trial = mover_;
  take_step(*run_.montage(kind_), body_, step, trial);
  if (shortfall(step, trial) <= most_off_line * size_) return std::nullopt;
  return Refusal{{},
                 Check::path,
                 glm::distance(trial.feet, mover_.feet),
                 glm::distance(step.goal, mover_.feet),
                 level_.to_world(trial.feet)};
}

std::optional<Refusal> SplineFollower::enter(bool at_start, const MotionState& motion) {
  run_.way = run_.way_in = at_start ? 1.0F : -1.0F;
  const float length = path_.length();
  const float end = at_start ? 0.0F : length;
  const Vec3 from_end(motion.position - path_.at(end));
  InlineList<WarpTarget, 2> targets;
  if (is_ladder()) {
    run_.top = find_top();
    if (!at_start && !run_.top) return Refusal{{}, Check::landing_floor, unlimited, lowest_top, path_.at(end)};
    run_.distance = at_start ? from_end.y : highest();
    run_.stand_off = find_stand_off(run_.distance);
    if (!at_start) targets.push_back(top_edge());
  } else {
    run_.side = find_side();
    const float inside = run_.way * glm::dot(from_end, path_.heading_at(end, path_margin));
    run_.distance = end + run_.way * std::min(std::max(path_margin * size_, inside + 0.5F * size_), length / 2);
  }
  targets.push_back(place_at(run_.distance));
  run_.speed = run_.way * kind_.speed * pace_;
  return begin(run_, {targets.begin(), targets.end()}, motion.yaw, glm::length(motion.velocity));
}

bool SplineFollower::exit(float yaw) {
  InlineList<WarpTarget, 2> targets;
  if (!is_ladder()) {
    const float beyond = (run_.way > 0 ? path_.length() : 0.0F) + run_.way * exit_reach * size_;
    targets.push_back({path_target, path_.at(beyond), yaw_of(path_.heading_at(beyond, 0.1F) * run_.way)});
  } else if (run_.way < 0) {
    targets.push_back({path_target, feet() - Point(path_.facing * (step_back * size_)), yaw});
  } else {
    run_.top = find_top();
    if (!run_.top) return false;
    targets.push_back(top_edge());
    targets.push_back({path_target, top_edge().position + Point(path_.facing * (top_inset * size_)), yaw});
  }
  PathRun next = run_;
  next.phase = PathRun::Phase::exiting;
  if (!begin(next, {targets.begin(), targets.end()}, yaw, std::abs(run_.speed))) return true;
  if (!is_ladder() || run_.way > 0) return false;
  // With a wall or a drop behind it, it gets off where it stands.
  targets[0].position = feet();
  return !begin(next, {targets.begin(), targets.end()}, yaw, 0);
}

// Makes `next` the run if its montage gets through, and for an exit, ends standing on a floor. Otherwise says why not.
std::optional<Refusal> SplineFollower::begin(PathRun next, std::span<const WarpTarget> targets, float yaw,
                                             float speed) {
  const Montage& montage = *next.montage(kind_);
  const float scale = body_.height / montage.body_height;
  const float end = end_time(montage, 0);
  next.time = next.turned = 0;
  next.origin = feet();
  next.root = {montage, {0, next.origin, yaw, Vec3(scale), scale}, targets};
  Mover trial = mover_;
  const bool exiting = next.phase == PathRun::Phase::exiting;
  MotionState unused;
  if (!play(next, 0, end, trial) || (exiting && !(unfold(body_, trial, unused) && trial.footing))) {
    const float clear = glm::distance(trial.feet, mover_.feet);
    const Point stopped = level_.to_world(trial.feet);
    return Refusal{{}, Check::path, clear, clear + glm::length(Vec3(targets.back().position - stopped)), stopped};
  }

  // The root starts at the body's own speed, and joins a level path at the path's.
  const auto rate_for = [&](float wanted, float time) {
    const float moved =
        glm::distance(next.root.at(montage, time).position, next.root.at(montage, time + longest_step).position);
    return glm::clamp(wanted * longest_step / std::max(moved, 1e-4F), 0.6F / pace_, 1.6F / pace_);
  };
  next.first_rate = rate_for(speed, 0);
  next.last_rate = exiting || is_ladder() ? 1 / pace_ : rate_for(std::abs(next.speed), end - longest_step);
  run_ = next;
  return std::nullopt;
}

// Returns false if the way is blocked, or has no floor where it needs one.
bool SplineFollower::play(const PathRun& run, float from, float until, Mover& mover) const {
  const Montage& montage = *run.montage(kind_);
  const int steps = 1 + static_cast<int>((until - from) / longest_step);
  const float each = (until - from) / static_cast<float>(steps);
  for (int i = 1; i <= steps; ++i) {
    const float time = from + each * static_cast<float>(i);
    const RootPose pose = run.root.at(montage, time);
    const RootStep step{level_.to_local(run.origin) + from_frame(direction_of_yaw(run.turned), pose.position),
                        pose.yaw + run.turned, time, airborne_at(montage, time - each / 2)};
    take_step(montage, body_, step, mover);
    if (shortfall(step, mover) > most_off_line * size_ || !(step.airborne || mover.footing)) return false;
  }
  return true;
}

SplineFollower::Status SplineFollower::get_on_or_off(float seconds, float& yaw) {
  const Montage& montage = *run_.montage(kind_);
  const float end = end_time(montage, 0);
  const float rate = glm::mix(run_.first_rate, run_.last_rate, run_.time / end);
  const float until = std::min(run_.time + seconds * rate, end);
  const float spare = seconds - (until - run_.time) / rate;
  const Mover before = mover_;
  const bool clear = play(run_, run_.time, until, mover_);
  run_.time = until;
  yaw = run_.root.at(montage, until).yaw + run_.turned;
  if (!clear) {
    if (before.footing && !mover_.footing) mover_ = before;
    run_.phase = PathRun::Phase::following;
    run_.speed = 0;
    run_.distance += glm::dot(Vec3(feet() - place_at(run_.distance).position), direction_at(run_.distance));
    turn_cycle(run_.cycle);
    return Status::stopped;
  }
  if (until < end) return Status::under_way;
  if (run_.phase == PathRun::Phase::exiting) {
    // What is left of the tick goes at the same speed, so that the controller takes over without a hitch.
    if (spare < 0.9F * seconds) mover_.walk(flat(mover_.feet - before.feet) * (spare / (seconds - spare)));
    return Status::arrived;
  }
  run_.phase = PathRun::Phase::following;
  turn_cycle(0);
  go_to(run_.distance + run_.speed * spare, yaw);
  return Status::under_way;
}

}  // namespace traceur
