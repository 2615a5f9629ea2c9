#include "movement/parkour/planner/rows.hpp"

#include <algorithm>

#include "movement/parkour/planner/site.hpp"

namespace traceur {
namespace {

bool nearer_miss(const Refusal& a, const Refusal& b) {
  if (a.check != b.check) return rank_of(a.check) > rank_of(b.check);
  return std::abs(a.measured - a.limit) < std::abs(b.measured - b.limit);
}

}  // namespace

std::optional<Refusal> outside(Check check, float measured, Range range, Point place) {
  if (measured < range.low - measuring_slack) return Refusal{{}, check, measured, range.low, place};
  if (measured > range.high + measuring_slack) return Refusal{{}, check, measured, range.high, place};
  return std::nullopt;
}

std::optional<Refusal> first_of(std::initializer_list<std::optional<Refusal>> checks) {
  const auto* failed = std::find_if(checks.begin(), checks.end(), [](const auto& check) { return check.has_value(); });
  return failed == checks.end() ? std::nullopt : *failed;
}

void note(Refusals& refusals, const Refusal& refusal) {
  Refusal* place = std::find_if(refusals.begin(), refusals.end(), [&](auto& r) { return r.move == refusal.move; });
  if (place != refusals.end() && !nearer_miss(refusal, *place)) return;
  if (place == refusals.end() && !refusals.push_back(refusal)) return;
  *place = refusal;
  for (; place != refusals.begin() && nearer_miss(*place, *(place - 1)); --place) std::swap(*place, *(place - 1));
}

std::optional<Range> span_of(const MoveTable& table, MoveKind kind, Range MoveRow::*member) {
  std::optional<Range> all;
  for (const MoveRow& row : table.rows) {
    if (row.kind != kind) continue;
    const Range range = row.*member;
    all = all ? Range{std::min(all->low, range.low), std::max(all->high, range.high)} : range;
  }
  return all;
}

}  // namespace traceur
