// The landing roll.
#include "movement/parkour/parkour_mode.hpp"
#include "movement/parkour/planner/route.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur {
namespace {

std::optional<Refusal> try_roll(const ControllerSettings& body, const MotionState& state, const MontageFit& fit,
                                Surroundings& level, Plan& plan) {
  const float speed = glm::length(flat(state.velocity));
  // Turning right round for a slow drift backward would look like a spin.
  const bool backward = glm::dot(state.velocity, direction_of_yaw(state.yaw)) < 0;
  const float heading = speed > (backward ? 3.0F : 0.5F) ? yaw_of(state.velocity) : state.yaw;
  const float full = fit.length();
  // A roll that a wall or a brink cuts shorter than this would turn on the spot.
  const float least = std::min(0.6F * full, 0.55F * body.height);
  std::optional<Refusal> refusal;
  for (const float veer : {0.0F, 35.0F, -35.0F, 70.0F, -70.0F, 100.0F, -100.0F}) {
    plan.targets.clear();
    plan.targets.push_back({start_target, state.position, heading + veer});
    std::optional<Refusal> failed = sweep_route({body, state, fit, speed, level.to_local(state.position)}, level, plan);
    const Vec3 end = plan.path.back().position;
    const float covered = glm::dot(end, direction_of_yaw(heading + veer));
    if (!failed && covered < least) failed = {{}, Check::path, covered, least, plan.origin + Point(end)};
    if (!failed) return std::nullopt;
    if (!refusal) refusal = failed;
  }
  return refusal;
}

}  // namespace

Decision plan_roll(const ControllerSettings& body, const MoveTable& table, const MotionState& state, float fall_height,
                   Surroundings& level) {
  Decision decision;
  const float speed = glm::length(flat(state.velocity));
  const PlanQuery query{body, table, state, level};
  choose_row_of(MoveKind::roll, query, state.position, decision, [&](const MoveRow& row, std::optional<Plan>& plan) {
    const std::optional<Refusal> refusal = first_of({outside(Check::height, fall_height, row.height, state.position),
                                                     outside(Check::speed, speed, row.speed, state.position)});
    if (refusal) return refusal;
    return try_roll(body, state, {body, *find_montage(table, row.montage), row, speed}, level, plan.emplace());
  });
  return decision;
}

void roll_on_landing(ModeCall& call, float fall) {
  MovementContext& self = context_of(call);
  Character& character = self.character;
  const std::optional<Range> rolled = span_of(*character.tuning.moves, MoveKind::roll, &MoveRow::height);
  // Metres: a fall is measured between ticks, so one built exactly at a limit may be a little out.
  constexpr float slack = 0.005F;
  if (!rolled || fall < rolled->low - slack) return;
  if (fall > rolled->high + slack) {
    Event& event = self.raise(EventKind::hard_landing);
    event.amount = fall;
    event.speed = character.report.impact_speed;
    character.landed_hard = true;
    Decision too_far;
    too_far.refusals.push_back({MoveKind::roll, Check::height, fall, rolled->high, character.motion.position});
    if (!character.dead) self.note_refusals(too_far);
    return;
  }
  if (character.dead || !self.flags().landing_roll || self.is_locked("roll")) return;
  if (!self.flags().free_moving) self.cancel();
  if (self.flags().free_moving)
    self.take(plan_roll(self.body(), *character.tuning.moves, character.motion, fall, self.level()));
}

}  // namespace traceur
