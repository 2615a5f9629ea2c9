// Ledges, narrow gaps and ladders.
#include <algorithm>
#include <utility>

#include "movement/context.hpp"
#include "movement/path/spline_follower.hpp"
#include "movement/soundness.hpp"

namespace traceur {
namespace {

// Seconds after a path was cut short in which none is entered, or a held stick would undo the cancel at once.
constexpr float reentry_delay = 0.4F;
// Metres a second at which a climber who lets go moves away from the rungs. Any faster, and a landing roll
// would spin it round to go that way.
constexpr float push_off_speed = 0.45F;
// Seconds that one who has backed off a path stands by, for the other to get off it too.
constexpr float yielding_wait = 1.5F;

std::shared_ptr<const PathKind> kind_for(const Tuning& tuning, const std::shared_ptr<const PathKind>& shared) {
  if (!tuning.path_kinds) return shared;
  const auto own = std::ranges::find_if(*tuning.path_kinds, [&](const PathKind& kind) {
    return kind.name == shared->name && kind.style == shared->style;
  });
  return own != tuning.path_kinds->end() ? std::shared_ptr<const PathKind>(tuning.path_kinds, &*own) : shared;
}

bool enter_path(MovementContext& self, const Volume& entry) {
  Character& character = self.character;
  const Markup::Slot& slot = self.world.markup.paths[entry.path.index];
  const std::shared_ptr<const PathKind> kind = kind_for(character.tuning, self.world.markup.kinds[slot.kind]);
  Mover mover = self.mover();
  PathRun run{entry.path};
  if (!SplineFollower(*slot.path, *kind, self.body(), self.level(), mover, run).enter(entry.at_start, character.motion))
    return false;

  self.switch_to(*self.world.modes->find("path"));
  character.path = {slot.path, kind, run};
  character.montage = run.montage(*kind);
  character.playhead = {*character.montage, 0};
  character.refusals.clear();
  character.obstacle.reset();
  character.motion.jump_wanted = 0;
  character.motion.crouched = false;
  self.raise(EventKind::edge_start, kind->name).path = run.path;
  return true;
}

void try_paths(ModeCall& call) {
  MovementContext& self = context_of(call);
  if (self.character.volumes.empty() || !self.can_grab() || self.now() < self.character.no_path_until ||
      self.is_locked("path"))
    return;
  const Markup& markup = self.world.markup;
  struct Entry {
    float distance;
    const Volume* volume;
  };
  InlineList<Entry, 16> entries;
  const auto consider = [&](const Volume& volume) {
    if (!volume.path || !self.world.listener.means_to_enter(self.character, default_mode, volume.path)) return;
    const Markup::Slot& slot = markup.paths[volume.path.index];
    const std::optional<float> distance = approach_to(*slot.path, markup.kinds[slot.kind]->style, volume.at_start,
                                                      self.body(), self.motion(), self.character.input);
    if (distance) entries.push_back({*distance, &volume});
  };
  if (self.character.volumes.full()) {
    // The entry to a path may be one that it had no room to note.
    markup.volumes.for_each_touching(capsule_of(self.character), consider);
  } else {
    for (const VolumeId id : self.character.volumes) consider(*markup.volumes.find(id));
  }
  // The nearest first; one that is blocked gives way to the next.
  while (!entries.empty()) {
    Entry& nearest = *std::ranges::min_element(entries, {}, &Entry::distance);
    if (nearest.distance == unlimited || enter_path(self, *nearest.volume)) return;
    nearest.distance = unlimited;
  }
}

// Follows the run from one montage to the next, and round its cycle.
void play_path_cues(MovementContext& self) {
  Character& character = self.character;
  const PathKind& kind = *character.path->kind;
  const PathRun& run = character.path->run;
  const MontageRef& now = run.montage(kind);
  if (now != character.montage || run.time < character.playhead.time() - character.montage->length / 2) {
    // A cycle that turns back, or gives way to an exit, is cut short. An entry, and a whole turn, play to the end.
    const bool finished = now == character.montage || character.montage == kind.left_or_up.entry ||
                          character.montage == kind.right_or_down.entry;
    if (finished) self.play_cues(character.playhead.end());
    self.close_windows(character.playhead, *character.montage);
    character.montage = now;
    character.playhead = {*now, finished || run.phase == PathRun::Phase::exiting ? 0.0F : run.time};
  }
  self.play_cues(run.time);
}

void step_path(ModeCall& call) {
  using Status = SplineFollower::Status;
  MovementContext& self = context_of(call);
  auto& [path, kind, run, before] = *self.character.path;
  const Input input = self.allowed_input();
  before = {run.phase, run.distance, run.cycle, run.time};
  Mover mover = self.mover();
  const Status status =
      SplineFollower(*path, *kind, self.body(), self.level(), mover, run).advance(input, self.seconds(), self.motion());
  self.character.shape = mover.shape;
  play_path_cues(self);

  const bool lets_go = input.drop && kind->style == PathStyle::ladder;
  if (status == Status::trapped) {
    self.escape();
  } else if (status == Status::arrived && self.leave()) {
    return;
  } else if (status != Status::under_way || run.leaving != 0) {
    self.cancel();
  } else if (lets_go || input.jump) {
    const Vec3 away = path->facing * -push_off_speed;
    const Vec3 rise = world_up * speed_to_rise(self.body().jump_height, self.body());
    if (!self.leave(true)) return;
    self.give_velocity(flat(self.motion().velocity) + away + (lets_go ? Vec3(0.0F) : rise), false);
    if (!lets_go) self.raise(EventKind::jump);
  }
}

void go_to_nearer_end(ModeCall& call) {
  MovementContext& self = context_of(call);
  PathRide& ride = *self.character.path;
  if (self.character.dead) {
    self.end_mode(true);
    self.motion().velocity = Vec3(0.0F);
  } else if (ride.run.leaving == 0) {
    ride.run.leaving = ride.run.distance > ride.path->spline.length() / 2 ? 1.0F : -1.0F;
  }
}

void leave_path(ModeCall& call, bool interrupted) {
  MovementContext& self = context_of(call);
  Character& character = self.character;
  const PathRun& run = character.path->run;
  interrupted = interrupted || run.leaving != 0;
  self.close_windows(character.playhead, *character.montage);
  const bool crossed = !interrupted && run.way == run.way_in;
  Event& event = self.raise(crossed ? EventKind::edge_end : EventKind::edge_cancel, character.path->kind->name);
  event.path = run.path;
  event.interrupted = interrupted;
  if (interrupted) character.no_path_until = self.tick_in(reentry_delay);
  if (run.yielding != 0) character.no_path_until = character.riding.waits_until = self.tick_in(yielding_wait);
  character.path.reset();
  character.montage.reset();
  character.motion.peak = character.motion.position.y;
  character.motion.velocity.y = std::min(character.motion.velocity.y, 0.0F);
}

void describe_path(const ModeCall& call, ModeStatus& status) {
  const auto& [path, kind, run, before] = *context_of(call).character.path;
  const float length = path->spline.length();
  status.state = state_of(kind->style);
  status.montage_time = run.time;
  status.path = run.path;
  status.path_distance = run.distance;
  status.forward = run.way_in > 0;
  status.onward = heading_along(*path, kind->style, run.distance) * run.way_in;
  status.duration = length / (kind->speed * std::sqrt(call.body().height / ControllerSettings{}.height));
  // First one who is getting off, then one who is already making way for a third. Then on a ladder the higher, and
  // otherwise the one who has come further.
  constexpr double beyond_any_place = 1e8;
  const float come = status.forward ? run.distance : length - run.distance;
  const int rank = (run.phase == PathRun::Phase::exiting ? 2 : 0) + (run.yielding != 0 ? 1 : 0);
  status.right_of_way = rank * beyond_any_place + (kind->style == PathStyle::ladder ? call.motion().position.y : come);
}

void take_back_tick(ModeCall& call, Point start) {
  MovementContext& self = context_of(call);
  auto& [path, kind, run, before] = *self.character.path;
  if (run.phase != before.phase) return;
  // It may have changed shape since, or a body may have taken its place.
  const bool grounded = self.motion().grounded;
  self.slide_to(start);
  self.motion().grounded = grounded;
  run.distance = before.distance;
  run.cycle = before.cycle;
  run.time = before.time;
  run.speed = 0;
  self.motion().velocity = Vec3(0.0F);
}

void back_off_path(ModeCall& call) {
  PathRun& run = context_of(call).character.path->run;
  run.yielding = -run.way;
  if (run.phase == PathRun::Phase::entering) context_of(call).cancel();
}

bool is_locked_by_path(const ModeCall& call, const Name& action) {
  const auto& locks = context_of(call).character.path->kind->locks;
  return std::ranges::find(locks, action) != locks.end();
}

bool path_is_sound(const Character& character) {
  if (!character.path || !character.montage) return false;
  const PathRide& ride = *character.path;
  const PathRun& run = ride.run;
  const auto is_on = [&](PathRun::Phase phase, float distance) {
    return (phase != PathRun::Phase::sliding || ride.kind->slide) &&
           within(distance, -largest_shape, ride.path->spline.length() + largest_shape);
  };
  return is_sign(run.way_in) && is_sign(run.way) && is_sign(run.side) && (run.leaving == 0 || is_sign(run.leaving)) &&
         (run.yielding == 0 || is_sign(run.yielding)) && is_on(run.phase, run.distance) &&
         is_on(ride.before.phase, ride.before.distance) && std::abs(run.speed) <= greatest_speed &&
         within(run.time, 0, longest_montage) && within(run.first_rate, 0, greatest_speed) &&
         within(run.last_rate, 0, greatest_speed) && is_near(run.origin, character) && is_sound(run.root) &&
         is_near(ride.path->def.points.front(), character);
}

}  // namespace

MovementMode path_mode() {
  return {.name = "path",
          .order = 100,
          .flags = {.riding = ModeFlags::Riding::none,
                    .landing_roll = false,
                    .by_name = false,
                    .own_events = true,
                    .forces = false},
          .rule = try_paths,
          .step = step_path,
          .leave = leave_path,
          .status = describe_path,
          .locks = is_locked_by_path,
          .no_room = go_to_nearer_end,
          .hold_back = take_back_tick,
          .make_way = back_off_path,
          .is_sound = [](const ModeCall& call, bool current) {
            return !current || path_is_sound(context_of(call).character);
          }};
}

}  // namespace traceur
