// Running along a wall. Lengths are metres, and speeds metres a second, for a body 1.8 m tall.
#include <algorithm>

#include "traceur/movement/mode.hpp"

namespace traceur {
namespace {

// From the capsule to the wall while it runs: room for the legs to slant.
constexpr float running_gap = 0.12F;
// It meets the wall once its jump has slowed to the first. The feet can catch a fall of the second, and hold it to the
// third.
constexpr float fastest_rise = 2.6F;
constexpr float fastest_caught = 6;
constexpr float first_sink = 0.8F;
// Sines: of a wall's lean from upright, and cosines: of its bend within one tick, and between two that count as one.
constexpr float most_wall_lean = 0.26F;
constexpr float least_bend_cosine = 0.9F;
constexpr float same_wall = 0.5F;
// Seconds of a stride with both feet; and the ground that the body covers while one of them is on the wall.
constexpr float stride_time = 0.5F;
constexpr float stance_length = 0.62F;
// From the wall to a foot that does not bear, at least. One that brushed it would be pushed aside.
constexpr float swing_clearance = 0.025F;
// Degrees by which the legs slant to the wall.
constexpr float body_slant = 28;

struct WallRun {
  /// Where each foot is, or last was, on the wall.
  std::array<Point, 2> footholds;
  /// Level and unit, out of the wall. Between runs, that of the wall that it has used since its last jump, or zero.
  Vec3 normal;
  /// From 0 to 1 through a stride, from the touch of the left foot; and the share for which each foot bears.
  float phase;
  float stance;
  /// A bit for each foot whose foothold is on the wall.
  std::uint32_t planted;
};

struct RunnableWall {
  Vec3 normal;
  /// From the capsule.
  float gap;
  Source source;
};

// One that is there both at the feet and at the chest.
std::optional<RunnableWall> wall_toward(Surroundings& level, const ControllerSettings& body, Point feet, Vec3 direction,
                                        float reach) {
  const Vec3 root = level.to_local(feet);
  const Vec3 way = direction * (body.radius + reach);
  const std::optional<Hit> low = level.ray(root + world_up * (0.2F * body.height), way);
  const std::optional<Hit> high = low ? level.ray(root + world_up * (0.7F * body.height), 1.5F * way) : std::nullopt;
  if (!high || std::abs(low->normal.y) > most_wall_lean || std::abs(high->normal.y) > most_wall_lean) return {};
  const Vec3 normal = glm::normalize(flat(low->normal));
  return RunnableWall{normal, glm::dot(root - low->point, normal) - body.radius, low->source};
}

std::optional<Refusal> why_not_run(const ModeCall& call, const RunnableWall& wall) {
  const WallRunSettings& settings = call.tuning().wall_run;
  const MotionState& motion = call.motion();
  const Point place = motion.position - Point(wall.normal * (wall.gap + call.body().radius));
  const float speed = glm::length(flat(motion.velocity));
  const float angle = std::abs(90 - acos_degrees(glm::dot(motion.velocity, wall.normal) / speed));
  const float widest = settings.max_angle * (call.memory<WallRun>().normal == Vec3(0.0F) ? 1.0F : 2.0F);
  const float slowest = settings.min_speed * std::sqrt(call.size());
  const float passing = glm::distance(call.velocity_of(wall.source.body, place), motion.carried);
  const float fastest = call.tuning().moves->max_obstacle_speed;
  if (angle > widest) return Refusal{{}, Check::heading, angle, widest, place};
  if (!wall.source.climbable) return Refusal{{}, Check::climbable, 0, 0, place};
  if (speed < slowest) return Refusal{{}, Check::speed, speed, slowest, place};
  if (passing > fastest) return Refusal{{}, Check::obstacle_speed, passing, fastest, place};
  return std::nullopt;
}

void try_wall_run(ModeCall& call) {
  const MotionState& motion = call.motion();
  if (!motion.jumping) return;
  WallRun& run = call.memory<WallRun>();
  if (motion.rising && motion.air_time < 1.5F * call.seconds()) run.normal = Vec3(0.0F);
  const WallRunSettings& settings = call.tuning().wall_run;
  const float rise = motion.velocity.y / std::sqrt(call.size());
  if (!settings.enabled || rise > fastest_rise || rise < -fastest_caught || glm::length(flat(motion.velocity)) < 1 ||
      !call.input().traverse)
    return;
  const Vec3 left = glm::cross(world_up, glm::normalize(flat(motion.velocity)));
  const float reach = settings.reach * call.size();
  for (const Vec3 side : {left, -left}) {
    // Square to its way, a wall that it meets at an angle is further off than it is.
    const std::optional<RunnableWall> wall =
        wall_toward(call.level(), call.body(), motion.position, side, 2 * reach + call.body().radius);
    if (!wall || wall->gap > reach || glm::dot(wall->normal, run.normal) > same_wall) continue;
    if (const std::optional<Refusal> refusal = why_not_run(call, *wall)) return call.refuse(*refusal);
    if (call.enter()) run = {.normal = wall->normal, .phase = 0.8F};
    return;
  }
}

Vec3 along_wall(const ModeCall& call) {
  const Vec3 normal = call.memory<WallRun>().normal;
  const Vec3 velocity = flat(call.motion().velocity);
  return unit_or(velocity - normal * glm::dot(velocity, normal), glm::cross(world_up, normal));
}

// Toward the stick if that is off the wall, and otherwise at an angle that can meet an opposite one.
void kick_off(ModeCall& call, Vec3 push) {
  const Vec3 normal = call.memory<WallRun>().normal;
  const Vec3 along = along_wall(call);
  const float kick_speed = call.tuning().wall_run.kick_speed * std::sqrt(call.size());
  const float outward = std::max(glm::dot(push, normal), 0.0F);
  Vec3& velocity = call.motion().velocity;
  velocity = along * (glm::dot(velocity, along) * (1 - 0.7F * outward * outward)) + normal * kick_speed +
             world_up * speed_to_rise(call.body().jump_height, call.body());
  call.raise(EventKind::jump);
}

// A foot meets the wall half a stance ahead of the hips.
Vec3 foot_offset(const ModeCall& call, std::size_t side, float ahead) {
  const bool is_nearer =
      (glm::dot(glm::cross(world_up, along_wall(call)), call.memory<WallRun>().normal) < 0) == (side == 0);
  const Vec3 way = along_wall(call) +
                   world_up * (call.motion().velocity.y / std::max(glm::length(flat(call.motion().velocity)), 1.0F));
  return (world_up * (is_nearer ? 0.38F : 0.26F) + way * (0.12F + ahead * stance_length)) * call.size();
}

float phase_of_foot(const WallRun& run, std::size_t side) {
  const float phase = run.phase + 0.5F * static_cast<float>(side);
  return phase - std::floor(phase);
}

void place_feet(ModeCall& call) {
  WallRun& run = call.memory<WallRun>();
  const float period = stride_time * std::sqrt(call.size());
  const float turn = call.seconds() / period;
  const float speed = std::max(glm::length(call.motion().velocity), 1.0F);
  run.stance = std::min(stance_length * call.size() / (speed * period), 0.4F);
  run.phase += turn - std::floor(run.phase + turn);
  for (const std::size_t side : {0U, 1U}) {
    const float phase = phase_of_foot(run, side);
    if (phase > run.stance) run.planted &= ~(1U << side);
    if (phase >= turn) continue;
    Surroundings& level = call.level();
    const Vec3 from = level.to_local(call.motion().position) + foot_offset(call, side, 0.5F - phase / run.stance);
    const std::optional<Hit> wall = level.ray(from, -run.normal * (2.5F * call.body().radius));
    if (!wall || glm::dot(wall->normal, run.normal) < least_bend_cosine) continue;
    run.footholds[side] = level.to_world(wall->point);
    run.planted |= 1U << side;
  }
}

void step_wall_run(ModeCall& call) {
  WallRun& run = call.memory<WallRun>();
  MotionState& motion = call.motion();
  const WallRunSettings& settings = call.tuning().wall_run;
  const Input input = call.input();
  const Vec3 push = at_most(on_ground(input.move), 1);
  const float pace = std::sqrt(call.size());
  const std::optional<RunnableWall> wall =
      wall_toward(call.level(), call.body(), motion.position, -run.normal, 1.5F * settings.reach * call.size());
  const bool goes_on = wall && glm::dot(wall->normal, run.normal) > least_bend_cosine && !input.jump && !input.drop &&
                       glm::dot(push, along_wall(call)) > -0.5F && call.seconds_in_mode() < settings.duration * pace &&
                       glm::length(flat(motion.velocity)) > settings.min_speed * pace / 2;
  if (input.jump) {
    kick_off(call, push);
  } else if (goes_on) {
    const float speed = glm::dot(motion.velocity, along_wall(call));
    run.normal = wall->normal;
    float rise = motion.velocity.y - settings.gravity_share * call.body().gravity * call.seconds();
    // The first steps take up a fall.
    if (call.seconds_in_mode() < stride_time / 2 && rise < -first_sink * pace)
      rise = std::min(rise + 2 * call.body().gravity * call.seconds(), -first_sink * pace);
    constexpr float closing_rate = 10;
    motion.velocity = along_wall(call) * speed + world_up * rise +
                      run.normal * ((running_gap * call.size() - wall->gap) * closing_rate);
    const float most_turn = call.body().turn_rate / 2 * call.seconds();
    motion.yaw += glm::clamp(wrap_degrees(yaw_of(along_wall(call)) - motion.yaw), -most_turn, most_turn);
  }
  call.move_and_slide();
  if (!goes_on || motion.grounded) {
    call.leave();
    return;
  }
  place_feet(call);
}

void pose_wall_run(const ModeCall& call, ModePose& pose) {
  const WallRun& run = call.memory<WallRun>();
  const Vec3 along = along_wall(call);
  const bool is_on_left = glm::dot(glm::cross(world_up, along), run.normal) < 0;
  pose.clip = is_on_left ? "wall_run_left" : "wall_run_right";
  pose.time = run.phase * stride_time;
  pose.tilt = rotation_about(glm::cross(world_up, run.normal), body_slant);
  const Vec3 toes = glm::normalize(along + 0.5F * world_up);
  for (const std::size_t side : {0U, 1U}) {
    if ((run.planted >> side & 1U) != 0) {
      pose.targets[side] = {run.footholds[side], run.normal, 1, 0, toes};
      continue;
    }
    // Off the wall and forward again, with the heel trailing first.
    const float phase = phase_of_foot(run, side);
    const float swing = std::max(phase - run.stance, 0.0F) / (1 - run.stance);
    const float arc = 4 * swing * (1 - swing);
    const float overshoot = 0.45F * sin_degrees(360 * swing) * (1 - ease(3 * swing - 2));
    const float ahead = phase < run.stance ? 0.5F - phase / run.stance : ease(swing) - 0.5F - overshoot;
    const Vec3 out = run.normal * ((swing_clearance + 0.22F * arc - running_gap) * call.size() - call.body().radius);
    Vec3 place = foot_offset(call, side, ahead) + out + world_up * (0.05F * arc * call.size());
    // It peels off the foothold that it has just had.
    const Vec3 left_behind =
        Vec3(run.footholds[side] - call.motion().position) + run.normal * (swing_clearance * call.size());
    if (phase >= run.stance && glm::distance(left_behind, place) < 0.8F * call.size())
      place = glm::mix(left_behind, place, ease(8 * swing));
    pose.targets[side] = {call.motion().position + Point(place), glm::normalize(run.normal + world_up * arc), 0.97F, 0,
                          toes - world_up * (2 * arc * (1 - swing))};
  }
}

// At a drop that has a wall beside it.
void offer_wall_runs(LinkSearch& search) {
  const ControllerSettings& body = *search.body;
  if (!search.tuning->wall_run.enabled) return;
  for (const MeshEdge& edge : search.edges) {
    Surroundings level = search.level_at(edge.place);
    const Point beyond = edge.place + Point(edge.out * (4 * body.radius) + world_up * body.radius);
    const Vec3 left = glm::cross(world_up, edge.out);
    for (const Vec3 side : {left, -left}) {
      const std::optional<RunnableWall> wall = wall_toward(level, body, beyond, side, 2 * body.radius);
      if (!wall || glm::dot(wall->normal, side) > -least_bend_cosine ||
          level.ray(level.to_local(beyond), -world_up * body.height))
        continue;
      const Vec3 along = glm::normalize(edge.out - wall->normal * glm::dot(edge.out, wall->normal));
      search.offer({.from = edge.start + Point(wall->normal * (body.radius / 2 - wall->gap)),
                    .heading = {along.x, along.z},
                    .gait = Gait::sprint,
                    .traverse = true,
                    .jump_after = glm::length(Vec3(edge.place - edge.start)) + body.radius / 2});
    }
  }
}

}  // namespace

MovementMode wall_run_mode() {
  return {.name = "wall_run",
          .order = 400,
          .flags = {.by_name = false, .forces = false},
          .memory = sizeof(WallRun),
          .rule = try_wall_run,
          .step = step_wall_run,
          .pose = pose_wall_run,
          .links = offer_wall_runs,
          .status =
              [](const ModeCall& call, ModeStatus& status) {
                status.state = State::wall_run;
                status.onward = along_wall(call);
              },
          .carry =
              [](ModeCall& call, Shift& shift) {
                for (Point& foothold : call.memory<WallRun>().footholds) foothold = shift(foothold);
              },
          .is_sound =
              [](const ModeCall& call, bool current) {
                const WallRun& run = call.memory<WallRun>();
                const float length = glm::length(run.normal);
                return length < 1.1F && (!current || (length > 0.9F && run.normal.y == 0 && std::abs(run.phase) <= 1 &&
                                                      run.stance >= 0 && run.stance < 1));
              }};
}

}  // namespace traceur
