// A move over a body that moves.
#include <algorithm>

#include "collision/body_selection.hpp"
#include "movement/parkour/parkour_mode.hpp"

namespace traceur {
namespace {

// The share of a move's greatest height, or of a leap's time, past which its path goes wholly with the obstacle.
constexpr float rigid_above = 0.8F;
// Metres. A move that rises less keeps to the floor.
constexpr float least_rise = 0.1F;

// The body in whose frame a move is made.
BodyId body_of(const Plan& plan, const Obstacle& obstacle) {
  if (plan.grip) return plan.grip->source.body;
  return obstacle.top ? obstacle.top->source.body : obstacle.source.body;
}

// Keeps a plan in its obstacle's frame. The floor does not rise and fall with the obstacle, so the path is stretched
// between the two. A leap is stretched in every direction, from the floor to the far side.
class PlanCarrier {
 public:
  PlanCarrier(Plan& plan, const Shift& obstacle, const Shift& floor) : plan_(plan), obstacle_(obstacle) {
    Point travel = floor.travel_of(plan.origin);
    if (is_about(plan.kind, MoveTraits::Subject::chasm)) {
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
    if (is_about(plan_.kind, MoveTraits::Subject::chasm)) {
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

void carry_move(ModeCall& call, Shift& shift) {
  MovementContext& self = context_of(call);
  auto& [plan, progress] = *self.character.move;
  const BodyMotions& bodies = self.world.bodies;
  Riding& riding = self.character.riding;
  // A roll has no obstacle, and is made in the frame of the floor that it has landed on.
  if (!self.character.obstacle && self.motion().grounded) riding.floor = self.motion().ground.source.body;
  riding.base = self.character.obstacle ? body_of(plan, *self.character.obstacle) : riding.floor;
  // In a hang, and in the move that leaves it, there is no floor.
  if (plan.grip) riding.floor = riding.base;
  const Shift& frame = bodies.shift_of(riding.base);
  const Shift& floor = bodies.shift_of(riding.floor);
  shift = {};
  if (!frame.any() && !floor.any()) return;

  const Point origin = plan.origin;
  PlanCarrier carrier(plan, frame, floor);
  shift = carrier.shift_at(self.motion().position, progress.time);
  carrier.carry(progress.montage_time, riding.base, bodies);
  if (self.character.obstacle) carry(frame, *self.character.obstacle);
  self.world.listener.plan_carried(self.character, origin, plan.origin);
}

void refuse_fast_obstacle(const MovementContext& self, Decision& decision) {
  if (!decision.plan || !decision.obstacle || self.world.bodies.all().empty()) return;
  const Obstacle& obstacle = *decision.obstacle;
  const Point place = obstacle.top ? obstacle.top->near_edge : obstacle.foot;
  const Vec3 own =
      self.motion().grounded ? self.velocity_of(self.motion().ground.source.body, place) : self.motion().carried;
  const float speed = glm::distance(self.velocity_of(body_of(*decision.plan, obstacle), place), own);
  const float limit = self.character.tuning.moves->max_obstacle_speed;
  // Metres a second, so that a body that goes at just the limit is taken on every tick.
  constexpr float slack = 0.005F;
  if (speed <= limit + slack) return;
  decision.refusals.clear();
  decision.refusals.push_back({decision.plan->kind, Check::obstacle_speed, speed, limit, place});
  decision.plan.reset();
}

void end_move_without_obstacle(ModeCall& call) {
  MovementContext& self = context_of(call);
  const Plan& plan = self.character.move->plan;
  // A leap touches nothing until it lands, and then finds out for itself.
  if (!self.character.obstacle || is_about(plan.kind, MoveTraits::Subject::chasm)) return;
  const Obstacle& obstacle = *self.character.obstacle;
  Surroundings& level = self.level();
  if (plan.grip && !level.deepest(sphere(level.to_local(plan.grip->edge), self.body().radius))) return self.cancel();
  if (!self.ids_hold) return;
  const std::array bodies{body_of(plan, obstacle)};
  const Vec3 foot = level.to_local(obstacle.foot);
  const Vec3 head = obstacle.top ? level.to_local(obstacle.top->near_edge) : foot + world_up * self.body().height;
  const BodySelection alone(level, BodySelection::Mode::only, bodies);
  if (!level.deepest({foot, head, self.body().height / 2})) self.cancel();
}

}  // namespace traceur
