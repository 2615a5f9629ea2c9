// Tries a table's rows in order, and keeps the reasons for those that fail.
#pragma once

#include "traceur/traversal/planner.hpp"

namespace traceur {

struct PlanQuery {
  const ControllerSettings& body;
  const MoveTable& table;
  const MotionState& state;
  Surroundings& level;
  MoveKinds locked;
};

/// The refusal names no move.
std::optional<Refusal> outside(Check check, float measured, Range range, Point place);
std::optional<Refusal> first_of(std::initializer_list<std::optional<Refusal>> checks);
/// Keeps the nearest miss for each kind of move, the nearest of all first.
void note(Refusals& refusals, const Refusal& refusal);

/// Takes the first row that `serves(row)` and for which `attempt(row, plan)` has no refusal. An attempt makes the plan
/// only once the row's ranges hold, since a plan is large.
template <typename Serves, typename Try>
void choose_row(const PlanQuery& query, Decision& decision, const Serves& serves, const Try& attempt) {
  const MoveTable& table = query.table;
  for (std::uint32_t index = 0; index < table.rows.size(); ++index) {
    const MoveRow& row = table.rows[index];
    if (!serves(row)) continue;
    std::optional<Refusal> refusal = attempt(row, decision.plan);
    if (!refusal && std::ranges::count(query.locked, row.kind) > 0)
      refusal = {{}, Check::locked, 0, 0, decision.plan->targets.front().position};
    if (!refusal) {
      decision.plan->kind = row.kind;
      decision.plan->row = index;
      decision.plan->hold_camera = row.hold_camera;
      return;
    }
    decision.plan.reset();
    refusal->move = row.kind;
    note(decision.refusals, *refusal);
  }
}

/// choose_row() among the rows of one kind, with a refusal if there are none.
template <typename Try>
void choose_row_of(MoveKind kind, const PlanQuery& query, Point place, Decision& decision, const Try& attempt) {
  bool tried = false;
  const auto serves = [&](const MoveRow& row) {
    tried = tried || row.kind == kind;
    return row.kind == kind;
  };
  choose_row(query, decision, serves, attempt);
  if (!tried) note(decision.refusals, {kind, Check::row, 0, 0, place});
}

/// The least range that holds `member` of every row of a kind; empty if there is no such row.
std::optional<Range> span_of(const MoveTable& table, MoveKind kind, Range MoveRow::*member);

}  // namespace traceur
