// Obstacles that just miss a limit. The planner has a reason against every move, and most are beside the point; so a
// limit is the cause only if a table that is a little more generous gives the move.
#include <fmt/format.h>

#include <algorithm>

#include "audit/findings.hpp"
#include "motion/placement.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur::audit {
namespace {

struct Miss {
  Refusal refusal;
  Sighting sighting;
};

MoveTable generous(MoveTable table) {
  table.max_drop += near_miss_margin;
  for (MoveRow& row : table.rows) {
    for (Range* range : {&row.height, &row.depth}) {
      if (range->low != 0) range->low -= near_miss_margin;
      range->high += near_miss_margin;
    }
    for (float* least : {&row.room, &row.width}) *least = std::max(*least - near_miss_margin, 0.0F);
  }
  return table;
}

// Asks the planner about one verge.
class Inquiry {
 public:
  Inquiry(Grounds& grounds, const MoveTable& relaxed, const Verge& verge, std::size_t worker)
      : grounds_(grounds),
        body_(grounds.body()),
        relaxed_(relaxed),
        verge_(verge),
        start_(verge.trial->start),
        worker_(worker),
        level_(grounds.navmesh(worker).surroundings_at(start_.place)) {}

  std::optional<Miss> find() {
    if (start_.path || start_.mode != default_mode) return std::nullopt;
    for (const Attempt& attempt : verge_.trial->attempts) {
      if (attempt.way.passage == Passage::move && attempt.way.moves > 0) return std::nullopt;
    }
    const std::optional<MotionState> state = place_here(body_, verge_.ahead(-std::min(start_.run_up, body_.radius)),
                                                        yaw_of(verge_.heading()), body_.height / 3, level_);
    if (!state || !state->grounded) return std::nullopt;
    if (std::optional<Miss> miss = on_foot(*state)) return miss;
    if (std::optional<Miss> miss = in_a_jump(*state)) return miss;
    return in_a_fall();
  }

 private:
  Decision ask(const MoveTable& table, const MotionState& state) {
    return plan_move(body_, table, state, {.move = start_.heading, .traverse = true}, level_);
  }

  std::optional<Plan> generous_plan(const MotionState& state) {
    const std::optional<Plan> plan = ask(relaxed_, state).plan;
    return plan && !forbidden_place(grounds_.markup.volumes, *plan, upright_capsule(body_, false)) ? plan
                                                                                                   : std::nullopt;
  }

  // No table lets a slide through a gap that is lower than its tuck, so there it is enough that all the ranges hold.
  bool is_too_low(const Refusal& refusal, const MotionState& state) {
    const auto is_in_range = [](const Refusal& one) {
      return one.move == MoveKind::slide && rank_of(one.check) > rank_of(Check::room);
    };
    return refusal.move == MoveKind::slide && refusal.check == Check::height && refusal.measured < refusal.limit &&
           std::ranges::any_of(ask(relaxed_, state).refusals, is_in_range);
  }

  Miss miss_of(const Refusal& refusal, const Try& way) const { return {refusal, {verge_.ahead(body_.radius), way}}; }

  std::optional<Miss> on_foot(MotionState state) {
    state.velocity = verge_.heading() * body_.run_speed;
    const Decision decision = ask(grounds_.table(), state);
    if (decision.plan || std::ranges::none_of(decision.refusals, is_near_miss)) return std::nullopt;
    const std::optional<Plan> plan = generous_plan(state);
    for (const Refusal& refusal : decision.refusals) {
      // The body sets these two limits, and they are checked when all of the table's have held.
      const bool is_bodys = refusal.check == Check::landing_room || refusal.check == Check::headroom;
      if (!is_near_miss(refusal) || !(plan ? plan->kind == refusal.move : is_bodys || is_too_low(refusal, state)))
        continue;
      return miss_of(refusal,
                     {start_.place, start_.heading, Try::Manner::traverse, Gait::run, start_.run_up + body_.height});
    }
    return std::nullopt;
  }

  // An edge just out of reach at the top of a jump.
  std::optional<Miss> in_a_jump(MotionState state) {
    const std::optional<Range> heights = span_of(grounds_.table(), MoveKind::hang, &MoveRow::height);
    const Capsule shape = shifted(upright_capsule(body_, false), level_.to_local(state.position));
    if (!heights || level_.sweep(shape, world_up * body_.jump_height)) return std::nullopt;
    const double floor = state.position.y;
    state.position.y += body_.jump_height;
    state.grounded = state.jumping = false;
    const std::optional<Plan> plan = generous_plan(state);
    if (!plan || !plan->grip || ask(grounds_.table(), state).plan) return std::nullopt;
    const Refusal refusal{MoveKind::hang, Check::height, static_cast<float>(plan->grip->edge.y - floor),
                          heights->high + body_.jump_height, plan->grip->edge};
    if (refusal.measured <= refusal.limit || !is_near_miss(refusal)) return std::nullopt;
    return miss_of(refusal, grounds_.jump_at(verge_, Gait::run, true, worker_));
  }

  // A drop that is just too long for a roll.
  std::optional<Miss> in_a_fall() const {
    const std::optional<Range> rolled = span_of(grounds_.table(), MoveKind::roll, &MoveRow::height);
    for (const Attempt& attempt : verge_.trial->attempts) {
      if (!rolled || attempt.outcome != Attempt::Outcome::fell || attempt.fall <= rolled->high) continue;
      const Refusal refusal{MoveKind::roll, Check::height, attempt.fall, rolled->high, attempt.way.place};
      if (is_near_miss(refusal)) return miss_of(refusal, grounds_.try_of(verge_, attempt));
    }
    return std::nullopt;
  }

  Grounds& grounds_;
  const ControllerSettings& body_;
  const MoveTable& relaxed_;
  const Verge& verge_;
  const LinkTrial::Start& start_;
  std::size_t worker_;
  Surroundings level_;
};

// The refusal as the take has it, if the take shows it. That of a hang is measured from the floor, as a builder would.
std::optional<Refusal> shown_by(const Take& take, const Refusal& asked) {
  if (std::ranges::count(take.moves, Name(name_of(*asked.move)), &SeenMove::name) > 0) return std::nullopt;
  const auto same = [&](const Refusal& one) { return one.move == asked.move && one.check == asked.check; };
  const auto found = std::ranges::find_if(take.near_misses, same);
  if (found == take.near_misses.end()) return std::nullopt;
  return asked.move == MoveKind::hang ? asked : *found;
}

std::string text_of(const Refusal& refusal) {
  const long centimetres = std::lround(100 * std::abs(refusal.measured - refusal.limit));
  const bool is_over = std::abs(refusal.measured) > std::abs(refusal.limit);
  return fmt::format("{} cm {}; {}.", centimetres > 0 ? std::to_string(centimetres) : "Less than 1",
                     is_over ? "over" : "short", describe(refusal));
}

SurfaceTag surface_at(Grounds& grounds, Point place) {
  Surroundings level = grounds.navmesh(0).surroundings_at(place);
  const std::optional<Hit> hit = level.deepest(sphere(level.to_local(place), 2 * grounds.body().radius));
  return hit ? hit->source.surface : 0;
}

}  // namespace

std::vector<Finding> find_near_misses(Grounds& grounds, const Explorer& explorer) {
  const MoveTable relaxed = generous(grounds.table());
  std::vector<std::optional<Miss>> misses(grounds.verges.size());
  grounds.for_each("Measuring obstacles", misses.size(), [&](std::size_t item, std::size_t worker) {
    misses[item] = Inquiry(grounds, relaxed, grounds.verges[item], worker).find();
    if (misses[item]) misses[item]->sighting.reachable = explorer.is_reached(grounds.verges[item].floor);
  });
  std::map<std::pair<MoveKind, Check>, std::vector<Miss>> by_reason;
  for (const std::optional<Miss>& miss : misses) {
    if (miss) by_reason[{*miss->refusal.move, miss->refusal.check}].push_back(*miss);
  }
  std::vector<Finding> findings;
  for (const auto& entry : by_reason) {
    const std::vector<Miss>& alike = entry.second;
    std::vector<Sighting> sightings(alike.size());
    std::ranges::transform(alike, sightings.begin(), &Miss::sighting);
    const auto witness = [&](const Take& take, const Sighting& sighting, Finding& finding) {
      const auto miss = std::ranges::find(alike, sighting.place, [](const Miss& one) { return one.sighting.place; });
      finding.refusal = shown_by(take, miss->refusal);
      return finding.refusal.has_value();
    };
    std::ranges::move(merge(grounds, std::move(sightings), {1.5F}, witness), std::back_inserter(findings));
  }
  for (Finding& finding : findings) {
    finding.move = name_of(*finding.refusal->move);
    finding.text = text_of(*finding.refusal);
    finding.surface = grounds.material_name(surface_at(grounds, finding.refusal->place));
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::pair(!finding.reachable, std::abs(finding.refusal->measured - finding.refusal->limit));
  });
  return findings;
}

}  // namespace traceur::audit
