// Proves links. A copy of the character sets out from rest, driven by the input that an agent will give, and the
// controller, the planner and the path follower do with it what they would do in a world.
#include <algorithm>

#include "motion/placement.hpp"
#include "movement/context.hpp"
#include "movement/parkour/hang/hanging.hpp"
#include "movement/parkour/planner/rows.hpp"
#include "movement/path/spline_follower.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

using Outcome = Attempt::Outcome;

// The moves in one link; and the leaps from hold to hold in one climb.
constexpr int most_moves = 3;
// In body heights: how far past the mesh a walk looks for more of it, and one that crouches.
constexpr float longest_squeeze = 1.7F;
constexpr float longest_crawl = 4.4F;
// Seconds that a run or a jump may last, for a character that is very slow or very light.
constexpr float longest_attempt = 8;
// The reaches of one shimmy.
constexpr int most_reaches = 24;
// The work of asking the planner, and of a move that it has swept.
constexpr Work planning_work = 10;
constexpr Work sweeping_work = 45;
// Seconds that a lift is taken to keep an agent waiting, and metres a second that it is taken to go at.
constexpr float lift_wait = 5;
constexpr float lift_speed = 1.5F;

float pace_of(const ControllerSettings& body) { return std::sqrt(body.height / ControllerSettings{}.height); }

// One attempt. Copy it to try two things from one place.
class Runner {
 public:
  Runner(NavMeshQuery& navmesh, LinkTrial& trial, const MotionState& start)
      : navmesh_(navmesh), body_(navmesh.body), table_(*navmesh.moves), trial_(trial), state_(start) {
    attempt_.from = start.position;
    attempt_.way.heading = input_.move = trial.start.heading;
  }

  /// With `traverse` held, until it is on the mesh again.
  Attempt take_moves() {
    attempt_.way.passage = Passage::move;
    while (attempt_.way.moves < most_moves) {
      Runner ahead = *this;
      const bool moved = ahead.run_into_move();
      if (!moved && attempt_.way.moves == 0) return ahead.attempt_;
      if (!moved) return ahead.attempt_.refusal.check == Check::volume ? ahead.attempt_ : run_on();
      state_ = ahead.state_;
      attempt_ = ahead.attempt_;
      if (has_mesh(state_.position, landing_reach(body_))) return end(Outcome::arrived);
    }
    return end(Outcome::stranded);
  }

  /// With the stick at rest: onto a top that it would otherwise go over.
  Attempt mount() {
    attempt_.way = {.passage = Passage::move, .gait = Gait::walk, .heading = input_.move, .mounts = true};
    TrackedLevel level = here(planning_work);
    const Decision decision = plan_move(body_, table_, state_, {.move = input_.move * resting_stick}, level);
    if (!decision.plan || traits_of(decision.plan->kind).ending != MoveTraits::Ending::on_top ||
        !follow(*decision.plan))
      return {};
    attempt_.way.move = decision.plan->kind;
    attempt_.way.moves = 1;
    return has_mesh(state_.position, landing_reach(body_)) ? end(Outcome::arrived) : Attempt{};
  }

  /// Under something, if a crouching body gets further than a standing one.
  Attempt crawl() {
    {
      TrackedLevel level = here();
      const Vec3 way = on_ground(input_.move) * (trial_.start.run_up + 2 * body_.radius);
      const Vec3 feet = level.to_local(state_.position);
      const auto head = [&](bool crouched) { return sphere(feet + upright_capsule(body_, crouched).b, body_.radius); };
      if (level.sweep(head(true), way) || !level.sweep(head(false), way)) return {};
    }
    attempt_.way.crouches = input_.crouch = true;
    const Attempt attempt = go(Gait::run);
    return attempt.outcome == Outcome::arrived && !attempt.way.falls ? attempt : Attempt{};
  }

  /// Whether the last walk got well past the end of the mesh.
  bool has_passed_edge() const { return furthest_ > trial_.start.run_up + 1.2F * body_.radius; }

  /// Without `traverse`: off an edge, or through a tight place.
  Attempt go(Gait gait) {
    attempt_.way.gait = input_.gait = gait;
    Attempt attempt = run_on();
    attempt.way.passage = attempt.way.falls ? Passage::drop : Passage::squeeze;
    return attempt;
  }

  /// Onto a top, or to an edge that it can climb up from; or with a `side`, to one that it goes along that way.
  Attempt jump(std::int8_t side = 0) {
    attempt_.way.shimmies = side;
    attempt_.way.passage = Passage::jump;
    attempt_.way.gait = input_.gait = Gait::walk;
    attempt_.way.run_up = std::max(trial_.start.run_up - 0.7F * body_.radius, 0.0F);
    while (along() < attempt_.way.run_up) {
      if (!step() || !state_.grounded) return {};
    }
    input_.jump = true;
    step();
    input_.jump = false;
    while (!state_.grounded) {
      if (state_.position.y < attempt_.from.y || attempt_.way.seconds > longest_attempt) return {};
      if (in_forbidden_place()) return refuse({MoveKind::hang, Check::volume, 0, 0, state_.position});
      TrackedLevel level = here(planning_work);
      const Decision decision = plan_move(body_, table_, state_, input_, level);
      if (decision.plan && side != 0) return shimmy_from(*decision.plan);
      if (decision.plan && !climb_from(*decision.plan)) return attempt_;
      if (!decision.plan) step();
    }
    if (side != 0 || state_.position.y < attempt_.from.y + body_.step_height) return {};
    if (!state_.ground.source.climbable) return refuse({{}, Check::climbable, 0, 0, state_.position});
    return end(has_mesh(state_.position, landing_reach(body_)) ? Outcome::arrived : Outcome::stranded);
  }

  Attempt take_path(const Path& path, const PathKind& kind) {
    attempt_.way.passage = Passage::path;
    attempt_.way.path = trial_.start.path;
    const bool forward = attempt_.way.forward = trial_.start.forward;
    PathRun run{trial_.start.path};
    Capsule shape = upright_capsule(body_, false);
    while (!approach_to(path, kind.style, forward, body_, state_, input_) || !enter(path, kind, run)) {
      if (!step() || !state_.grounded || along() > body_.height) return {};
    }
    attempt_.way.run_up = along();
    const float patience = longest_attempt + 2 * path.spline.length() / (kind.speed * pace_of(body_));
    int still = 0;
    while (attempt_.way.seconds < patience && still < 10) {
      const Vec3 push = heading_along(path, kind.style, run.distance) * run.way_in;
      input_.move = {push.x, push.z};
      TrackedLevel level = here();
      Mover mover(body_, level, state_, shape);
      const auto status = SplineFollower(path, kind, body_, level, mover, run).advance(input_, trial_step, state_);
      shape = mover.shape;
      attempt_.way.seconds += trial_step;
      still = state_.velocity == Vec3(0.0F) ? still + 1 : 0;
      if (status == SplineFollower::Status::under_way) continue;
      if (status != SplineFollower::Status::arrived) break;
      return end(has_mesh(state_.position, landing_reach(body_)) ? Outcome::arrived : Outcome::stranded);
    }
    return refuse({{},
                   Check::path,
                   forward ? run.distance : path.spline.length() - run.distance,
                   path.spline.length(),
                   state_.position});
  }

  bool has_mesh(Point place, Reach reach) { return traceur::has_mesh(navmesh_, trial_, place, reach); }

 private:
  TrackedLevel here(Work work = 1) {
    navmesh_.work += work;
    return {navmesh_.surroundings_at(state_.position), &trial_.box};
  }
  Vec3 gone() const { return into_frame(on_ground(trial_.start.heading), Vec3(state_.position - attempt_.from)); }
  float along() const { return gone().z; }

  Attempt end(Outcome outcome) {
    attempt_.outcome = outcome;
    attempt_.way.place = state_.position;
    return attempt_;
  }
  Attempt refuse(const Refusal& refusal) {
    attempt_.refusal = refusal;
    return end(Outcome::refused);
  }

  // Returns false if the level has stopped it, or it has taken too long.
  bool step() {
    const float before = along();
    const float speed = std::min(glm::length(flat(state_.velocity)) + body_.acceleration * trial_step,
                                 glm::length(wanted_velocity(body_, input_, input_.crouch)));
    TrackedLevel level = here();
    report_ = step_controller(body_, input_, trial_step, level, state_);
    attempt_.way.seconds += trial_step;
    return attempt_.way.seconds < longest_attempt &&
           (!state_.grounded || along() - before > 0.15F * speed * trial_step);
  }

  bool in_forbidden_place() const {
    Plan standing;
    standing.origin = state_.position;
    standing.path.push_back({});
    return forbidden_place(navmesh_.markup.volumes, standing, upright_capsule(body_, false)).has_value();
  }

  // Puts it at the end of the plan, unless a volume forbids that.
  bool follow(const Plan& plan) {
    if (const std::optional<Point> place =
            forbidden_place(navmesh_.markup.volumes, plan, upright_capsule(body_, false))) {
      refuse({plan.kind, Check::volume, 0, 0, *place});
      return false;
    }
    skip_to_end(plan);
    return true;
  }

  void skip_to_end(const Plan& plan) {
    navmesh_.work += sweeping_work;
    attempt_.way.seconds += plan.path.back().time;
    state_ = {.position = plan.origin + Point(plan.path.back().position),
              .velocity = flat(plan.exit_velocity),
              .yaw = plan.path.back().yaw};
    state_.peak = state_.position.y;
    if (plan.grip) return;
    TrackedLevel level = here();
    Mover mover(body_, level, level.to_local(state_.position), upright_capsule(body_, false));
    mover.settle(body_.step_height);
    mover.store(state_);
  }

  // Runs until the planner has a move, and makes it. Returns false if it never has.
  bool run_into_move() {
    const float furthest = along() + (attempt_.way.moves == 0 ? trial_.start.run_up : 0.0F) + 2 * body_.radius;
    const auto may_pass = [](const Refusal& refusal) {
      return refusal.check == Check::obstacle || refusal.check == Check::speed || refusal.check == Check::distance;
    };
    while (state_.grounded && along() < furthest) {
      TrackedLevel level = here(planning_work);
      const Decision decision = plan_move(body_, table_, state_, input_, level);
      if (decision.plan) {
        if (attempt_.way.moves++ == 0) {
          attempt_.way.move = decision.plan->kind;
          attempt_.way.run_up = along();
          // One who came faster would get another move.
          const bool is_slow = std::ranges::any_of(decision.refusals, [&](const Refusal& refusal) {
            return refusal.check == Check::speed && refusal.measured < refusal.limit &&
                   refusal.move != decision.plan->kind;
          });
          if (is_slow && along() == 0) attempt_.way.gait = Gait::walk;
        }
        return follow(*decision.plan);
      }
      if (decision.refusals.front().check != Check::obstacle) refuse(decision.refusals.front());
      // Asking is dear, and one more step changes little.
      if (std::ranges::none_of(decision.refusals, may_pass) || !step() || (state_.grounded && !step())) break;
    }
    return false;
  }

  Attempt run_on() {
    const Vec3 start = gone();
    const bool has_moved = attempt_.way.moves > 0;
    const Point perch = state_.position;
    Point took_off = perch;
    float furthest = start.z + trial_.start.run_up + (input_.crouch ? longest_crawl : longest_squeeze) * body_.height;
    while (step()) {
      if (!state_.grounded) {
        if (state_.peak - state_.position.y > longest_fall(table_)) return fall_for_good();
        continue;
      }
      if (report_.landed && report_.fall_height > body_.step_height) {
        if (report_.fall_height > longest_fall(table_)) return fall_for_good();
        attempt_.way.falls = true;
        if (!has_room_for_error(map_distance(state_.position, took_off))) return end(Outcome::stranded);
        land();
        furthest = along() + body_.height / 2;
      }
      took_off = state_.position;
      if (std::abs(gone().x - start.x) < body_.radius / 3) furthest_ = along();
      const bool falls = attempt_.way.falls;
      if (along() > furthest || (!falls && std::abs(gone().x - start.x) > body_.radius)) break;
      if (!falls && !has_moved && along() < trial_.start.run_up + body_.radius) continue;
      Reach reach = landing_reach(body_);
      if (!falls) reach.aside = 0.1F * body_.radius;
      if (has_mesh(state_.position, reach)) return end(Outcome::arrived);
    }
    if (!attempt_.way.falls) state_.position = perch;
    return end(attempt_.way.falls || has_moved ? Outcome::stranded : Outcome::nothing);
  }

  // A fall is not swept as a move is, and an agent comes down a little to one side, or short, or long. After a flight
  // of so many metres, that must not be the end of it.
  bool has_room_for_error(float flight) {
    const float error = body_.radius + 0.1F * flight;
    const float lower = std::max(longest_fall(table_) - report_.fall_height, body_.step_height + error);
    TrackedLevel level = here();
    const Vec3 chest = level.to_local(state_.position) + world_up * (body_.height / 2);
    return std::ranges::all_of(
        std::array<Vec3, 5>{{{1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0.7F, 0, 1.2F}, {-0.7F, 0, 1.2F}}}, [&](Vec3 side) {
          const Vec3 miss = from_frame(on_ground(trial_.start.heading), side * error);
          return level.ray(chest, miss) || level.ray(chest + miss, -world_up * (body_.height / 2 + lower));
        });
  }

  void land() {
    attempt_.fall = std::max(attempt_.fall, report_.fall_height);
    TrackedLevel level = here(planning_work);
    const Decision roll = plan_roll(body_, table_, state_, landing_height(body_, report_, trial_step), level);
    if (roll.plan) skip_to_end(*roll.plan);
  }

  // No agent goes this way, so the floor straight below is near enough to where it would land.
  Attempt fall_for_good() {
    TrackedLevel level = here();
    const auto depth = static_cast<float>(state_.position.y - navmesh_.nav_worker.scene.bounds().low.y) + body_.height;
    const std::optional<Hit> floor =
        level.ray(level.to_local(state_.position) + world_up * body_.radius, -world_up * std::max(depth, body_.height));
    if (floor) state_.position = level.to_world(floor->point);
    attempt_.way.falls = true;
    attempt_.fall = floor ? static_cast<float>(attempt_.from.y - state_.position.y) : unlimited;
    return end(Outcome::fell);
  }

  // From the plan that catches an edge. Returns whether it gets onto a top.
  bool climb_from(Plan plan) {
    for (int leaps = 0; leaps <= most_moves + 1 && follow(plan); ++leaps) {
      ++attempt_.way.moves;
      if (!plan.grip) return state_.grounded;
      TrackedLevel level = here(planning_work);
      const Decision upward = plan_upward({body_, table_, state_, level}, *plan.grip);
      if (!upward.plan) {
        refuse(upward.refusals.front());
        break;
      }
      plan = *upward.plan;
    }
    return false;
  }

  // From the plan that catches an edge, until there is mesh to drop onto or to climb onto.
  Attempt shimmy_from(Plan plan) {
    attempt_.way.moves = 1;
    bool has_left_mesh = false;
    for (int reaches = 0; reaches < most_reaches && plan.grip && follow(plan); ++reaches) {
      const Grip grip = *plan.grip;
      TrackedLevel level = here(2 * planning_work);
      const PlanQuery query{body_, table_, state_, level};
      const std::optional<Hit> floor = level.ray(level.to_local(state_.position) + world_up * body_.radius,
                                                 -world_up * (body_.radius + table_.max_drop));
      const Point below = floor ? level.to_world(floor->point) : state_.position;
      // A little way back along the edge too, since an agent's reaches end elsewhere.
      const Point back(glm::cross(grip.normal, world_up) * (static_cast<float>(attempt_.way.shimmies) * body_.radius));
      const bool can_drop =
          floor && has_mesh(below, landing_reach(body_)) && has_mesh(below - back, landing_reach(body_));
      if (can_drop && has_left_mesh) {
        attempt_.way.falls = true;
        attempt_.way.seconds += std::sqrt(2 * static_cast<float>(state_.position.y - below.y + 0.5) / body_.gravity);
        state_.position = below;
        return end(Outcome::arrived);
      }
      has_left_mesh = has_left_mesh || !can_drop;
      if (const Decision upward = plan_upward(query, grip); upward.plan && !upward.plan->grip) {
        // With no reach made, it is a plain jump.
        const bool is_up = reaches > 0 && follow(*upward.plan) && has_mesh(state_.position, landing_reach(body_));
        return is_up ? end(Outcome::arrived) : Attempt{};
      }
      const Decision sideways = plan_sideways(query, grip, attempt_.way.shimmies);
      if (!sideways.plan) break;
      plan = *sideways.plan;
    }
    return {};
  }

  bool enter(const Path& path, const PathKind& kind, PathRun& run) {
    TrackedLevel level = here();
    Mover mover(body_, level, state_, upright_capsule(body_, false));
    run = {run.path};
    return !SplineFollower(path, kind, body_, level, mover, run).enter(trial_.start.forward, state_);
  }

  NavMeshQuery& navmesh_;
  const ControllerSettings& body_;
  const MoveTable& table_;
  LinkTrial& trial_;
  MotionState state_;
  MotionReport report_;
  Input input_;
  Attempt attempt_;
  float furthest_ = 0;
};

// Whether there is a floor behind the face ahead that a jump might reach.
bool has_top_in_reach(const NavMeshQuery& navmesh, const LinkTrial::Start& start, Runner& runner) {
  const ControllerSettings& body = navmesh.body;
  const auto highest = [&](MoveKind kind) {
    return std::min(span_of(*navmesh.moves, kind, &MoveRow::height).value_or(Range{0, 0}).high, 2 * body.height);
  };
  const float reach = body.jump_height + highest(MoveKind::hang) + highest(MoveKind::hang_leap);
  const Vec3 behind = on_ground(start.heading) * (start.run_up + 3.5F * body.radius);
  const float lowest = 1.2F * body.step_height;
  return body.jump_height > 0 && runner.has_mesh(start.place + Point(behind + world_up * lowest),
                                                 {2 * body.radius, 0, std::max(reach - lowest, 0.0F)});
}

void make_attempts(NavMeshQuery& navmesh, LinkTrial& trial, const MotionState& start) {
  const auto keep = [&](const Attempt& attempt) {
    if (attempt.outcome != Outcome::nothing) trial.attempts.push_back(attempt);
    return attempt;
  };
  if (trial.start.mode != default_mode) {
    keep(try_mode(navmesh, trial, start));
    return;
  }
  if (const std::optional<Point>& landing = trial.start.landing) {
    const auto length = static_cast<float>(glm::distance(start.position, *landing));
    trial.box = joined(trial.box, {*landing, *landing});
    keep({Outcome::arrived,
          start.position,
          {.place = *landing,
           .passage = Passage::lift,
           .heading = trial.start.heading,
           .seconds = lift_wait + length / lift_speed}});
    return;
  }
  Runner fresh(navmesh, trial, start);
  if (trial.start.path) {
    // It may have been removed since the start was chosen.
    const Markup& markup = navmesh.markup;
    if (trial.start.path.index >= markup.paths.size()) return;
    const Markup::Slot& slot = markup.paths[trial.start.path.index];
    if (slot.path && slot.id == trial.start.path) keep(fresh.take_path(*slot.path, *navmesh.markup.kinds[slot.kind]));
    return;
  }
  if (trial.start.manner != LinkTrial::Manner::straight) {
    keep(trial.start.manner == LinkTrial::Manner::shimmying ? fresh.jump(trial.start.side)
                                                            : try_winding(navmesh, trial, start));
    return;
  }
  const Attempt moved = keep(Runner(fresh).take_moves());
  const bool arrived = moved.outcome == Outcome::arrived;
  if (!arrived || is_about(moved.way.move, MoveTraits::Subject::chasm)) {
    Runner runner = fresh;
    const Attempt ran = keep(runner.go(Gait::run));
    if (ran.outcome == Outcome::nothing && runner.has_passed_edge()) keep(try_winding(navmesh, trial, start));
    // A run carries it past a floor just below, or into the far side of a pit.
    if (ran.way.falls && ran.outcome != Outcome::arrived) keep(Runner(fresh).go(Gait::walk));
    if (ran.way.falls) return;
    if (ran.outcome != Outcome::arrived) keep(Runner(fresh).crawl());
  }
  if (moved.way.moves > 0 && is_about(moved.way.move, MoveTraits::Subject::top) &&
      traits_of(moved.way.move).ending == MoveTraits::Ending::on_floor &&
      has_top_in_reach(navmesh, trial.start, fresh) && keep(Runner(fresh).mount()).outcome == Outcome::arrived)
    return;
  const bool on_top = arrived && moved.way.place.y > moved.from.y + navmesh.body.step_height;
  if (!on_top && has_top_in_reach(navmesh, trial.start, fresh)) keep(fresh.jump());
}

}  // namespace

bool has_mesh(NavMeshQuery& navmesh, LinkTrial& trial, Point place, Reach reach) {
  if (const std::optional<Point>& perch = trial.start.perch;
      perch && map_distance(place, *perch) < reach.aside + navmesh.body.radius && perch->y <= place.y + reach.above &&
      perch->y >= place.y - reach.below)
    return true;
  trial.questions.push_back({place, reach, navmesh.locate(place, reach).has_value()});
  return trial.questions.back().answer;
}

Reach landing_reach(const ControllerSettings& body) {
  const float upright = body.step_height + body.radius / 3;
  return {1.45F * body.radius, upright, upright};
}

float longest_fall(const MoveTable& table) {
  // Metres. A roll from any height does not make every cliff a way down.
  constexpr float highest = 50;
  const float rolled = span_of(table, MoveKind::roll, &MoveRow::height).value_or(Range{0, 0}).high;
  return std::min(std::max(table.max_drop, rolled), highest);
}

float longest_link(const ControllerSettings& body, const MoveTable& table) {
  float longest = body.run_speed * std::sqrt(2 * longest_fall(table) / std::max(body.gravity, 0.1F));
  for (const MoveRow& row : table.rows) {
    if (row.depth.high != unlimited || is_about(row.kind, MoveTraits::Subject::chasm))
      longest = std::max(longest, row.depth.high);
  }
  return std::min(longest, 10 * body.height) + 3 * body.height;
}

LinkTrial trial_from(NavMeshQuery& navmesh, const LinkTrial::Start& start) {
  LinkTrial trial{.start = start, .box = {start.place, start.place}};
  rehome(trial.attempts, navmesh.nav_worker.host);
  rehome(trial.questions, navmesh.nav_worker.host);
  ++navmesh.nav_worker.trials_made;
  ++navmesh.work;
  const ControllerSettings& body = navmesh.body;
  const std::optional<MotionState> state = [&] {
    TrackedLevel level(navmesh.surroundings_at(start.place), &trial.box);
    return place_here(body, start.place, yaw_of(on_ground(start.heading)), body.height / 3, level);
  }();
  if (state && state->grounded && map_distance(state->position, start.place) < body.radius)
    make_attempts(navmesh, trial, *state);
  trial.stamp = navmesh.stamp_of(trial.box, false);
  return trial;
}

}  // namespace traceur
