// The landing roll.
#include "movement/parkour/parkour_mode.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur {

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
    return;
  }
  if (character.dead || !self.flags().landing_roll || self.is_locked("roll")) return;
  if (!self.flags().free_moving) self.cancel();
  if (self.flags().free_moving)
    self.take(plan_roll(self.body(), *character.tuning.moves, character.motion, fall, self.level()));
}

}  // namespace traceur
