#include "movement/parkour/follower.hpp"

#include <algorithm>

#include "traceur/timeline/curves.hpp"
#include "traceur/timeline/root_motion.hpp"

namespace traceur {
namespace {

// In body radii. The path was clear when it was swept, so being further off it means that the level has changed.
constexpr float most_stray = 0.5F;

// The index of the waypoint that ends the leg holding `value`.
std::size_t leg_end(const Plan& plan, float Waypoint::*key, float value) {
  const Waypoint* after = std::upper_bound(plan.path.begin() + 1, plan.path.end() - 1, value,
                                           [key](float wanted, const Waypoint& point) { return wanted < point.*key; });
  return static_cast<std::size_t>(after - plan.path.begin());
}

Waypoint along_leg(const Plan& plan, std::size_t end, float Waypoint::*key, float value) {
  const Waypoint& from = plan.path[end - 1];
  const Waypoint& to = plan.path[end];
  if (value >= to.*key) return to;
  if (value <= from.*key) return from;
  const float share = (value - from.*key) / (to.*key - from.*key);
  return {from.time + (to.time - from.time) * share, from.montage_time + (to.montage_time - from.montage_time) * share,
          glm::mix(from.position, to.position, share), from.yaw + (to.yaw - from.yaw) * share};
}

}  // namespace

Waypoint at_time(const Plan& plan, float time) {
  return along_leg(plan, leg_end(plan, &Waypoint::time, time), &Waypoint::time, time);
}

Waypoint at_montage_time(const Plan& plan, float montage_time) {
  return along_leg(plan, leg_end(plan, &Waypoint::montage_time, montage_time), &Waypoint::montage_time, montage_time);
}

float lean_at(const Plan& plan, const Montage& montage, float montage_time) {
  if (plan.lean == 0) return 0;
  const auto last = std::ranges::find(montage.warps.rbegin(), montage.warps.rend(), start_target, &WarpWindow::target);
  if (last == montage.warps.rend() || montage_time >= last->end) return 0;
  const float below_edge = root_at(montage, last->end).position.y - root_at(montage, montage_time).position.y;
  const float arrives = montage.warps.front().end;
  return plan.lean * ease(montage_time / arrives * 1.5F - 0.5F) * ease(below_edge / (0.7F * montage.body_height));
}

FollowResult follow(const Plan& plan, const Montage& montage, const ControllerSettings& body, float seconds,
                    Surroundings& level, Progress& progress, Mover& mover, MotionState& state) {
  using Mode = Progress::Mode;
  using Status = FollowResult::Status;
  const Vec3 origin = level.to_local(plan.origin);
  const Vec3 start = mover.feet;
  const float duration = plan.path.back().time;
  const bool backward = progress.mode == Mode::retreating;
  const float wanted = progress.time + (backward ? -seconds : seconds);
  const float until = glm::clamp(wanted, 0.0F, duration);

  bool blocked = false;
  while (progress.time != until && !blocked) {
    std::size_t end = leg_end(plan, &Waypoint::time, progress.time);
    while (backward && end > 1 && progress.time <= plan.path[end - 1].time) --end;
    const Waypoint& from = plan.path[end - 1];
    const Waypoint& to = plan.path[end];
    const float time = backward ? std::max(from.time, until) : std::min(to.time, until);
    const Waypoint point = along_leg(plan, end, &Waypoint::time, time);
    const bool airborne = to.time > plan.run_up && airborne_at(montage, (from.montage_time + to.montage_time) / 2);
    const RootStep step{origin + point.position, point.yaw, point.montage_time, airborne,
                        crouches_at(plan, montage, point.montage_time)};
    // A shape that has no room between two waypoints waits for the next.
    take_step(montage, body, step, mover);
    const bool dropped = !airborne && !mover.footing && time > plan.run_up && time == to.time;
    blocked = shortfall(step, mover) > most_stray * body.radius || dropped;
    progress.time = time;
    progress.montage_time = point.montage_time;
    state.yaw = wrap_degrees(point.yaw);
  }
  state.velocity = (mover.feet - start) / seconds;

  FollowResult result;
  const bool at_an_end = progress.time == (backward ? 0.0F : duration);
  if (at_an_end && plan.grip && !blocked && progress.mode == Mode::following) {
    result.status = Status::hanging;
  } else if ((blocked || at_an_end || progress.mode != Mode::following) && unfold(body, mover, state)) {
    const bool arrived = at_an_end && !blocked && progress.mode == Mode::following;
    result = {arrived ? Status::arrived : Status::left, arrived ? wanted - duration : 0.0F};
    if (arrived) state.velocity = plan.exit_velocity;
    if (blocked || backward) state.velocity = Vec3(0.0F);
  } else if (blocked || at_an_end) {
    if (backward) result.status = Status::trapped;
    progress.mode = Mode::retreating;
  }
  if (mover.footing) state.velocity.y = 0;
  mover.store(state);
  return result;
}

}  // namespace traceur
