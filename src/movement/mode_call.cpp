// What a mode may read and do within its own function. Entering and leaving are in transitions.cpp.
#include <algorithm>

#include "movement/context.hpp"

namespace traceur {
namespace {

// Seconds. The same reason again within this time is the same refusal.
constexpr float refusal_memory = 0.5F;
// The cosine of the angle between two faces that count as one obstacle.
constexpr float same_face = 0.9F;

ControllerSettings on_surface(ControllerSettings body, const SurfaceDef& surface) {
  for (float* rate : {&body.acceleration, &body.braking}) *rate *= surface.friction;
  for (float* speed : {&body.walk_speed, &body.run_speed, &body.sprint_speed, &body.crouch_speed})
    *speed *= surface.speed;
  return body;
}

}  // namespace

CharacterId ModeCall::id() const { return context_of(*this).character.id; }

float ModeCall::seconds_in_mode() const {
  const MovementContext& self = context_of(*this);
  const auto ticks = static_cast<std::int64_t>(self.now() - self.character.entered_on);
  return static_cast<float>(std::max<std::int64_t>(ticks, 0)) * seconds();
}

void* ModeCall::bytes() const {
  const MovementContext& self = context_of(*this);
  return self.world.modes->memory_of(self.called_, self.workspace.mode_memory).data();
}

void* ModeCall::user() const {
  const MovementContext& self = context_of(*this);
  return (*self.world.modes)[self.called_].user;
}

UserData& ModeCall::user_data() const { return context_of(*this).character.user_data; }

const VolumeDef* ModeCall::volume() const {
  const MovementContext& self = context_of(*this);
  for (const VolumeId id : self.character.volumes) {
    const VolumeDef& def = self.world.markup.volumes.find(id)->def;
    if (def.type == (*self.world.modes)[self.called_].name) return &def;
  }
  return nullptr;
}

bool ModeCall::is_in_volume(Point place) const {
  const MovementContext& self = context_of(*this);
  return std::ranges::any_of(self.character.volumes, [&](VolumeId id) {
    const Volume& volume = *self.world.markup.volumes.find(id);
    return volume.def.type == (*self.world.modes)[self.called_].name && touches(volume, {place, place, 0});
  });
}

const LevelContacts& ModeCall::contacts() const { return context_of(*this).character.report.contacts; }
const ModeFlags& ModeCall::current_flags() const { return context_of(*this).flags(); }
bool ModeCall::plays_montage() const { return context_of(*this).character.montage != nullptr; }

ModeStatus MovementContext::status() const {
  ModeStatus status{.montage_time = character.playhead.time(), .right_of_way = seconds_in_mode()};
  if (mode().status != nullptr) mode().status(calling(character.mode), status);
  return status;
}

namespace {

bool is_locked_by_movement(const MovementContext& self, const Name& action) {
  const Character& character = self.character;
  return (character.has_locks && std::ranges::find(character.locks, action) != character.locks.end()) ||
         (self.mode().locks != nullptr && self.mode().locks(self.calling(character.mode), action));
}

}  // namespace

bool MovementContext::is_locked(const Name& action) const {
  return is_locked_by_movement(*this, action) || world.listener.locks(character, action);
}

Input MovementContext::allowed_input() const {
  if (character.dead) return {};
  Input input = character.input;
  input.traverse = input.traverse || now() < character.traverse_until;
  if (now() < character.riding.waits_until) input.move = Vec2(0.0F);
  if (character.has_locks || mode().locks != nullptr) {
    if (input.gait == Gait::sprint && is_locked_by_movement(*this, "sprint")) input.gait = Gait::run;
    input.jump = input.jump && !is_locked_by_movement(*this, "jump");
    input.drop = input.drop && !is_locked_by_movement(*this, "drop");
    input.crouch = input.crouch && !is_locked_by_movement(*this, "crouch");
  }
  world.listener.restrict_input(character, input);
  return input;
}

Input ModeCall::input() const {
  Input input = context_of(*this).allowed_input();
  input.traverse = input.traverse && !context_of(*this).is_locked("traverse");
  return input;
}

Event& ModeCall::raise(EventKind kind, const Name& name) {
  MovementContext& self = context_of(*this);
  const Source& ground = motion().ground.source;
  const std::uint64_t order = std::uint64_t{id().index} << 32U | self.character.events_raised++;
  self.workspace.raised.push_back(
      {order, {kind, id(), name, motion().position, glm::length(motion().velocity), 0, ground.body, ground.surface}});
  return self.workspace.raised.back().event;
}

void ModeCall::refuse(Refusal refusal) {
  MovementContext& self = context_of(*this);
  refusal.mode = (*self.world.modes)[self.called_].name;
  Decision decision;
  decision.refusals.push_back(refusal);
  self.note_refusals(decision);
}

void MovementContext::note_refusals(const Decision& decision) {
  const Refusal& reason = decision.refusals.front();
  const bool recent =
      !character.refusals.empty() && static_cast<float>(now() - character.refused_on) * seconds() <= refusal_memory;
  const bool same_obstacle = !decision.obstacle || !character.obstacle ||
                             glm::dot(decision.obstacle->normal, character.obstacle->normal) > same_face;
  if (!recent || !same_obstacle || reason.check != character.refusals.front().check ||
      reason.move != character.refusals.front().move || !(reason.mode == character.refusals.front().mode)) {
    raise(EventKind::refusal, name_of(reason.check)).refusal = reason;
  }
  character.refusals = decision.refusals;
  character.refused_on = now();
  character.obstacle = decision.obstacle;
}

void MovementContext::raise_cue(const Cue& cue) {
  constexpr EnumTable<Cue::Kind, EventKind> events{{Cue::Kind::open, EventKind::window_open},
                                                   {Cue::Kind::notify, EventKind::notify},
                                                   {Cue::Kind::close, EventKind::window_close}};
  raise(events[cue.kind], cue.name);
}

void MovementContext::play_cues(float until) {
  while (const std::optional<Cue> cue = character.playhead.next(*character.montage, until)) raise_cue(*cue);
}

void MovementContext::close_windows(Playhead& playhead, const Montage& montage) {
  while (const std::optional<Cue> cue = playhead.interrupt(montage)) {
    raise(EventKind::window_close, cue->name).interrupted = true;
  }
}

Surroundings& ModeCall::level() const {
  const MovementContext& self = context_of(*this);
  if (!self.level_) {
    const MovementContext::Workspace& space = self.workspace;
    self.level_.emplace(
        Surroundings(self.world.scene, self.character.filter, motion().position, space.cache, space.overflow),
        space.reached);
  }
  return *self.level_;
}

Mover ModeCall::mover() const { return {body(), level(), motion(), context_of(*this).character.shape}; }

void ModeCall::apply(const Mover& mover) {
  Character& character = context_of(*this).character;
  const bool was_grounded = motion().grounded;
  mover.store(motion());
  character.shape = mover.shape;
  // A mode need not fall freely, so its fall is the one that gives its speed.
  const float falling = std::max(-motion().velocity.y, 0.0F);
  motion().peak = motion().position.y + (motion().grounded ? 0.0F : fall_for(falling, body()));
  if (was_grounded || !motion().grounded) return;
  character.report = {false, true, fall_for(falling, body()), falling};
  motion().air_time = 0;
  motion().jumping = false;
}

Collisions ModeCall::move_and_slide() {
  Vec3& velocity = motion().velocity;
  velocity = is_finite(glm::length(velocity)) ? at_most(velocity, fastest_given) : Vec3(0.0F);
  Mover moved = mover();
  const Collisions met =
      moved.footing && velocity.y <= 0 ? moved.walk(flat(velocity) * seconds()) : moved.fly(velocity * seconds());
  apply(moved);
  context_of(*this).character.report.contacts.add(met.contacts, level());
  velocity = met.planes.clip(moved.footing ? flat(velocity) : velocity);
  return met;
}

void MovementContext::run_controller(const Input& input, float duration) {
  const Point before = motion().position;
  const bool was_crouched = motion().crouched;
  if (const SurfaceDef* ground = surface()) {
    character.report = step_controller(on_surface(body(), *ground), input, duration, level(), motion());
  } else {
    character.report = step_controller(body(), input, duration, level(), motion());
  }
  if (motion().crouched != was_crouched) character.shape = upright_capsule(body(), motion().crouched);
  if (character.report.jumped) raise(EventKind::jump).place = before;
}

void ModeCall::walk(const Input& input) {
  MovementContext& self = context_of(*this);
  const bool is_upright = self.character.shape == upright_capsule(body(), motion().crouched);
  if (is_upright || self.stand_up()) self.run_controller(input, seconds());
}

void ModeCall::attach_to(BodyId body) { context_of(*this).character.riding.base = body; }

Vec3 ModeCall::velocity_of(BodyId body, Point place) const {
  return Vec3(context_of(*this).world.bodies.shift_of(body).travel_of(place)) / seconds();
}

}  // namespace traceur
