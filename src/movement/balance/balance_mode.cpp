// Walking along a beam, a pipe or the top of a wall. Lengths are metres, for a body 1.8 m tall.
#include <algorithm>

#include "traceur/movement/mode.hpp"

namespace traceur {
namespace {

// The ball that feels for the sides, just under the top.
constexpr float side_feeler = 0.03F;
// Seconds between two looks for a beam, which every walker pays for.
constexpr float beam_look_interval = 0.07F;
// It stays on a top that is so much outside the limits, so that it does not flicker at them.
constexpr float width_hysteresis = 0.03F;
// Per metre: how hard it steers back to the middle.
constexpr float centring_gain = 4;

struct Beam {
  /// Level and unit.
  Vec3 along;
  /// Level, from the feet to the middle line.
  Vec3 to_middle;
  float width;
};

bool drops_away(Surroundings& level, const ControllerSettings& body, Vec3 beside) {
  return !level.ray(beside + world_up * body.step_height, -world_up * (2 * body.step_height + body.radius / 3));
}

// `top` is a point of it, in local coordinates, and `heading` is within 60 degrees of its line.
std::optional<Beam> beam_at(Surroundings& level, const Tuning& tuning, Vec3 top, Vec3 heading) {
  const ControllerSettings& body = tuning.controller;
  const float size = body.height / ControllerSettings{}.height;
  const Vec3 aside = glm::cross(world_up, heading) * ((1.2F * tuning.balance.max_width + 2 * side_feeler) * size);
  if (!drops_away(level, body, top + aside) || !drops_away(level, body, top - aside)) return std::nullopt;
  // A ray that begins inside a wall finds no floor either.
  if (level.ray(top + aside + world_up * body.step_height, -2.0F * aside)) return std::nullopt;
  const Vec3 under = top - world_up * (0.8F * side_feeler * size);
  const std::optional<Hit> left = level.sweep(sphere(under + aside, side_feeler * size), -1.2F * aside);
  const std::optional<Hit> right = level.sweep(sphere(under - aside, side_feeler * size), 1.2F * aside);
  if (!left || !right || left->fraction == 0 || right->fraction == 0) return std::nullopt;
  const Vec3 across = unit_or(flat(left->normal - right->normal), Vec3(0.0F));
  const float width = glm::dot(left->point - right->point, across);
  if (width <= 0 || glm::dot(across, aside) < 0.5F * glm::length(aside)) return std::nullopt;
  const float off_middle = glm::dot((left->point + right->point) / 2.0F - top, across);
  return Beam{glm::cross(across, world_up), across * off_middle, width / size};
}

std::optional<Beam> beam_under(const ModeCall& call, Vec3 heading) {
  const MotionState& motion = call.motion();
  if (!motion.grounded) return std::nullopt;
  std::optional<Beam> beam = beam_at(call.level(), call.tuning(), call.level().to_local(motion.ground.point), heading);
  if (!beam) return std::nullopt;
  const Vec3 across = glm::cross(world_up, beam->along);
  beam->to_middle += across * glm::dot(Vec3(motion.ground.point - motion.position), across);
  return beam;
}

void try_balance(ModeCall& call) {
  const MotionState& motion = call.motion();
  const BalanceSettings& settings = call.tuning().balance;
  if (!settings.enabled || !motion.grounded || motion.velocity == Vec3(0.0F)) return;
  const auto tick = static_cast<std::uint64_t>(std::lround(call.seconds_in_mode() / call.seconds()));
  const auto period = std::max<std::uint64_t>(static_cast<std::uint64_t>(beam_look_interval / call.seconds()), 1);
  if (tick % period != 0 || !call.current_flags().free_moving || call.plays_montage()) return;
  const std::optional<Beam> beam = beam_under(call, glm::normalize(flat(motion.velocity)));
  constexpr float slack = 0.005F;
  if (!beam || beam->width > settings.max_width + slack) return;
  if (beam->width < settings.min_width - slack) {
    call.refuse({{}, Check::width, beam->width * call.size(), settings.min_width * call.size(), motion.ground.point});
  } else if (call.enter()) {
    call.memory<Beam>() = *beam;
  }
}

void follow_beam(ModeCall& call) {
  const BalanceSettings& settings = call.tuning().balance;
  const std::optional<Beam> beam = beam_under(call, call.memory<Beam>().along);
  if (beam && beam->width <= settings.max_width + width_hysteresis &&
      beam->width >= settings.min_width - width_hysteresis) {
    call.memory<Beam>() = *beam;
  } else {
    call.leave();
  }
}

void step_balance(ModeCall& call) {
  const BalanceSettings& settings = call.tuning().balance;
  const Beam& beam = call.memory<Beam>();
  Input input = call.input();
  Vec3 push = at_most(on_ground(input.move), 1);
  const float onward = glm::dot(push, beam.along);
  if (std::abs(onward) > glm::length(push) * cos_degrees(settings.max_angle + 0.1F)) {
    const Vec3 way =
        (onward > 0 ? beam.along : -beam.along) + at_most(beam.to_middle * (centring_gain / call.size()), 0.5F);
    push = glm::normalize(way) * glm::length(push);
  }
  const float gait_speed =
      glm::length(wanted_velocity(call.body(), {.move = {0, 1}, .gait = input.gait}, call.motion().crouched));
  push = at_most(push, settings.speed * std::sqrt(call.size()) / std::max(gait_speed, 0.01F));
  input.move = {push.x, push.z};
  call.walk(input);
  if (!call.motion().grounded) {
    // Leaving would take a walk off the end for a jump, and cut a real one short.
    const MotionState flying = call.motion();
    if (!call.leave()) return;
    call.motion().jumping = flying.jumping;
    call.motion().rising = flying.rising;
    call.motion().air_time = flying.air_time;
  }
}

void pose_balance(const ModeCall& call, ModePose& pose) {
  pose.clip = "balance";
  // Only along the beam are the feet drawn onto one line.
  const float alignment = std::abs(glm::dot(direction_of_yaw(call.motion().yaw), call.memory<Beam>().along));
  pose.stance_width = 1 - 0.85F * alignment * alignment;
}

// Looks along each edge for a beam that leaves it.
void offer_beams(LinkSearch& search) {
  const ControllerSettings& body = *search.body;
  if (!search.tuning->balance.enabled) return;
  for (const MeshEdge& edge : search.edges) {
    Surroundings level = search.level_at(edge.place);
    const Vec3 beyond = level.to_local(edge.place) + edge.out * (3 * body.radius);
    const Vec3 half = glm::cross(world_up, edge.out) * (1.25F * body.radius);
    const Vec3 above = beyond + world_up * body.step_height;
    const std::optional<Hit> top =
        level.sweep({above - half, above + half, 0.1F * body.radius}, -world_up * (2 * body.step_height));
    const std::optional<Beam> beam =
        top && top->fraction > 0 ? beam_at(level, *search.tuning, top->point, edge.out) : std::nullopt;
    if (!beam || beam->width > search.tuning->balance.max_width) continue;
    const Point middle = level.to_world(top->point + beam->to_middle);
    const float back = glm::dot(Vec3(middle - edge.start), beam->along);
    search.offer({.from = middle - Point(beam->along * back), .heading = {beam->along.x, beam->along.z}});
  }
}

}  // namespace

MovementMode balance_mode() {
  return {.name = "balance",
          .order = 600,
          .flags = {.pushed = true, .actions = true, .free_moving = true, .overrides = true, .by_name = false},
          .memory = sizeof(Beam),
          .rule = try_balance,
          .transition = follow_beam,
          .step = step_balance,
          .leave = [](ModeCall& call, bool) { call.memory<Beam>() = {}; },
          .pose = pose_balance,
          .links = offer_beams,
          .status = [](const ModeCall&, ModeStatus& status) { status.state = State::balance; },
          .carry = [](ModeCall& call,
                      Shift& shift) { call.memory<Beam>().along = shift.turned(call.memory<Beam>().along); },
          .is_sound =
              [](const ModeCall& call, bool current) {
                const Beam& beam = call.memory<Beam>();
                return !current ||
                       (std::abs(glm::length(beam.along) - 1) < 0.1F && is_finite(glm::length(beam.to_middle)));
              }};
}

}  // namespace traceur
