#include "traceur/traversal/planner.hpp"

#include "movement/parkour/leap/leap.hpp"
#include "movement/parkour/over/over.hpp"

namespace traceur {

Decision plan_move(const ControllerSettings& body, const MoveTable& table, const MotionState& state, const Input& input,
                   Surroundings& level, const MoveKinds& locked) {
  const PlanQuery query{body, table, state, level, locked};
  const Vec3 wanted = wanted_velocity(body, input, false);
  const Vec3 facing = direction_of_yaw(state.yaw);
  if (!state.grounded) return plan_catch(query, unit_or(wanted, unit_or(flat(state.velocity), facing)));

  const Vec3 heading = unit_or(wanted, facing);
  Decision decision = plan_past_obstacle(query, heading, glm::length(wanted));
  if (decision.obstacle || state.crouched || !is_any_of(decision.refusals.front().check, Check::obstacle, Check::angle))
    return decision;
  if (std::optional<Decision> leap = plan_leap(query, heading, glm::dot(state.velocity, heading))) return *leap;
  return decision;
}

}  // namespace traceur
