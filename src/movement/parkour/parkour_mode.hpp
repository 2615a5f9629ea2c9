// Following a planned move. The modes "parkour" and "hang" share it: a plan that has a grip is a hang.
#pragma once

#include "movement/context.hpp"

namespace traceur {

/// What both modes have in common.
MovementMode move_mode(const Name& name, int order);
/// As ModeCall::take(), but refuses a plan whose obstacle is too fast, or that a volume forbids.
bool take_if_permitted(MovementContext& self, Decision decision);
bool move_is_sound(const Character& character);
/// At rest at the end of a move that has a grip.
inline bool is_hanging(const MoveRun& move) {
  return move.plan.grip && move.progress.time == move.plan.path.back().time;
}

/// In roll/roll.cpp: rolls out of a landing from `fall` metres, or tells of a hard one.
void roll_on_landing(ModeCall& call, float fall);

// Among moving bodies, in carrying.cpp.
/// Takes the plan along with its obstacle, and says what that does to the character.
void carry_move(ModeCall& call, Shift& shift);
void refuse_fast_obstacle(const MovementContext& self, Decision& decision);
void end_move_without_obstacle(ModeCall& call);
/// Those that World::lock() names: by their own name, their state's or their mode's.
MoveKinds locked_moves(const MovementContext& self);

}  // namespace traceur
