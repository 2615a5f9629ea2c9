// Finds where a character can stand, near a place that may be inside the level.
#include "motion/placement.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "motion/mover.hpp"

namespace traceur {
namespace {

// Body heights in which a free place is looked for.
constexpr float search_heights = 1.5F;

// A level is only surfaces, so the inside of a thick wall is as empty as a room. It is taken for a wall when it is
// closed all round by the backs of triangles, and narrow.
bool seems_solid(const ControllerSettings& settings, Vec3 feet, Surroundings& level) {
  const Vec3 middle = feet + world_up * (settings.height / 2);
  const float widest_wall = 2 * settings.height;
  const auto back_face_within = [&](Vec3 direction, float reach) -> std::optional<float> {
    const std::optional<Hit> hit = level.ray(middle, direction * reach);
    return hit && hit->from_behind ? std::optional(hit->fraction * reach) : std::nullopt;
  };
  if (!back_face_within(world_up, 25 * settings.height)) return false;
  float narrowest = INFINITY;
  for (const float yaw : {0.0F, 45.0F, 90.0F, 135.0F}) {
    const std::optional<float> ahead = back_face_within(direction_of_yaw(yaw), widest_wall);
    const std::optional<float> behind = ahead ? back_face_within(-direction_of_yaw(yaw), widest_wall) : ahead;
    if (ahead && behind) narrowest = std::min(narrowest, *ahead + *behind);
  }
  return narrowest <= widest_wall;
}

bool is_free(const ControllerSettings& settings, const Mover& mover, Surroundings& level) {
  return mover.fits(mover.shape) && !seems_solid(settings, mover.feet, level);
}

// Feet put on a slope or beside a step leave the round end of the capsule in it. Lifting keeps the place on the map.
bool lift_clear(const ControllerSettings& settings, Mover& mover) {
  Mover lifted = mover;
  const float lift = std::max(settings.step_height, settings.radius);
  for (const float share : {0.1F, 0.4F, 1.0F}) {
    lifted.feet = mover.feet + world_up * (lift * share);
    if (!lifted.fits(lifted.shape)) continue;
    if (const std::optional<Hit> floor = lifted.sweep(mover.feet - lifted.feet)) {
      lifted.feet = glm::mix(lifted.feet, mover.feet, floor->fraction);
    }
    mover = lifted;
    return true;
  }
  return false;
}

// Searches outward in shells. A place with a floor beats a nearer one without.
std::optional<Vec3> nearest_free(const ControllerSettings& settings, Mover mover, Surroundings& level,
                                 std::optional<Point> seen_from) {
  constexpr int shells = 27;
  constexpr int headings = 16;
  const Vec3 start = mover.feet;
  std::optional<Vec3> in_the_air;
  for (int shell = 1; shell <= shells; ++shell) {
    const float distance = search_heights * settings.height * static_cast<float>(shell) / shells;
    for (const float pitch : {0.0F, 90.0F, 20.0F, 50.0F, -35.0F, -90.0F}) {
      for (int heading = 0; heading < (std::abs(pitch) == 90 ? 1 : headings); ++heading) {
        const Vec3 level_part = direction_of_yaw(360.0F * static_cast<float>(heading) / headings) * cos_degrees(pitch);
        mover.feet = start + (level_part + world_up * sin_degrees(pitch)) * distance;
        if (!is_free(settings, mover, level)) continue;
        const Vec3 middle = mover.feet + world_up * (settings.height / 2);
        if (seen_from && level.ray(middle, level.to_local(*seen_from) - middle)) continue;
        if (const std::optional<Hit> wall = mover.sweep(start - mover.feet)) {
          mover.feet = glm::mix(mover.feet, start, wall->fraction);
        }
        const Vec3 found = mover.feet;
        if (mover.settle(settings.height)) return found;
        if (!in_the_air) in_the_air = found;
      }
    }
  }
  return in_the_air;
}

void drop_to_floor(float drop, Mover& mover) {
  // Metres at a time, which keeps each query small.
  constexpr float stage = 4;
  Mover falling = mover;
  for (float left = drop; left > 0; left -= stage) {
    const Vec3 down = -world_up * std::min(left, stage);
    if (falling.settle(-down.y)) {
      mover = falling;
      return;
    }
    if (falling.sweep(down)) return;  // too steep to stand on
    falling.feet += down;
  }
}

bool get_clear(const ControllerSettings& settings, Mover& mover) {
  return mover.fits(mover.shape) || lift_clear(settings, mover) || mover.push_clear();
}

MotionState at_rest(const ControllerSettings& settings, float yaw, float drop, Mover& mover) {
  drop_to_floor(drop, mover);
  MotionState state;
  state.yaw = wrap_degrees(yaw);
  mover.store(state);
  state.peak = state.position.y;
  // Being put in the air is not running off an edge, so it earns no late jump.
  if (!state.grounded) state.air_time = 2 * settings.coyote_time + 0.001F;
  return state;
}

}  // namespace

std::optional<MotionState> place_here(const ControllerSettings& settings, Point position, float yaw, float drop,
                                      Surroundings& level) {
  Mover mover(settings, level, level.to_local(position), upright_capsule(settings, false));
  if (!get_clear(settings, mover)) return std::nullopt;
  return at_rest(settings, yaw, drop, mover);
}

std::optional<MotionState> free_place(const ControllerSettings& settings, Point position, float yaw, float drop,
                                      Surroundings& level, std::optional<Point> seen_from) {
  const Mover asked(settings, level, level.to_local(position), upright_capsule(settings, false));
  Mover mover = asked;
  const bool clear = get_clear(settings, mover);
  if (!clear || seems_solid(settings, mover.feet, level)) {
    std::optional<Vec3> free = nearest_free(settings, asked, level, seen_from);
    if (!free && seen_from) free = nearest_free(settings, asked, level, std::nullopt);
    if (!free && !clear) return std::nullopt;
    if (free) mover.feet = *free;
  }
  return at_rest(settings, yaw, drop, mover);
}

Result<MotionState> place_character(const ControllerSettings& settings, Point position, float yaw, float drop,
                                    Surroundings& level, std::optional<Point> seen_from) {
  if (const std::optional<MotionState> place = free_place(settings, position, yaw, drop, level, seen_from))
    return *place;
  return fail("the place " + point_text(position) + " is inside the level, and there is no room within " +
              fixed_text(search_heights * settings.height) + " m of it for a body " + fixed_text(settings.height) +
              " m tall and " + fixed_text(2 * settings.radius) + " m wide");
}

}  // namespace traceur
