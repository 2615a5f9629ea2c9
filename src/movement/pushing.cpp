// A character among light bodies that a host's physics moves. That physics does not know of the character, so every
// contact between the two is made here, and a tick ahead.
#include <algorithm>

#include "collision/body_selection.hpp"
#include "movement/context.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur {
namespace {

constexpr std::size_t most_bodies = 8;
// Metres. A body that covers more in one tick is not seen coming, and shoves the character before it is stopped.
constexpr double furthest_throw = 1;
// m/s². It turns `push_mass` into a force.
constexpr float standard_gravity = 9.81F;
// The share of its own speed at which a character pushes the heaviest body that it can.
constexpr float laden_pace = 0.3F;
// A small body is sent on this many times as fast, or the character would catch it up and tread on it.
constexpr float kick = 1.4F;
// The cosine of the angle to a face within which hands do not slip, so that the body goes the character's way.
constexpr float grip_cosine = 0.85F;
// Metres a second at which a body is eased away from the character, or off its head.
constexpr float parting_speed = 0.5F;
// The height of a unit direction above which a body lies on the character.
constexpr float overhead = 0.7F;

struct LightBodies final : BodySink {
  LightBodies(const BodyMotions& all, const Box& round, Filter seen, float most_mass)
      : motions(all), reach(round), filter(seen), heaviest(most_mass) {}

  void take(const MovableBody& body) override {
    if (body.mass <= 0 || body.mass > heaviest || (body.layers & filter.layers) == 0) return;
    const BodyMotion* motion = motions.find(body.id);
    if (motion == nullptr) return;
    const double throw_length = std::min(glm::length(motion->shift.travel), furthest_throw);
    if (overlap(widened(motion->swept, throw_length), reach) && overlap(body.bounds, searched())) nearby.offer(*motion);
  }
  Box searched() const { return widened(reach, furthest_throw); }

  const BodyMotions& motions;
  Box reach;
  Filter filter;
  float heaviest;
  FirstMotions<most_bodies> nearby;
};

struct Touch {
  Point place;
  /// Unit, toward the body.
  Vec3 direction;
  /// Metres between the two.
  float gap;
};

// Where `shape` is within `touch` metres of the selected body, or else would be after going by `closing`.
std::optional<Touch> find_contact(Surroundings& level, Capsule shape, float touch, Vec3 closing) {
  shape.radius += touch;
  if (const std::optional<Hit> hit = level.deepest(shape)) {
    return Touch{level.to_world(hit->point), -hit->normal, touch - hit->depth};
  }
  const std::optional<Hit> hit = level.sweep(shape, closing);
  if (!hit) return std::nullopt;
  return Touch{level.to_world(hit->point), -hit->normal, touch - hit->fraction * glm::dot(closing, hit->normal)};
}

// Metres a second at which a character that goes at `speed` sends a body on.
float pace_for(const MovableBody& loose, float speed, Point feet, const ControllerSettings& body) {
  const float pace = speed * glm::mix(1.0F, laden_pace, loose.mass / body.push_mass);
  if (loose.bounds.high.y - feet.y > body.step_height) return pace;
  // One that is low and broad is a step: to push it would be to pull the floor from under the next stride.
  const Point size = loose.bounds.high - loose.bounds.low;
  return std::max(size.x, size.z) > 1.5 * body.radius ? 0 : kick * pace;
}

}  // namespace

void MovementContext::push_bodies(Vector<std::pair<std::uint64_t, Push>>& pushes) {
  if (character.lost || character.dead) return;
  // Metres kept between the two: more than a body falls in one tick, after it has been stopped.
  const float cushion = 2 * skin + 2 * standard_gravity * seconds() * seconds();
  const bool on_foot = flags().free_moving && motion().grounded && character.riding.pins.empty();
  const Vec3 wanted = on_foot ? wanted_velocity(body(), allowed_input(), motion().crouched) : Vec3(0.0F);
  const Point feet = motion().position;
  const Box round{feet + Point(glm::min(character.shape.a, character.shape.b)),
                  feet + Point(glm::max(character.shape.a, character.shape.b))};
  const float reach = character.shape.radius + 2 * cushion + glm::length(wanted) * seconds();
  LightBodies light(world.bodies, widened(round, reach), character.filter, body().push_mass);
  world.scene.find_movable_bodies(light.searched(), light);
  if (light.nearby.list.empty()) return;

  TrackedLevel here = surroundings_at(feet);
  const Capsule shape = shifted(character.shape, here.to_local(feet));
  std::uint64_t order = std::uint64_t{character.id.index} << 32U;
  for (const BodyMotion* nearby : light.nearby.list) {
    const MovableBody& loose = nearby->body;
    // To push what bears it, or what it is climbing, would throw them both.
    const bool bears =
        loose.id == character.riding.base || (motion().grounded && loose.id == motion().ground.source.body);
    if (bears && character.riding.pins.empty()) continue;
    const BodySelection alone(here, BodySelection::Mode::only, {&loose.id, 1});
    const Point middle = (loose.bounds.low + loose.bounds.high) * 0.5;
    const Vec3 closing = (wanted + motion().carried - velocity_of(loose.id, middle)) * seconds();
    const std::optional<Touch> contact = find_contact(here, shape, 2 * cushion, closing);
    if (!contact) continue;
    const auto push = [&](Vec3 direction, float speed, float most_impulse) {
      const float with_ground = speed + glm::dot(motion().carried, direction);
      pushes.emplace_back(order++, Push{loose.id, contact->place, direction, with_ground, most_impulse});
    };
    const float strength = body().push_mass * standard_gravity * seconds();
    const Vec3 velocity = velocity_of(loose.id, contact->place) - motion().carried;
    // Against a body that comes at it, the character is as firm as a wall. One that it is landing on is left alone.
    const bool comes = glm::dot(velocity, contact->direction) < 0 || contact->gap < 0;
    if (contact->direction.y > overhead || (comes && contact->direction.y > -overhead)) {
      const float speed = std::min((cushion - contact->gap) / seconds(), parting_speed);
      push(contact->direction, speed, loose.mass * static_cast<float>(BodyMotions::fastest));
    }
    if (contact->direction.y > overhead) {
      push(unit_or(flat(Vec3(middle - feet)), direction_of_yaw(motion().yaw)), parting_speed, strength);
      continue;
    }
    const Vec3 heading = unit_or(wanted, Vec3(0.0F));
    Vec3 ahead = unit_or(flat(contact->direction), Vec3(0.0F));
    const bool grips = glm::dot(heading, ahead) > grip_cosine;
    if (grips) ahead = heading;
    float pace = pace_for(loose, glm::dot(wanted, ahead), feet, body());
    // Slowly enough that a move over it is not refused.
    if (character.input.traverse && loose.bounds.high.y - feet.y > body().step_height) {
      pace = std::min(pace, character.tuning.moves->max_obstacle_speed / 2);
    }
    if (pace <= 0) continue;
    push(ahead, pace - std::max(contact->gap - cushion, 0.0F) / seconds(), strength);
    // The controller has stopped against it as against a wall, but this wall gives way.
    const float lost =
        std::min({glm::dot(velocity, ahead), pace, glm::dot(wanted, ahead)}) - glm::dot(motion().velocity, ahead);
    if (contact->gap >= cushion) continue;
    if (grips) motion().velocity = ahead * glm::dot(motion().velocity, ahead);
    const float fastest = std::max(glm::length(motion().velocity), glm::length(wanted));
    if (lost > 0) motion().velocity = at_most(motion().velocity + ahead * lost, fastest);
  }
}

}  // namespace traceur
