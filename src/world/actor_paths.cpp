// An actor on a path.
#include <algorithm>
#include <utility>

#include "movement/path/spline_follower.hpp"
#include "world/actor.hpp"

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

}  // namespace

void Actor::try_paths() {
  if (!can_start_move() || now() < state_.no_path_until || is_locked(character_, "path")) return;
  const Markup& markup = simulation_.state.markup;
  struct Entry {
    float distance;
    const Volume* volume;
  };
  InlineList<Entry, 16> entries;
  const auto consider = [&](const Volume& volume) {
    if (!volume.path || !state_.agent.may_enter(volume.path)) return;
    const Markup::Slot& slot = markup.paths[volume.path.index];
    const std::optional<float> distance =
        approach_to(*slot.path, markup.kinds[slot.kind]->style, volume.at_start, body(), motion_, state_.input);
    if (distance) entries.push_back({*distance, &volume});
  };
  if (state_.volumes.full()) {
    // The entry to a path may be one that it had no room to note.
    const Point feet = motion_.position;
    markup.volumes.for_each_touching({feet + Point(state_.shape.a), feet + Point(state_.shape.b), state_.shape.radius},
                                     consider);
  } else {
    for (const VolumeId id : state_.volumes) consider(*markup.volumes.find(id));
  }
  // The nearest first; one that is blocked gives way to the next.
  while (!entries.empty()) {
    Entry& nearest = *std::ranges::min_element(entries, {}, &Entry::distance);
    if (nearest.distance == unlimited || enter_path(*nearest.volume)) return;
    nearest.distance = unlimited;
  }
}

bool Actor::enter_path(const Volume& entry) {
  const Markup::Slot& slot = simulation_.state.markup.paths[entry.path.index];
  const std::shared_ptr<const PathKind> kind = kind_for(character_.tuning, simulation_.state.markup.kinds[slot.kind]);
  Surroundings level = surroundings_at(motion_.position);
  Mover mover(body(), level, motion_, state_.shape);
  PathRun run{entry.path};
  if (!SplineFollower(*slot.path, *kind, body(), level, mover, run).enter(entry.at_start, motion_)) return false;

  interrupt_action();
  if (character_.montage) end_playing(true);
  character_.path = slot.path;
  character_.path_kind = kind;
  character_.montage = run.montage(*kind);
  state_.driver = Driver::path;
  state_.path = run;
  state_.playhead = {*character_.montage, 0};
  state_.refusals.clear();
  state_.obstacle.reset();
  motion_.jump_wanted = 0;
  motion_.crouched = false;
  raise(EventKind::edge_start, kind->name).path = run.path;
  return true;
}

void Actor::run_path(Surroundings& level) {
  using Status = SplineFollower::Status;
  const PathKind& kind = *character_.path_kind;
  const Input input = allowed_input();
  state_.path_before = {state_.path.phase, state_.path.distance, state_.path.cycle, state_.path.time};
  Mover mover(body(), level, motion_, state_.shape);
  const Status status = SplineFollower(*character_.path, kind, body(), level, mover, state_.path)
                            .advance(input, simulation_.tick_seconds, motion_);
  state_.shape = mover.shape;
  play_path_cues();

  const bool lets_go = input.drop && kind.style == PathStyle::ladder;
  if (status == Status::trapped) {
    escape();
  } else if (status == Status::arrived && leave_path(false)) {
    return;
  } else if (status != Status::under_way || state_.path.leaving != 0) {
    cancel_path();
  } else if (lets_go || input.jump) {
    const Vec3 away = character_.path->facing * -push_off_speed;
    const Vec3 rise = world_up * std::sqrt(2 * body().gravity * body().jump_height);
    if (!leave_path(true)) return;
    give_velocity(flat(motion_.velocity) + away + (lets_go ? Vec3(0.0F) : rise), false);
    if (!lets_go) raise(EventKind::jump);
  }
}

// Follows the run from one montage to the next, and round its cycle.
void Actor::play_path_cues() {
  const MontageRef& now = state_.path.montage(*character_.path_kind);
  const float time = state_.path.time;
  const float half = character_.montage->length / 2;
  if (now != character_.montage || time < state_.playhead.time() - half) {
    // A cycle that turns back, or gives way to an exit, is cut short. An entry, and a whole turn, play to the end.
    const PathKind& kind = *character_.path_kind;
    const bool finished = now == character_.montage || character_.montage == kind.left_or_up.entry ||
                          character_.montage == kind.right_or_down.entry;
    if (finished) play_cues(state_.playhead.end());
    close_windows();
    character_.montage = now;
    state_.playhead = {*now, finished || state_.path.phase == PathRun::Phase::exiting ? 0.0F : time};
  }
  play_cues(time);
}

// Returns false, and changes nothing, if the body has no room to unfold.
bool Actor::leave_path(bool interrupted) {
  Surroundings level = surroundings_at(motion_.position);
  Mover mover(body(), level, motion_, state_.shape);
  if (!unfold(body(), mover, motion_)) return false;
  mover.store(motion_);
  state_.shape = mover.shape;
  end_path(interrupted);
  return true;
}

void Actor::cancel_path() {
  PathRun& run = state_.path;
  if (leave_path(true)) return;
  if (state_.dead) {
    end_path(true);
    motion_.velocity = Vec3(0.0F);
  } else if (run.leaving == 0) {
    run.leaving = run.distance > character_.path->spline.length() / 2 ? 1.0F : -1.0F;
  }
}

bool Actor::is_wedged() const {
  if (!state_.dead || state_.driver != Driver::controller) return false;
  const Capsule own = upright_capsule(body(), motion_.crouched);
  return state_.shape.a != own.a || state_.shape.b != own.b || state_.shape.radius != own.radius;
}

// It stays where it is until something pushes it, takes its floor away, or makes room.
void Actor::lie_wedged(Surroundings& level) {
  Mover mover(body(), level, motion_, state_.shape);
  const float seconds = simulation_.tick_seconds;
  float falling = 0;
  if (!unfold(body(), mover, motion_) && !mover.settle(10 * skin)) {
    falling = std::min(body().gravity * seconds - motion_.velocity.y, body().max_fall_speed);
    mover.fly(-world_up * (falling * seconds));
  }
  mover.store(motion_);
  state_.shape = mover.shape;
  motion_.velocity = motion_.grounded ? Vec3(0.0F) : -world_up * falling;
}

void Actor::end_path(bool interrupted) {
  const PathRun& run = state_.path;
  interrupted = interrupted || run.leaving != 0;
  close_windows();
  const bool crossed = !interrupted && run.way == run.way_in;
  Event& event = raise(crossed ? EventKind::edge_end : EventKind::edge_cancel, character_.path_kind->name);
  event.path = run.path;
  event.interrupted = interrupted;
  if (interrupted) {
    state_.no_path_until = now() + static_cast<std::uint64_t>(reentry_delay / simulation_.tick_seconds);
  }
  if (run.yielding != 0) {
    state_.no_path_until = state_.riding.waits_until =
        now() + static_cast<std::uint64_t>(yielding_wait / simulation_.tick_seconds);
  }
  character_.path.reset();
  character_.path_kind.reset();
  character_.montage.reset();
  motion_.peak = motion_.position.y;
  motion_.velocity.y = std::min(motion_.velocity.y, 0.0F);
  resume_control();
}

}  // namespace traceur
