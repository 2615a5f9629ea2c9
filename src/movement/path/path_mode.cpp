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

// Where a path is got onto.
struct PathEntry {
  enum class Place : std::uint8_t { start, end, rungs };
  const Markup::Slot* slot;
  Place place;
  float distance;
};

std::optional<Refusal> enter_path(MovementContext& self, const PathEntry& entry) {
  Character& character = self.character;
  const Markup::Slot& slot = *entry.slot;
  const std::shared_ptr<const PathKind> kind = kind_for(character.tuning, self.world.markup.kinds[slot.kind]);
  Mover mover = self.mover();
  PathRun run{slot.id};
  SplineFollower follower(self.world.placed(*slot.path), *kind, self.body(), self.level(), mover, run);
  if (std::optional<Refusal> refusal = entry.place == PathEntry::Place::rungs
                                           ? follower.take_hold(character.motion)
                                           : follower.enter(entry.place == PathEntry::Place::start, character.motion))
    return refusal;

  self.switch_to(*self.world.modes->find("path"));
  character.path = {slot.path, kind, run};
  character.montage = run.montage(*kind);
  character.playhead = {*character.montage, run.time};
  self.attach_to(slot.path->def.body);
  character.refusals.clear();
  character.obstacle.reset();
  character.motion.jump_wanted = 0;
  character.motion.crouched = false;
  self.raise(EventKind::edge_start, kind->name).path = run.path;
  return std::nullopt;
}

// Calls `visit(slot, place)` for each place that the character may be near.
template <typename Visit>
void for_each_nearby_entry(const MovementContext& self, const Visit& visit) {
  using enum PathEntry::Place;
  const Markup& markup = self.world.markup;
  const auto at_volume = [&](const Volume& volume) {
    if (volume.path) visit(markup.paths[volume.path.index], volume.at_start ? start : end);
  };
  if (self.character.volumes.full()) {
    // The entry to a path may be one that it had no room to note.
    markup.volumes.for_each_touching(capsule_of(self.character), at_volume);
  } else {
    for (const VolumeId id : self.character.volumes) at_volume(*markup.volumes.find(id));
  }
  // Metres: the foot of a ladder that leans is out to the side of one who is high on it.
  constexpr double aside = 3;
  const Point feet = self.motion().position;
  markup.volumes.for_each_in({feet - Point(aside, 1000, aside), feet + Point(aside, 0, aside)},
                             [&](const Volume& volume) {
                               if (volume.path && volume.at_start) visit(markup.paths[volume.path.index], rungs);
                             });
  for (const std::uint32_t index : markup.carried_paths) {
    const Markup::Slot& slot = markup.paths[index];
    if (self.world.bodies.find(slot.path->def.body) == nullptr) continue;
    for (const PathEntry::Place place : {start, end, rungs}) visit(slot, place);
  }
}

void try_paths(ModeCall& call) {
  MovementContext& self = context_of(call);
  const Markup& markup = self.world.markup;
  if (markup.paths.empty() || self.character.input.move == Vec2(0.0F) || !self.can_grab() ||
      self.now() < self.character.no_path_until)
    return;
  InlineList<PathEntry, 16> entries;
  for_each_nearby_entry(self, [&](const Markup::Slot& slot, PathEntry::Place place) {
    const PathStyle style = markup.kinds[slot.kind]->style;
    const bool is_rungs = place == PathEntry::Place::rungs;
    if ((is_rungs && style != PathStyle::ladder) ||
        !self.world.listener.means_to_enter(self.character, default_mode, slot.id))
      return;
    const PlacedPath path = self.world.placed(*slot.path);
    const std::optional<float> distance = is_rungs ? approach_to_rungs(path, self.body(), self.motion(), call.input())
                                                   : approach_to(path, style, place == PathEntry::Place::start,
                                                                 self.body(), self.motion(), self.character.input);
    if (distance) entries.push_back({&slot, place, *distance});
  });
  if (entries.empty() || self.is_locked("path")) return;
  // The nearest first; one that is blocked gives way to the next.
  std::optional<Refusal> reason;
  for (std::size_t tries = 0; tries < entries.size(); ++tries) {
    PathEntry& nearest = *std::ranges::min_element(entries, {}, &PathEntry::distance);
    const std::optional<Refusal> refusal = enter_path(self, nearest);
    if (!refusal) return;
    if (!reason) reason = refusal;
    nearest.distance = unlimited;
  }
  if (self.motion().grounded) call.refuse(*reason);
}

void carry_along_path(ModeCall& call, Shift& shift) {
  MovementContext& self = context_of(call);
  PathRide& ride = *self.character.path;
  call.attach_to(ride.path->def.body);
  shift = self.world.bodies.shift_of(ride.path->def.body);
  if (!shift.any()) return;
  ride.run.origin = shift(ride.run.origin);
  ride.run.turned = wrap_degrees(ride.run.turned + shift.yaw);
}

void end_without_body(ModeCall& call) {
  MovementContext& self = context_of(call);
  const BodyId body = self.character.path->path->def.body;
  if (body && self.world.bodies.find(body) == nullptr && !self.leave(true)) self.escape();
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
  const PlacedPath placed = self.world.placed(*path);
  const Status status = SplineFollower(placed, *kind, self.body(), self.level(), mover, run)
                            .advance(input, self.seconds(), self.motion());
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
    const Vec3 away = placed.facing * -push_off_speed;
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
  status.onward = heading_along(context_of(call).world.placed(*path), kind->style, run.distance) * run.way_in;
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
         within(run.stand_off, 0, largest_shape) &&
         (ride.path->def.body || is_near(ride.path->def.points.front(), character));
}

}  // namespace

MovementMode path_mode() {
  return {.name = "path",
          .order = 100,
          .flags = {.riding = ModeFlags::Riding::attached,
                    .landing_roll = false,
                    .by_name = false,
                    .own_events = true,
                    .forces = false},
          .rule = try_paths,
          .transition = end_without_body,
          .step = step_path,
          .leave = leave_path,
          .status = describe_path,
          .locks = is_locked_by_path,
          .carry = carry_along_path,
          .no_room = go_to_nearer_end,
          .hold_back = take_back_tick,
          .make_way = back_off_path,
          .is_sound = [](const ModeCall& call, bool current) {
            return !current || path_is_sound(context_of(call).character);
          }};
}

}  // namespace traceur
