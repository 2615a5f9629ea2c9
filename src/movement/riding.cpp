// A character among bodies that move: carried, pushed and crushed by them.
#include <algorithm>
#include <utility>

#include "movement/context.hpp"

namespace traceur {
namespace {

// In body radii. A mode that is pushed further off its path in one tick would be seen to snap back.
constexpr float most_nudge = 0.25F;

// The first of `pins` that is too heavy to be pushed off again.
BodyId crusher(const Pins& pins, const BodyMotions& bodies, const ControllerSettings& body) {
  for (const Pin& pin : pins) {
    const BodyMotion* motion = bodies.find(pin.body);
    if (motion == nullptr || motion->body.mass <= 0 || motion->body.mass > body.push_mass) return pin.body;
  }
  return {};
}

}  // namespace

void MovementContext::ride() {
  Riding& riding = character.riding;
  const std::uint64_t placed_in = std::exchange(riding.placed_in, 0);
  const bool just_placed =
      placed_in != 0 && placed_in == BodyMotions::stamp_of(world.scene, motion().position, body().height);
  if (!flags().simulated || character.lost) return;
  const bool was_pinned = !riding.pins.empty();
  const bool was_crushed = static_cast<bool>(crusher(riding.pins, world.bodies, body()));
  const bool is_attached = flags().riding == ModeFlags::Riding::attached;
  if (!is_attached) {
    riding.floor = motion().ground.source.body;
    riding.base = motion().grounded ? riding.floor : BodyId{};
    if (motion().grounded) motion().carried = ground_velocity();
    if (flags().riding == ModeFlags::Riding::none) motion().carried = Vec3(0.0F);
  }
  if (just_placed && !world.bodies.all().empty()) return;

  Shift shift = is_attached ? world.bodies.shift_of(riding.base) : own_shift();
  if (character.montage_run) {
    for (Hold& hold : character.montage_run->holds) {
      const Shift& holder = world.bodies.shift_of(hold.source.body);
      hold.point = holder(hold.point);
      hold.normal = holder.rotated(hold.normal);
    }
  }
  if (mode().carry != nullptr) {
    MovementContext call = calling(character.mode);
    mode().carry(call, shift);
  }
  if (is_attached) motion().carried = velocity_of(riding.base, motion().position);
  // In a run-up the feet are still on the floor, whatever the obstacle does.
  world.listener.carried(character, is_attached && status().in_run_up ? own_shift() : shift);
  give_way_to_bodies(shift);
  if (riding.pins.empty()) {
    if (was_pinned) cancel();
    return;
  }
  motion().velocity = motion().carried = Vec3(0.0F);
  motion().peak = motion().position.y;
  const BodyId crushing = crusher(riding.pins, world.bodies, body());
  if (crushing && !was_crushed) raise(EventKind::crushed).body = crushing;
}

// That of the ground; or in the air, that of the ground as it was when the character left it.
Shift MovementContext::own_shift() const {
  if (flags().riding == ModeFlags::Riding::none) return {};
  if (!motion().grounded) return {motion().position, Point(motion().carried * seconds())};
  return world.shift_of(motion().ground.source, motion().ground.normal);
}

Vec3 MovementContext::ground_velocity() const {
  return Vec3(world.shift_of(motion().ground.source, motion().ground.normal).travel_of(motion().position)) / seconds();
}

void MovementContext::give_way_to_bodies(const Shift& shift) {
  TrackedLevel here = surroundings_at(motion().position);
  const Point start = motion().position;
  // It is the centre of the capsule's lower end that keeps its distance from a floor that tilts.
  const Vec3 travel(shift.travel_of(start + Point(world_up * (skin + character.shape.radius))));
  motion().ground.point = own_shift()(motion().ground.point);
  motion().ground.normal = glm::normalize(shift.rotated(motion().ground.normal));
  motion().yaw = wrap_degrees(motion().yaw + shift.yaw);
  motion().velocity = shift.turned(motion().velocity);
  motion().peak += travel.y;

  Mover moved(body(), here, motion(), character.shape);
  BodyPush push(here, moved, world.bodies, character.filter, travel, character.riding.pins);
  if (!push.carry(travel) && !motion().grounded && flags().free_moving) {
    // It has met something in the air, and from here on the controller deals with its whole speed.
    motion().velocity += std::exchange(motion().carried, Vec3(0.0F));
    motion().peak = start.y + fall_for(std::min(motion().velocity.y, 0.0F), body());
  }
  character.riding.pins = push.give_way();
  if (travel == Vec3(0.0F) && !push.pushed()) return;
  const bool tilted = std::abs(shift.rotation.x) + std::abs(shift.rotation.z) > 0;
  if ((push.pushed() || tilted) && moved.footing && character.riding.pins.empty()) moved.settle(body().step_height);
  moved.store(motion());
  const bool knocked_off = glm::distance(motion().position, start + Point(travel)) > most_nudge * body().radius;
  if (knocked_off && !flags().pushed && character.riding.pins.empty()) cancel();
}

void MovementContext::change_base(SurfaceTag surface_before) {
  if (!motion().grounded || flags().riding == ModeFlags::Riding::attached) return;
  const BodyId ground = motion().ground.source.body;
  const bool same_surface = motion().ground.source.surface == surface_before || world.markup.surfaces.all.empty();
  if (ground == character.riding.base && same_surface && !character.report.landed) return;
  character.riding.base = ground;
  const Vec3 carried = ground_velocity();
  const Vec3 surplus = std::exchange(motion().carried, carried) - carried;
  if (surplus == Vec3(0.0F)) return;
  motion().velocity += flat(surplus);
  if (!character.report.landed || surplus.y == 0) return;
  // What hurts is the speed against the ground, and not the way down.
  character.report.impact_speed = std::max(character.report.impact_speed - surplus.y, 0.0F);
  character.report.fall_height = fall_for(character.report.impact_speed, body());
}

}  // namespace traceur
