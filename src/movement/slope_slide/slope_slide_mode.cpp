// Sliding down what is too steep to stand on. Lengths are metres, and speeds metres a second, for a body 1.8 m tall.
#include <algorithm>

#include "traceur/movement/mode.hpp"

namespace traceur {
namespace {

// A slope goes on down for at least this far, or it is only a bevel or the edge of a step.
constexpr float shortest_slope = 0.5F;
// Degrees past the limit within which a refusal is worth giving. Anything steeper is plainly a wall.
constexpr float near_miss_slope = 8;
// The share of gravity's pull that friction always leaves.
constexpr float least_pull = 0.2F;
// Seconds before it can jump, and its speed off the slope then. With less, jumps would climb the slope.
constexpr float time_before_jump = 0.25F;
constexpr float jump_off_speed = 2.5F;
// Seconds in which the body gets low.
constexpr float sinking_time = 0.3F;

struct SlopeSlide {
  /// Unit.
  Vec3 normal;
};

Vec3 downhill_on(Vec3 normal) { return unit_or(normal * normal.y - world_up, -world_up); }

bool is_slid_down(const Tuning& tuning, Vec3 normal) {
  return normal.y < least_walkable_normal_y(tuning.controller) &&
         normal.y >= cos_degrees(tuning.slope_slide.max_slope + 0.1F);
}

Vec3 lower_centre(const ModeCall& call) {
  return call.level().to_local(call.motion().position) + world_up * call.body().radius;
}

void try_slope_slide(ModeCall& call) {
  const std::optional<Ground>& touched = call.contacts().slope;
  const MotionState& motion = call.motion();
  if (!touched || motion.grounded || motion.velocity.y > 0 || !call.tuning().slope_slide.enabled ||
      !call.current_flags().free_moving)
    return;
  const Vec3 inward = -touched->normal * (1.7F * call.body().radius);
  const std::optional<Hit> here = call.level().ray(lower_centre(call), inward);
  const std::optional<Hit> below =
      here ? call.level().ray(lower_centre(call) + downhill_on(here->normal) * (shortest_slope * call.size()), inward)
           : std::nullopt;
  if (!below || glm::dot(here->normal, below->normal) < 0.9F) return;
  const float slope = acos_degrees(here->normal.y);
  const float limit = call.tuning().slope_slide.max_slope;
  if (is_slid_down(call.tuning(), here->normal)) {
    if (call.enter()) call.memory<SlopeSlide>().normal = here->normal;
  } else if (slope > limit && slope < limit + near_miss_slope) {
    call.refuse({{}, Check::slope, slope, limit, touched->point});
  }
}

// Keeps it on the slope over a crest. Returns false if the slope has ended.
bool follow_slope(ModeCall& call) {
  Vec3& normal = call.memory<SlopeSlide>().normal;
  Mover mover = call.mover();
  const Vec3 inward = -normal * (call.body().radius / 3 + 0.3F * glm::length(call.motion().velocity) * call.seconds());
  const std::optional<Hit> slope = mover.sweep(inward);
  if (!slope || !is_slid_down(call.tuning(), slope->normal)) return false;
  mover.feet += inward * slope->fraction;
  call.apply(mover);
  normal = slope->normal;
  return true;
}

void step_slope_slide(ModeCall& call) {
  const SlopeSlideSettings& settings = call.tuning().slope_slide;
  const ControllerSettings& body = call.body();
  const Input input = call.input();
  const Vec3 normal = call.memory<SlopeSlide>().normal;
  const float pace = std::sqrt(call.size());
  Vec3& velocity = call.motion().velocity;
  const bool jumps = input.jump && call.seconds_in_mode() >= time_before_jump;
  const Vec3 downhill = downhill_on(normal);
  const Vec3 across = glm::cross(normal, downhill);
  if (jumps) {
    velocity = flat(velocity) + unit_or(flat(normal), Vec3(0.0F)) * (jump_off_speed * pace) +
               world_up * (0.3F * velocity.y + speed_to_rise(body.jump_height, body));
    call.raise(EventKind::jump);
  } else {
    const float pull = body.gravity * -downhill.y;
    const float rubbing = std::min(settings.friction * body.gravity * normal.y, (1 - least_pull) * pull);
    const float steer = glm::dot(at_most(on_ground(input.move), 1), across) * settings.steering;
    velocity += (downhill * pull + across * steer) * call.seconds() - normal * glm::dot(velocity, normal);
    velocity = at_most(velocity - at_most(velocity, rubbing * call.seconds()), settings.max_speed * pace);
  }
  const float most_turn = body.turn_rate * call.seconds();
  const float facing = yaw_of(unit_or(flat(velocity + downhill * (2 * pace)), across));
  call.motion().yaw += glm::clamp(wrap_degrees(facing - call.motion().yaw), -most_turn, most_turn);
  call.move_and_slide();
  if (jumps || call.motion().grounded || !follow_slope(call)) call.leave();
}

// Low on both feet, with the left hand trailing on the slope.
void pose_slope_slide(const ModeCall& call, ModePose& pose) {
  const Vec3 normal = call.memory<SlopeSlide>().normal;
  const Vec3 facing = direction_of_yaw(call.motion().yaw);
  const Vec3 ahead = unit_or(facing - world_up * (glm::dot(facing, normal) / normal.y), facing);
  const Vec3 left = glm::cross(normal, ahead);
  pose.clip = "fall";
  pose.blend_clip = "slope_slide";
  pose.blend = ease(call.seconds_in_mode() / (sinking_time * std::sqrt(call.size())));
  pose.tilt = rotation_about(unit_or(glm::cross(world_up, normal), left), acos_degrees(normal.y));
  Surroundings& level = call.level();
  const Vec3 hips = level.to_local(call.motion().position) + world_up * (0.5F * call.size());
  const auto skim = [&](Limb limb, float to_left, float forward) {
    const Vec3 way = (left * to_left + ahead * forward - normal * 0.37F) * (1.4F * call.size());
    // Not quite 1, since it is not planted.
    if (const std::optional<Hit> hit = level.ray(hips, way))
      pose.target(limb) = {level.to_world(hit->point + hit->normal * 0.01F), hit->normal, 0.98F, 0, ahead};
  };
  skim(Limb::foot_l, 0.16F, 0.38F);
  skim(Limb::foot_r, -0.12F, 0.8F);
  skim(Limb::hand_l, 0.34F, -0.3F);
}

// At a drop that has such a slope under it.
void offer_slope_slides(LinkSearch& search) {
  const ControllerSettings& body = *search.body;
  if (!search.tuning->slope_slide.enabled) return;
  for (const MeshEdge& edge : search.edges) {
    Surroundings level = search.level_at(edge.place);
    const std::optional<Hit> slope =
        level.ray(level.to_local(edge.place) + edge.out * (3 * body.radius), -world_up * body.height);
    if (slope && is_slid_down(*search.tuning, slope->normal) && glm::dot(slope->normal, edge.out) > 0.5F)
      search.offer({.from = edge.start, .heading = {edge.out.x, edge.out.z}, .gait = Gait::walk});
  }
}

}  // namespace

MovementMode slope_slide_mode() {
  return {.name = "slope_slide",
          .order = 500,
          .flags = {.pushed = true, .hit_reactions = false, .overrides = true, .by_name = false},
          .memory = sizeof(SlopeSlide),
          .rule = try_slope_slide,
          .transition =
              [](ModeCall& call) {
                if (call.input().traverse) call.take(call.plan(call.input()));
              },
          .step = step_slope_slide,
          .leave = [](ModeCall& call, bool) { call.memory<SlopeSlide>() = {}; },
          .pose = pose_slope_slide,
          .links = offer_slope_slides,
          .status =
              [](const ModeCall& call, ModeStatus& status) {
                status.state = State::slope_slide;
                status.onward = unit_or(flat(call.memory<SlopeSlide>().normal), Vec3(0.0F));
              },
          .is_sound =
              [](const ModeCall& call, bool current) {
                const Vec3 normal = call.memory<SlopeSlide>().normal;
                return !current || (std::abs(glm::length(normal) - 1) < 0.1F && normal.y > 0.05F);
              }};
}

}  // namespace traceur
