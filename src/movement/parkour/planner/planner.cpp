#include "traceur/traversal/planner.hpp"

#include "movement/parkour/leap/leap.hpp"
#include "movement/parkour/over/over.hpp"

namespace traceur {
namespace {

Decision plan_on_ground(const PlanQuery& query, Vec3 heading, float wanted_speed) {
  Decision decision = plan_past_obstacle(query, heading, wanted_speed);
  if (decision.obstacle || query.state.crouched ||
      !is_any_of(decision.refusals.front().check, Check::obstacle, Check::angle))
    return decision;
  if (const std::optional<Decision> leap = plan_leap(query, heading, glm::dot(query.state.velocity, heading)))
    decision = *leap;
  return decision;
}

}  // namespace

Decision plan_move(const ControllerSettings& body, const MoveTable& table, const MotionState& state, const Input& input,
                   Surroundings& level, const MoveKinds& locked) {
  const PlanQuery query{body, table, state, level, locked};
  const Vec3 wanted = wanted_velocity(body, input, false);
  const Vec3 facing = direction_of_yaw(state.yaw);
  if (!state.grounded) return plan_catch(query, unit_or(wanted, unit_or(flat(state.velocity), facing)));
  return plan_on_ground(query, unit_or(wanted, facing), glm::length(wanted));
}

}  // namespace traceur
