#include "traceur/traversal/move_table.hpp"

namespace traceur {

const MoveTraits& traits_of(MoveKind kind) {
  using enum MoveTraits::Subject;
  using enum MoveTraits::Ending;
  static constexpr EnumTable<MoveKind, MoveTraits> table{
      {MoveKind::hurdle, {.state = State::hurdle, .subject = top, .ending = on_floor, .frees_hands = true}},
      {MoveKind::vault, {.state = State::vault, .subject = top, .ending = on_floor}},
      {MoveKind::wall_vault, {.state = State::wall_vault, .subject = top, .ending = on_floor}},
      {MoveKind::mantle, {.state = State::mantle, .subject = top, .ending = on_top}},
      {MoveKind::climb, {.state = State::climb, .subject = top, .ending = on_top}},
      {MoveKind::slide, {.state = State::slide, .subject = opening, .ending = on_floor}},
      {MoveKind::roll, {.state = State::roll, .subject = fall, .ending = on_floor}},
      {MoveKind::leap, {.state = State::leap, .subject = chasm, .ending = on_floor, .frees_hands = true}},
      {MoveKind::hang, {.state = State::hang, .subject = edge, .ending = hanging, .begins_hang = true}},
      {MoveKind::hang_down, {.state = State::hang, .subject = edge, .ending = hanging, .begins_hang = true}},
      {MoveKind::shimmy, {.state = State::hang, .subject = edge, .ending = hanging}},
      {MoveKind::hang_corner, {.state = State::hang, .subject = edge, .ending = hanging}},
      {MoveKind::hang_leap, {.state = State::hang, .subject = edge, .ending = hanging}},
      {MoveKind::hang_climb, {.state = State::climb, .subject = edge, .ending = on_top}},
      {MoveKind::hang_vault, {.state = State::wall_vault, .subject = edge, .ending = on_floor}},
  };
  return table[kind];
}

std::string_view name_of(MoveKind kind) { return enum_name(kind); }
std::string_view name_of(State state) { return enum_name(state); }

}  // namespace traceur
