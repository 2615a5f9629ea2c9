// Proves a link that a mode has offered. A copy of the character is given the link's input, and is stepped as a world
// would step it, with every mode's own functions.
#include "movement/context.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

// Seconds: to get into the mode, to get to the end, and for which it may stay in one place after and before that.
constexpr float longest_approach = 5;
constexpr float longest_crossing = 120;
constexpr float longest_standstill = 5;
constexpr float longest_standstill_before = 0.5F;

// Like the agent that will follow it, it enters no path or mode but the link's by choice.
class TrialListener final : public MovementListener {
 public:
  explicit TrialListener(ModeId mode) : mode_(mode) {}
  bool means_to_enter(const Character&, ModeId mode, PathId path) const override { return mode == mode_ && !path; }

 private:
  ModeId mode_;
};

}  // namespace

Attempt try_mode(NavMeshQuery& navmesh, LinkTrial& trial, const MotionState& start) {
  const ModeLink& link = trial.start.offer;
  NavWorker& worker = navmesh.nav_worker;
  const BodyMotions at_rest(worker.host);
  TrialListener listener(trial.start.mode);
  std::uint64_t tick = 0;
  const MovementWorld world{worker.scene, navmesh.modes, navmesh.markup, at_rest,
                            listener,     tick,          trial_step,     navmesh.body.height};
  Character character{.present = true,
                      .filter = navmesh.settings.filter,
                      .motion = start,
                      .shape = upright_capsule(navmesh.body, false),
                      .tuning = navmesh.tuning()};
  character.input = {.move = trial.start.heading, .gait = link.gait, .traverse = link.traverse};
  Vector<std::uint64_t> memory(navmesh.modes->words(), worker.host);
  Vector<RaisedEvent> raised(worker.host);
  Diagnostics diagnostics;
  const MovementContext::Workspace workspace{memory.data(), worker.triangles, worker.overflow, raised, diagnostics,
                                             false,         &trial.box};
  MovementContext(world, character, workspace, default_mode).finish_tick(start.position);

  Attempt attempt{.from = start.position};
  RoutePoint& way = attempt.way;
  way = {.passage = Passage::mode,
         .gait = link.gait,
         .heading = trial.start.heading,
         .run_up = link.jump_after.value_or(0),
         .mode = trial.start.mode,
         .traverse = link.traverse,
         .jumps = link.jump_after.has_value()};
  bool has_entered = false;
  bool has_jumped = false;
  float still = 0;
  for (; way.seconds < (has_entered ? longest_crossing : longest_approach) && !character.lost;
       way.seconds += trial_step) {
    ++tick;
    navmesh.work += link.traverse ? 6 : 2;
    const Point before = character.motion.position;
    raised.clear();
    const float along = glm::dot(Vec3(character.motion.position - start.position), on_ground(way.heading));
    character.input.jump = way.jumps && !has_jumped && along >= way.run_up;
    has_jumped = has_jumped || character.input.jump;
    MovementContext context(world, character, workspace, character.mode);
    context.choose_mode();
    has_entered = has_entered || character.mode == way.mode;
    context.finish_tick(context.advance(false).feet);
    way.place = character.motion.position;
    trial.box = joined(trial.box, {way.place - Point(navmesh.body.height), way.place + Point(navmesh.body.height)});
    if (character.report.landed) attempt.fall = std::max(attempt.fall, character.report.fall_height);
    still = glm::distance(before, way.place) < 0.01F * navmesh.body.radius ? still + trial_step : 0;
    if (character.landed_hard || still > (has_entered ? longest_standstill : longest_standstill_before)) break;
    if (has_entered && character.mode != way.mode && context.flags().free_moving && character.motion.grounded &&
        has_mesh(navmesh, trial, way.place, landing_reach(navmesh.body))) {
      attempt.outcome = Attempt::Outcome::arrived;
      return attempt;
    }
  }
  if (character.lost) attempt.fall = unlimited;
  if (has_entered)
    attempt.outcome = character.lost || character.landed_hard ? Attempt::Outcome::fell : Attempt::Outcome::stranded;
  return attempt;
}

}  // namespace traceur
