// An actor among bodies that move: carried, pushed and crushed by them, and making moves over them.
#include <algorithm>
#include <utility>

#include "collision/body_selection.hpp"
#include "world/actor.hpp"
#include "world/posing.hpp"

namespace traceur {
namespace {

// The share of a move's greatest height, or of a leap's time, past which its path goes wholly with the obstacle.
constexpr float rigid_above = 0.8F;
// Metres. A move that rises less keeps to the floor.
constexpr float least_rise = 0.1F;
// In body radii. A move that is pushed further off its path in one tick would be seen to snap back.
constexpr float most_nudge = 0.25F;

// The body in whose frame a move is made.
BodyId body_of(const Plan& plan, const Obstacle& obstacle) {
  if (plan.grip) return plan.grip->source.body;
  return obstacle.top ? obstacle.top->source.body : obstacle.source.body;
}

// The first of `pins` that is too heavy to be pushed off again.
BodyId crusher(const Pins& pins, const BodyMotions& bodies, const ControllerSettings& body) {
  for (const Pin& pin : pins) {
    const BodyMotion* motion = bodies.find(pin.body);
    if (motion == nullptr || motion->body.mass <= 0 || motion->body.mass > body.push_mass) return pin.body;
  }
  return {};
}

// Metres of fall that end at `speed`.
float fall_for(float speed, const ControllerSettings& body) { return speed * speed / (2 * body.gravity); }

// Keeps a plan in its obstacle's frame. The floor does not rise and fall with the obstacle, so the path is stretched
// between the two. A leap is stretched in every direction, from the floor to the far side.
class PlanCarrier {
 public:
  PlanCarrier(Plan& plan, const Shift& obstacle, const Shift& floor) : plan_(plan), obstacle_(obstacle) {
    Point travel = floor.travel_of(plan.origin);
    if (plan.kind == MoveKind::leap) {
      const Point end = plan.origin + Point(plan.path.back().position);
      start_ = floor.upright(plan.origin, travel);
      stretch_ = Vec3(obstacle.travel_of(end) - start_.travel_of(end));
      return;
    }
    const Point with_obstacle = obstacle.travel_of(plan.origin);
    start_ = obstacle.upright(plan.origin, {with_obstacle.x, travel.y, with_obstacle.z});
    stretch_.y = static_cast<float>(with_obstacle.y - travel.y);
    for (const Waypoint& point : plan.path) peak_ = std::max(peak_, point.position.y);
  }

  /// For a character at `feet`, `time` seconds along the path.
  Shift shift_at(Point feet, float time) const {
    return start_.upright(feet, start_.travel_of(feet) + Point(stretch_at(at_time(plan_, time))));
  }

  void carry(float montage_time, BodyId obstacle, const BodyMotions& bodies) {
    plan_.origin = start_(plan_.origin);
    plan_.exit_velocity = start_.rotated(plan_.exit_velocity);
    for (Waypoint& point : plan_.path) {
      point.position = start_.rotated(point.position) + stretch_at(point);
      point.yaw += start_.yaw;
    }
    for (WarpTarget& target : plan_.targets) {
      target.position = obstacle_(target.position);
      target.yaw += obstacle_.yaw;
    }
    for (Hold& hold : plan_.holds) {
      // A place on the floor keeps up with the path until the foot is on it.
      const bool own = hold.source.body == obstacle || montage_time >= hold.begin;
      const Shift& shift = own ? bodies.shift_of(hold.source.body) : start_;
      hold.point = shift(hold.point);
      hold.normal = shift.rotated(hold.normal);
      hold.forward = shift.turned(hold.forward);
    }
    if (!plan_.grip) return;
    plan_.grip->edge = obstacle_(plan_.grip->edge);
    plan_.grip->normal = obstacle_.turned(plan_.grip->normal);
  }

 private:
  Vec3 stretch_at(const Waypoint& point) const {
    if (plan_.kind == MoveKind::leap) {
      const float flight = rigid_above * (plan_.path.back().time - plan_.run_up);
      return stretch_ * glm::clamp((point.time - plan_.run_up) / flight, 0.0F, 1.0F);
    }
    return stretch_ * (peak_ < least_rise ? 0.0F : glm::clamp(point.position.y / (rigid_above * peak_), 0.0F, 1.0F));
  }

  Plan& plan_;
  const Shift& obstacle_;
  Shift start_;
  Vec3 stretch_{0.0F};
  float peak_ = 0;
};

void carry(const Shift& shift, Obstacle& obstacle) {
  obstacle.foot = shift(obstacle.foot);
  obstacle.normal = shift.turned(obstacle.normal);
  if (!obstacle.top) return;
  obstacle.top->near_edge = shift(obstacle.top->near_edge);
  obstacle.top->far_edge = shift(obstacle.top->far_edge);
}

}  // namespace

Vec3 Actor::velocity_of(BodyId body, Point place) const {
  return Vec3(simulation_.state.bodies.shift_of(body).travel_of(place)) / simulation_.tick_seconds;
}

void Actor::ride() {
  Riding& riding = state_.riding;
  const std::uint64_t placed_in = std::exchange(riding.placed_in, 0);
  const bool just_placed =
      placed_in != 0 && placed_in == BodyMotions::stamp_of(*simulation_.scene, motion_.position, body().height);
  if (state_.driver == Driver::game || state_.lost) return;
  const bool was_pinned = !riding.pins.empty();
  const bool was_crushed = static_cast<bool>(crusher(riding.pins, simulation_.state.bodies, body()));
  if (state_.driver != Driver::move) {
    riding.floor = motion_.ground.source.body;
    riding.base = motion_.grounded ? riding.floor : BodyId{};
    if (motion_.grounded) motion_.carried = velocity_of(riding.base, motion_.position);
    if (state_.driver == Driver::path) motion_.carried = Vec3(0.0F);
  }
  if (just_placed && !simulation_.state.bodies.all().empty()) return;

  const Shift shift = state_.driver == Driver::move ? carry_move() : own_shift();
  PoseInstance* pose_instance = pose_instance_of(simulation_, character_);
  if (pose_instance != nullptr) {
    // In a run-up the feet are still on the floor, whatever the obstacle does.
    const bool running_up = state_.driver == Driver::move && state_.progress.time <= state_.plan.run_up;
    pose_instance->poser.carry(running_up ? own_shift() : shift, simulation_.state.bodies);
  }
  give_way_to_bodies(shift);
  if (riding.pins.empty()) {
    if (was_pinned) cancel();
    return;
  }
  motion_.velocity = motion_.carried = Vec3(0.0F);
  motion_.peak = motion_.position.y;
  const BodyId crushing = crusher(riding.pins, simulation_.state.bodies, body());
  if (crushing && !was_crushed) raise(EventKind::crushed).body = crushing;
}

// That of the ground; or in the air, that of the ground as it was when the character left it.
Shift Actor::own_shift() const {
  if (state_.driver == Driver::path) return {};
  if (!motion_.grounded) return {motion_.position, Point(motion_.carried * simulation_.tick_seconds)};
  return simulation_.state.bodies.shift_of(motion_.ground.source.body);
}

Shift Actor::carry_move() {
  const BodyMotions& bodies = simulation_.state.bodies;
  Riding& riding = state_.riding;
  // A roll has no obstacle, and is made in the frame of the floor that it has landed on.
  if (!state_.obstacle && motion_.grounded) riding.floor = motion_.ground.source.body;
  riding.base = state_.obstacle ? body_of(state_.plan, *state_.obstacle) : riding.floor;
  // In a hang, and in the move that leaves it, there is no floor.
  if (state_.plan.grip) riding.floor = riding.base;
  motion_.carried = velocity_of(riding.base, motion_.position);
  const Shift& frame = bodies.shift_of(riding.base);
  const Shift& floor = bodies.shift_of(riding.floor);
  if (!frame.any() && !floor.any()) return {};

  const Point origin = state_.plan.origin;
  PlanCarrier carrier(state_.plan, frame, floor);
  const Shift shift = carrier.shift_at(motion_.position, state_.progress.time);
  carrier.carry(state_.progress.montage_time, riding.base, bodies);
  if (state_.obstacle) carry(frame, *state_.obstacle);
  if (PoseInstance* pose_instance = pose_instance_of(simulation_, character_))
    pose_instance->poser.carry_plan(origin, state_.plan.origin);
  return shift;
}

void Actor::give_way_to_bodies(const Shift& shift) {
  Surroundings level = surroundings_at(motion_.position);
  const Point start = motion_.position;
  // It is the centre of the capsule's lower end that keeps its distance from a floor that tilts.
  const Vec3 travel(shift.travel_of(start + Point(world_up * (skin + state_.shape.radius))));
  motion_.ground.point = own_shift()(motion_.ground.point);
  motion_.ground.normal = glm::normalize(shift.rotated(motion_.ground.normal));
  motion_.yaw = wrap_degrees(motion_.yaw + shift.yaw);
  motion_.velocity = shift.turned(motion_.velocity);
  motion_.peak += travel.y;
  if (state_.driver == Driver::montage) state_.run.turned += shift.yaw;

  Mover mover(body(), level, motion_, state_.shape);
  BodyPush shove(level, mover, simulation_.state.bodies, state_.filter, travel, state_.riding.pins);
  if (!shove.carry(travel) && !motion_.grounded && state_.driver == Driver::controller) {
    // It has met something in the air, and from here on the controller deals with its whole speed.
    motion_.velocity += std::exchange(motion_.carried, Vec3(0.0F));
    motion_.peak = start.y + fall_for(std::min(motion_.velocity.y, 0.0F), body());
  }
  state_.riding.pins = shove.give_way();
  if (travel == Vec3(0.0F) && !shove.pushed()) return;
  const bool tilted = std::abs(shift.rotation.x) + std::abs(shift.rotation.z) > 0;
  if ((shove.pushed() || tilted) && mover.footing && state_.riding.pins.empty()) mover.settle(body().step_height);
  mover.store(motion_);
  const bool knocked_off = glm::distance(motion_.position, start + Point(travel)) > most_nudge * body().radius;
  if (knocked_off && (state_.driver == Driver::move || state_.driver == Driver::path) && state_.riding.pins.empty())
    cancel();
}

void Actor::change_base() {
  if (!motion_.grounded || state_.driver == Driver::move) return;
  const BodyId ground = motion_.ground.source.body;
  if (ground == state_.riding.base && !state_.report.landed) return;
  state_.riding.base = ground;
  const Vec3 carried = velocity_of(ground, motion_.position);
  const Vec3 surplus = std::exchange(motion_.carried, carried) - carried;
  if (surplus == Vec3(0.0F)) return;
  motion_.velocity += flat(surplus);
  if (!state_.report.landed || surplus.y == 0) return;
  // What hurts is the speed against the ground, and not the way down.
  state_.report.impact_speed = std::max(state_.report.impact_speed - surplus.y, 0.0F);
  state_.report.fall_height = fall_for(state_.report.impact_speed, body());
}

void Actor::refuse_fast_obstacle(Decision& decision) const {
  if (!decision.plan || !decision.obstacle || simulation_.state.bodies.all().empty()) return;
  const Obstacle& obstacle = *decision.obstacle;
  const Point place = obstacle.top ? obstacle.top->near_edge : obstacle.foot;
  const Vec3 own = motion_.grounded ? velocity_of(motion_.ground.source.body, place) : motion_.carried;
  const float speed = glm::distance(velocity_of(body_of(*decision.plan, obstacle), place), own);
  const float limit = character_.tuning.moves->max_obstacle_speed;
  // Metres a second, so that a body that goes at just the limit is taken on every tick.
  constexpr float slack = 0.005F;
  if (speed <= limit + slack) return;
  decision.refusals.clear();
  decision.refusals.push_back({decision.plan->kind, Check::obstacle_speed, speed, limit, place});
  decision.plan.reset();
}

void Actor::end_move_without_obstacle(bool ids_hold) {
  // A leap touches nothing until it lands, and then finds out for itself.
  if (state_.driver != Driver::move || !state_.obstacle || state_.plan.kind == MoveKind::leap) return;
  const Obstacle& obstacle = *state_.obstacle;
  Surroundings level = surroundings_at(motion_.position);
  if (state_.plan.grip && !level.deepest(sphere(level.to_local(state_.plan.grip->edge), body().radius)))
    return cancel();
  if (!ids_hold) return;
  const std::array bodies{body_of(state_.plan, obstacle)};
  const Vec3 foot = level.to_local(obstacle.foot);
  const Vec3 head = obstacle.top ? level.to_local(obstacle.top->near_edge) : foot + world_up * body().height;
  const BodySelection alone(level, BodySelection::Mode::only, bodies);
  if (!level.deepest({foot, head, body().height / 2})) cancel();
}

void Actor::step_aside(Vec3 way) {
  Surroundings level = surroundings_at(motion_.position);
  Mover mover(body(), level, motion_, state_.shape);
  if (mover.footing) {
    mover.walk(way);
  } else {
    mover.glide(way);
  }
  mover.store(motion_);
}

}  // namespace traceur
