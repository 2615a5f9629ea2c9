// Swimming, at the surface and under it. Lengths are in the character's heights, and speeds in metres a second for a
// body 1.8 m tall.
#include <algorithm>

#include "traceur/movement/mode.hpp"

namespace traceur {
namespace {

// Above the feet: the chest; and the surface at which it stands up, a little lower so that it does not flicker.
constexpr float chest_level = 0.72F;
constexpr float wading_depth = 0.68F;
// The surface, above the bottom of a capsule that floats: upright, and lying on the water.
constexpr float treading_depth = 0.79F;
constexpr float prone_depth = 0.53F;
// The capsule of one who lies in the water is this tall, so that it gets under things.
constexpr float prone_height = 0.66F;
// Seconds: of one stroke, at the swimming speed; and to lie down on the water.
constexpr float stroke_time = 1.2F;
constexpr float lying_down_time = 0.45F;
// Per second: how fast it settles at the surface.
constexpr float bobbing_rate = 4;

struct Swim {
  /// From 0, upright, to 1, lying; and from 0 to 1 through a stroke.
  float prone;
  float stroke;
};

Point above_feet(const ModeCall& call, float heights) {
  return call.motion().position + Point(0, heights * call.body().height, 0);
}

// From the feet up to the surface, to at most 2; or empty if it is out of the water.
std::optional<float> water_depth(const ModeCall& call) {
  float inside = chest_level;
  if (!call.is_in_volume(above_feet(call, inside)) && !call.is_in_volume(above_feet(call, inside = 0.15F))) return {};
  float outside = 2;
  if (call.is_in_volume(above_feet(call, outside))) return outside;
  for (int halving = 0; halving < 12; ++halving) {
    const float middle = (inside + outside) / 2;
    (call.is_in_volume(above_feet(call, middle)) ? inside : outside) = middle;
  }
  return inside;
}

// From the feet down to a floor, to at most 1.
float floor_depth(const ModeCall& call) {
  const std::optional<Hit> floor = call.mover().sweep(-world_up * call.body().height);
  return floor && floor->normal.y > 0.5F ? floor->fraction : 1.0F;
}

void try_swimming(ModeCall& call) {
  if (call.volume() == nullptr || !call.tuning().swim.enabled) return;
  // A move, a hang or a ladder goes on to its end, in water too.
  const ModeFlags& current = call.current_flags();
  if (current.limp || (!current.free_moving && current.riding != ModeFlags::Riding::ground)) return;
  // A fall is met a tick early, or it could reach the bottom first.
  const float sinking = std::max(-call.motion().velocity.y, 0.0F) * call.seconds() / call.body().height;
  const std::optional<float> depth = water_depth(call);
  if (depth && *depth + sinking >= chest_level && *depth + floor_depth(call) >= chest_level) call.enter();
}

void climb_or_wade_out(ModeCall& call) {
  const std::optional<float> depth = water_depth(call);
  const bool is_thrown_out = depth && *depth < prone_depth / 2 && call.motion().velocity.y > 0;
  if (!depth || is_thrown_out || *depth + floor_depth(call) < wading_depth) {
    call.leave();
    return;
  }
  const Input input = call.input();
  if ((input.traverse || input.jump) && *depth < 1) call.take(call.plan(input));
}

Vec3 wanted_swimming(const ModeCall& call, const Input& input, float depth) {
  const SwimSettings& settings = call.tuning().swim;
  const float pace = std::sqrt(call.size());
  const float speed = input.gait == Gait::sprint ? settings.sprint_speed
                                                 : settings.speed * (input.gait == Gait::walk ? 2.0F / 3 : 1.0F);
  const float floating = glm::mix(treading_depth, prone_depth, ease(call.memory<Swim>().prone));
  const float to_surface = (depth - floating) * call.body().height * bobbing_rate;
  float rise = std::min(to_surface, settings.float_speed * pace);
  if (input.crouch) {
    // With somewhere to aim, it keeps to the depth of that.
    const float to_aim = input.aim ? static_cast<float>(input.aim->y - above_feet(call, 0.5F).y) : -unlimited;
    rise = glm::clamp(to_aim * bobbing_rate, -settings.dive_speed * pace, std::max(rise, -settings.dive_speed * pace));
  }
  return at_most(on_ground(input.move), 1) * (speed * pace) + world_up * rise;
}

// Lies down or rights itself about the chest. It lies only with room ahead for its head and arms.
void lie_or_tread(ModeCall& call, bool swims, Mover& mover) {
  const ControllerSettings& body = call.body();
  float& prone = call.memory<Swim>().prone;
  const Vec3 ahead = direction_of_yaw(call.motion().yaw) * (0.7F * body.height);
  const std::optional<Hit> wall =
      swims ? call.level().ray(mover.feet + world_up * (0.45F * body.height), ahead) : std::nullopt;
  const float wanted = !swims ? 0.0F : wall ? ease(2.2F * wall->fraction - 1.1F) : 1.0F;
  const float step = call.seconds() / (lying_down_time * std::sqrt(call.size()));
  const float next = glm::clamp(wanted, prone - 1.5F * step, prone + step);
  Mover moved = mover;
  Capsule shape = upright_capsule(body, false);
  shape.b.y = std::max(shape.b.y - (1 - prone_height) * body.height * ease(next), shape.a.y);
  moved.glide(world_up * ((ease(next) - ease(prone)) * (treading_depth - prone_depth) * body.height));
  if (!moved.reshape(shape)) return;
  mover = moved;
  prone = next;
}

void step_swim(ModeCall& call) {
  const SwimSettings& settings = call.tuning().swim;
  const Input input = call.input();
  MotionState& motion = call.motion();
  const float pace = std::sqrt(call.size());
  const float depth = water_depth(call).value_or(0);
  const Vec3 wanted = wanted_swimming(call, input, depth);
  const float excess = std::max(glm::length(motion.velocity) - settings.sprint_speed * pace, 0.0F);
  motion.velocity /= 1 + settings.drag / call.size() * excess * call.seconds();
  // Buoyancy is stronger than a stroke.
  const Vec3 change = wanted - motion.velocity;
  const float most = settings.acceleration * call.seconds();
  motion.velocity += at_most(flat(change), most) + world_up * glm::clamp(change.y, -2 * most, 2 * most);

  const Vec2 toward = input.face != Vec2(0.0F) && input.move == Vec2(0.0F) ? input.face : input.move;
  const float most_turn = call.body().turn_rate / 3 * call.seconds();
  if (toward != Vec2(0.0F))
    motion.yaw += glm::clamp(wrap_degrees(yaw_of(on_ground(toward)) - motion.yaw), -most_turn, most_turn);

  Mover mover = call.mover();
  mover.footing.reset();
  lie_or_tread(call, excess < pace && (glm::length(flat(wanted)) > 0.5F * pace || input.crouch), mover);
  motion.velocity = mover.glide(motion.velocity * call.seconds()).planes.clip(motion.velocity);
  motion.crouched = false;
  call.apply(mover);
  float& stroke = call.memory<Swim>().stroke;
  const float effort = std::max(glm::length(wanted) / (SwimSettings{}.speed * pace), 0.7F);
  stroke += std::min(effort, 2.0F) * call.seconds() / (stroke_time * pace);
  stroke -= std::floor(stroke);
}

void pose_swim(const ModeCall& call, ModePose& pose) {
  const Swim& swim = call.memory<Swim>();
  const Vec3 velocity = call.motion().velocity;
  pose.clip = "tread_water";
  pose.blend_clip = "swim";
  pose.blend = ease(swim.prone);
  pose.time = swim.stroke * stroke_time;
  const float dive = atan2_degrees(-velocity.y, glm::length(flat(velocity)) + 0.6F * std::sqrt(call.size()));
  pose.tilt = rotation_about(glm::cross(world_up, direction_of_yaw(call.motion().yaw)), dive * pose.blend);
}

// From each bank, straight across.
void offer_crossings(LinkSearch& search) {
  const ControllerSettings& body = *search.body;
  if (!search.tuning->swim.enabled) return;
  for (const MeshEdge& edge : search.edges) {
    const Point beyond = edge.place + Point(edge.out * (3 * body.radius));
    const auto is_wet = [&](float heights) { return search.is_in_volume(beyond - Point(0, heights * body.height, 0)); };
    if (!search.is_in_volume(edge.place + Point(0, chest_level * body.height, 0)) && (is_wet(0.6F) || is_wet(1.4F)))
      search.offer({.from = edge.start, .heading = {edge.out.x, edge.out.z}, .gait = Gait::run, .traverse = true});
  }
}

}  // namespace

MovementMode swim_mode() {
  return {.name = swim_volume,
          .order = 150,
          .flags = {.riding = ModeFlags::Riding::none,
                    .pushed = true,
                    .hit_reactions = false,
                    .landing_roll = false,
                    .overrides = true},
          .memory = sizeof(Swim),
          .rule = try_swimming,
          .transition = climb_or_wade_out,
          .step = step_swim,
          .leave = [](ModeCall& call, bool) { call.memory<Swim>() = {}; },
          .pose = pose_swim,
          .links = offer_crossings,
          .status = [](const ModeCall&, ModeStatus& status) { status.state = State::swim; },
          .is_sound =
              [](const ModeCall& call, bool) {
                const Swim& swim = call.memory<Swim>();
                return std::min(swim.prone, swim.stroke) >= 0 && swim.prone <= 1 && swim.stroke <= 1;
              }};
}

}  // namespace traceur
