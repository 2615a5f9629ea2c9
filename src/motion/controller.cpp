#include "traceur/motion/controller.hpp"

#include <algorithm>

#include "traceur/motion/mover.hpp"

namespace traceur {
namespace {

// Metres a second. Anything slower is rest, which also keeps tiny speeds away from divisions.
constexpr float least_speed = 0.001F;

float gravity_for_heights(const ControllerSettings& settings) {
  // m/s². With less, any speed would count as a fall from orbit, and a jump would not leave the ground.
  constexpr float least = 0.1F;
  return settings.gravity >= least ? settings.gravity : ControllerSettings{}.gravity;
}

Vec3 without_drift(Vec3 velocity) {
  return glm::dot(velocity, velocity) < least_speed * least_speed ? Vec3(0.0F) : velocity;
}

void turn(const ControllerSettings& settings, const Input& input, float seconds, MotionState& state) {
  const Vec2 toward = glm::dot(input.face, input.face) > 1e-6F ? input.face : input.move;
  if (glm::dot(toward, toward) <= 1e-6F) return;
  const float left = wrap_degrees(yaw_of(on_ground(toward)) - state.yaw);
  // Slowing evenly over this many seconds arrives without a jolt, and without an endless tail.
  constexpr float slowing_time = 0.2F;
  const float rate = std::min(settings.turn_rate, std::sqrt(2 * settings.turn_rate / slowing_time * std::abs(left)));
  state.yaw = wrap_degrees(state.yaw + glm::clamp(left, -rate * seconds, rate * seconds));
}

void crouch_or_stand(const ControllerSettings& settings, bool crouch, Mover& mover, MotionState& state) {
  if (crouch == state.crouched) return;
  if (crouch ? !state.grounded : !mover.fits(upright_capsule(settings, false))) return;
  state.crouched = crouch;
  mover.shape = upright_capsule(settings, crouch);
}

bool try_jump(const ControllerSettings& settings, Mover& mover, MotionState& state) {
  const bool has_push = state.grounded || (!state.jumping && state.air_time <= settings.coyote_time);
  if (state.jump_wanted <= 0 || settings.jump_height <= 0) return false;
  if (!has_push && state.air_jumps_made >= settings.air_jumps) return false;
  crouch_or_stand(settings, false, mover, state);
  if (state.crouched) return false;
  const float speed = speed_to_rise(settings.jump_height, settings);
  // One who has been thrown up faster keeps that speed.
  state.rising = state.velocity.y <= speed;
  if (state.rising) state.velocity.y = speed;
  state.jump_wanted = 0;
  state.jumping = true;
  if (!has_push) {
    ++state.air_jumps_made;
    state.peak = state.position.y;
  }
  mover.footing.reset();
  return true;
}

void move_on_ground(const ControllerSettings& settings, Vec3 wanted, float seconds, Mover& mover, MotionState& state,
                    const Surroundings& level, LevelContacts& met) {
  const Vec3 change = wanted - flat(state.velocity);
  const float rate = glm::dot(change, state.velocity) < 0 ? settings.braking : settings.acceleration;
  state.velocity = without_drift(flat(state.velocity) + at_most(change, rate * seconds));
  if (state.velocity == Vec3(0.0F)) {
    // Only a floor that has gone moves a character at rest.
    Mover resting = mover;
    if (!resting.settle(settings.step_height) || glm::distance(resting.feet, mover.feet) > skin) mover = resting;
    return;
  }
  // Speeds are along the ground, so a slope covers less of the map.
  const Vec3 normal = mover.footing->normal;
  const float grade = glm::dot(normal, glm::normalize(state.velocity)) / normal.y;
  const Collisions walls = mover.walk(state.velocity * (seconds / std::sqrt(1 + grade * grade)));
  state.velocity = without_drift(walls.planes.clip(state.velocity));
  met.add(walls.contacts, level);
}

void move_in_air(const ControllerSettings& settings, Vec3 wanted, bool cut, float seconds, Mover& mover,
                 MotionState& state, const Surroundings& surroundings, LevelContacts& met) {
  float rising = std::max(state.velocity.y - settings.gravity * seconds, -settings.max_fall_speed);
  if (cut && rising > 0) rising = std::max(state.velocity.y - settings.gravity / settings.short_jump * seconds, 0.0F);
  const Mover start = mover;
  Vec3 level;
  const auto fly = [&](float acceleration) {
    level = flat(state.velocity);
    if (wanted != Vec3(0.0F)) {
      // Steering keeps a speed that a launch gave.
      const Vec3 goal = glm::normalize(wanted) * std::max(glm::length(wanted), glm::length(level));
      level += at_most(goal - level, acceleration * seconds);
    }
    mover = start;
    // The mean speed makes the arc the same at every tick rate.
    return mover.fly((level + world_up * ((state.velocity.y + rising) / 2)) * seconds);
  };
  Collisions collisions = fly(settings.air_acceleration);
  if (collisions.touched_below && !mover.footing && rising < 0) {
    // Steering that outdoes gravity would hold it on a steep slope for ever.
    const float most = 0.6F * settings.gravity * mover.steepest_grade();
    if (settings.air_acceleration > most) collisions = fly(most);
  }
  state.velocity = collisions.planes.clip(mover.footing ? level : level + world_up * rising);
  state.air_time += seconds;
  met.add(collisions.contacts, surroundings);
}

}  // namespace

Capsule upright_capsule(const ControllerSettings& settings, bool crouched) {
  const float height = crouched ? settings.crouch_height : settings.height;
  return {world_up * (skin + settings.radius), world_up * (skin + height - settings.radius), settings.radius};
}

Vec3 wanted_velocity(const ControllerSettings& settings, const Input& input, bool crouched) {
  float speed = input.gait == Gait::walk ? settings.walk_speed : settings.run_speed;
  if (input.gait == Gait::sprint) speed = settings.sprint_speed;
  return without_drift(at_most(on_ground(input.move), 1.0F) * (crouched ? settings.crouch_speed : speed));
}

void LevelContacts::add(std::span<const Hit> hits, const Surroundings& level) {
  // The sines of 45 and of 5 degrees.
  constexpr float overhead = 0.7071F;
  constexpr float leaning = 0.0872F;
  for (const Hit& hit : hits) {
    std::optional<Ground>& contact = hit.normal.y < -overhead ? ceiling : hit.normal.y > leaning ? slope : wall;
    if (!contact) contact = {level.to_world(hit.point), hit.normal, hit.source};
  }
}

float fall_for(float speed, const ControllerSettings& settings) {
  return speed * speed / (2 * gravity_for_heights(settings));
}

float speed_to_rise(float height, const ControllerSettings& settings) {
  return std::sqrt(2 * gravity_for_heights(settings) * height);
}

float landing_height(const ControllerSettings& settings, const MotionReport& report, float seconds) {
  // It landed at some moment of the step; and a capsule that rolls off an edge loses height before it gains speed.
  const float least = fall_for(std::max(report.impact_speed - 1.5F * settings.gravity * seconds, 0.0F), settings);
  const float by_speed = fall_for(report.impact_speed, settings);
  const float most = by_speed + settings.step_height + settings.radius;
  return report.fall_height >= least && report.fall_height <= most ? report.fall_height : by_speed;
}

MotionReport step_controller(const ControllerSettings& settings, const Input& input, float seconds, Surroundings& level,
                             MotionState& state) {
  MotionReport report;
  Mover mover(settings, level, state, upright_capsule(settings, state.crouched));
  // The capsule dips as it rolls over an edge, and a fall is measured from the edge.
  const bool level_ground = state.ground.normal == world_up;
  if (state.grounded) state.peak = level_ground ? state.ground.point.y : state.position.y;
  if (state.grounded) state.air_jumps_made = 0;
  if (input.jump) state.jump_wanted = std::max(settings.jump_buffer, seconds / 2);

  turn(settings, input, seconds, state);
  crouch_or_stand(settings, input.crouch, mover, state);
  report.jumped = try_jump(settings, mover, state);
  state.jump_wanted = std::max(state.jump_wanted - seconds, 0.0F);

  const Vec3 wanted = wanted_velocity(settings, input, state.crouched);
  const bool flying = !mover.footing;
  const float falling_speed = settings.gravity * seconds - state.velocity.y;
  if (flying) {
    move_in_air(settings, wanted, input.cut_jump && state.rising, seconds, mover, state, level, report.contacts);
  } else {
    move_on_ground(settings, wanted, seconds, mover, state, level, report.contacts);
  }
  mover.store(state);
  state.rising = state.rising && !state.grounded && state.velocity.y > 0;
  state.peak = std::max(state.peak, state.position.y);

  if (flying && state.grounded) {
    report.landed = true;
    report.fall_height = static_cast<float>(state.peak - state.position.y);
    report.impact_speed = glm::clamp(falling_speed, 0.0F, settings.max_fall_speed);
    state.velocity.y = 0;
    state.air_time = 0;
    state.jumping = false;
  }
  return report;
}

}  // namespace traceur
