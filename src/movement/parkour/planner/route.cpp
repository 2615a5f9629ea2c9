#include "movement/parkour/planner/route.hpp"

#include <algorithm>

#include "movement/parkour/planner/trajectory.hpp"

namespace traceur {
namespace {

// In body radii: how far the level may hold the body off its authored path, on the way and at the end.
constexpr float most_deflection = 1.4F;
constexpr float most_final_error = 0.2F;
// A hanging body may rest against a moulding or a lower ledge.
constexpr float most_stand_off = 0.55F;
// Metres a second for a 1.8 m body. A faster stretch that is no flight is given more time.
constexpr float top_speed = 10.0F;

class RouteSweeper {
 public:
  RouteSweeper(const RouteRequest& request, Surroundings& level, Plan& plan)
      : request_(request),
        body_(request.body),
        fit_(request.fit),
        montage_(request.fit.montage),
        level_(level),
        plan_(plan),
        mover_(body_, level, request.state, upright_capsule(body_, false)),
        origin_(mover_.feet),
        velocity_(request.state.velocity) {}

  std::optional<Refusal> sweep() {
    plan_.origin = request_.state.position;
    plan_.path.clear();
    plan_.path.push_back({0, fit_.start, Vec3(0.0F), request_.state.yaw});
    if (!run_up()) return refusal(glm::distance(mover_.feet, request_.take_off));
    plan_.run_up = plan_.path.back().time;

    const Trajectory trajectory(request_, plan_, level_, {mover_.feet, plan_.path.back().yaw}, velocity_);
    const std::span<const Trajectory::Node> nodes = trajectory.nodes();
    if (nodes.empty()) return refusal(fit_.length());
    if (request_.may_pass && trajectory.strain() > 1) {
      const float length = glm::distance(nodes.front().step.goal, nodes.back().step.goal);
      return Refusal{{}, Check::distance, length, length / trajectory.strain(), plan_.targets.front().position};
    }
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      const Trajectory::Node& node = nodes[i];
      const bool is_clear = advance(node.step, node.step.goal - nodes[i - 1].step.goal, node.in_tail);
      if (is_clear) record(node.seconds, node.step.time, node.step.yaw, node.support);
      const bool arrives = !node.in_tail && (i + 1 == nodes.size() || nodes[i + 1].in_tail);
      if (!is_clear || (arrives && !has_arrived(node.step)))
        return refusal(glm::distance(mover_.feet, nodes.back().step.goal));
    }
    if (plan_.grip) return std::nullopt;
    MotionState after;
    if (!unfold(body_, mover_, after) || (after.crouched && !plan_.crouches) ||
        !mover_.settle(body_.step_height + skin))
      return refusal(body_.radius);
    plan_.exit_velocity = exit_velocity();
    return std::nullopt;
  }

 private:
  bool run_up() {
    const float distance = glm::length(flat(request_.take_off - mover_.feet));
    if (distance < 0.1F * body_.radius) return true;
    const Vec3 direction = flat(request_.take_off - mover_.feet) / distance;
    const int strides = std::min(1 + static_cast<int>(distance / (0.4F * body_.radius)), most_run_up_waypoints);
    // From under an overhang it steps back, and keeps its eyes on the edge.
    const float onward = plan_.targets.front().yaw;
    const float facing = glm::dot(direction, direction_of_yaw(onward)) < 0 ? onward : yaw_of(direction);
    float speed = std::max(glm::dot(request_.state.velocity, direction), 0.0F);
    for (int left = strides; left > 0; --left) {
      const Vec3 stride = flat(request_.take_off - mover_.feet) / static_cast<float>(left);
      mover_.walk(stride);
      if (!mover_.footing) return false;
      const float length = glm::length(stride);
      const float next_speed = std::min(std::sqrt(speed * speed + 2 * body_.acceleration * length), request_.speed);
      const float seconds = 2 * length / (speed + next_speed);
      const float yaw = plan_.path.back().yaw;
      const float most_turn = body_.turn_rate * seconds;
      record(seconds, fit_.start, yaw + glm::clamp(wrap_degrees(facing - yaw), -most_turn, most_turn));
      speed = next_speed;
      velocity_ = direction * speed;
    }
    return glm::length(flat(request_.take_off - mover_.feet)) <= most_deflection * body_.radius;
  }

  bool has_arrived(RootStep last) const {
    if (plan_.grip) {
      const float stand_off = glm::dot(mover_.feet - last.goal, plan_.grip->normal);
      last.goal += plan_.grip->normal * glm::clamp(stand_off, 0.0F, most_stand_off * body_.radius);
    }
    return shortfall(last, mover_) <= most_final_error * body_.radius;
  }

  // After its last target a move only runs out: a wall or a brink may stop it early.
  bool advance(const RootStep& authored, Vec3 authored_move, bool in_tail) {
    RootStep step = authored;
    if (in_tail) {
      step.goal = mover_.feet + authored_move;
    } else {
      // Ground lost to a graze is made up gradually.
      const Vec3 behind = authored.goal - authored_move - mover_.feet;
      const float catch_up = 0.1F * body_.radius + 0.6F * glm::length(authored_move);
      step.goal = mover_.feet + authored_move + at_most(step.airborne ? behind : flat(behind), catch_up);
    }
    const Mover before = mover_;
    bool fits = take_step(montage_, body_, step, mover_);
    if (in_tail && !step.airborne && (!fits || !has_floor_ahead(authored_move))) {
      mover_ = before;
      step.goal = mover_.feet;
      fits = take_step(montage_, body_, step, mover_);
    }
    if (!fits || (!step.airborne && !mover_.footing)) return false;
    return in_tail || shortfall(authored, mover_) <= most_deflection * body_.radius;
  }

  bool has_floor_ahead(Vec3 direction) const {
    const Vec3 ahead = mover_.feet + unit_or(flat(direction), Vec3(0.0F)) * (0.5F * body_.radius);
    const float reach = body_.step_height + body_.radius;
    return mover_.footing && level_.sweep(sphere(ahead + world_up * reach, body_.radius / 3), -world_up * (2 * reach));
  }

  void record(float seconds, float montage_time, float yaw, Support support = Support::contact) {
    const Waypoint& last = plan_.path.back();
    const Vec3 position = mover_.feet - origin_;
    const float moved = glm::distance(position, last.position);
    const float limit = std::max(top_speed * std::sqrt(body_.height / 1.8F), 1.5F * request_.speed);
    length_ += moved;
    const float least = (support == Support::flight ? glm::length(flat(position - last.position)) : moved) / limit;
    plan_.path.push_back({last.time + std::max(seconds, least), montage_time, position, yaw});
  }

  // The speed at the end, unless stopping from it would carry the character off the floor that it has just reached.
  Vec3 exit_velocity() const {
    const Waypoint& last = plan_.path.back();
    const Waypoint& before = plan_.path[plan_.path.size() - 2];
    const Vec3 velocity = flat(last.position - before.position) / (last.time - before.time);
    Mover stopping = mover_;
    stopping.walk(velocity * (glm::length(velocity) / (2 * body_.braking)));
    return stopping.footing ? velocity : Vec3(0.0F);
  }

  Refusal refusal(float remaining) const {
    const Vec3 middle = mover_.feet + (mover_.shape.a + mover_.shape.b) / 2.0F;
    return {{}, Check::path, length_, length_ + remaining, level_.to_world(middle)};
  }

  const RouteRequest& request_;
  const ControllerSettings& body_;
  const MontageFit& fit_;
  const Montage& montage_;
  Surroundings& level_;
  Plan& plan_;
  Mover mover_;
  Vec3 origin_;
  /// Where the montage starts.
  Vec3 velocity_;
  float length_ = 0;
};

}  // namespace

std::optional<Refusal> sweep_route(const RouteRequest& request, Surroundings& level, Plan& plan) {
  std::optional<Refusal> refusal = RouteSweeper(request, level, plan).sweep();
  if (!refusal) find_holds(request, level, plan);
  return refusal;
}

}  // namespace traceur
