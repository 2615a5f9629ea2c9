// Finds where a character can stand, near a place that may be inside the level.
#include "motion/placement.hpp"

#include <algorithm>
#include <utility>

#include "collision/enclosure.hpp"
#include "traceur/core/text.hpp"
#include "traceur/motion/mover.hpp"

namespace traceur {
namespace {

// Body heights in which a free place is looked for.
constexpr float search_heights = 1.5F;

Vec3 middle_of(const Mover& mover) { return mover.feet + (mover.shape.a + mover.shape.b) / 2.0F; }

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

bool get_clear(const ControllerSettings& settings, Mover& mover) {
  return mover.fits(mover.shape) || lift_clear(settings, mover) || mover.push_clear();
}

/// A place on a floor beats a nearer one in the air, and that beats one over nothing, such as under the ground.
class PlaceSearch {
 public:
  PlaceSearch(const ControllerSettings& settings, const Mover& start, Surroundings& level)
      : settings_(settings), start_(start), level_(level) {}

  std::optional<Vec3> nearest(std::optional<Point> seen_from) {
    std::optional<Vec3> found = seen_from ? search_shells(seen_from) : std::nullopt;
    if (!found && !in_the_air_) found = search_shells({});
    // Solids may overlap, so that the way out of one leads into the next.
    constexpr int most_solids = 8;
    for (int i = 0; i < most_solids && !found && !in_the_air_ && solid_; ++i)
      found = search_exits(*std::exchange(solid_, {}));
    return found ? found : in_the_air_ ? in_the_air_ : over_nothing_;
  }

 private:
  std::optional<Vec3> search_shells(std::optional<Point> seen_from) {
    constexpr int shells = 27;
    constexpr int headings = 16;
    Mover mover = start_;
    for (int shell = 1; shell <= shells; ++shell) {
      const float distance = search_heights * settings_.height * static_cast<float>(shell) / shells;
      for (const float pitch : {0.0F, 90.0F, 20.0F, 50.0F, -35.0F, -90.0F}) {
        for (int heading = 0; heading < (std::abs(pitch) == 90 ? 1 : headings); ++heading) {
          const Vec3 way = direction_of_yaw(360.0F * static_cast<float>(heading) / headings) * cos_degrees(pitch);
          mover.feet = start_.feet + (way + world_up * sin_degrees(pitch)) * distance;
          if (!mover.fits(mover.shape) || (seen_from && !sees(mover, *seen_from)) || is_in_solid(mover)) continue;
          if (const std::optional<Hit> wall = mover.sweep(start_.feet - mover.feet)) {
            mover.feet = glm::mix(mover.feet, start_.feet, wall->fraction);
          }
          if (has_floor(mover)) return mover.feet;
        }
      }
    }
    return std::nullopt;
  }

  // Out through the walls or the top, however far they are.
  std::optional<Vec3> search_exits(Point inside) {
    const Enclosure solid(level_, inside);
    Mover mover = start_;
    for (const Enclosure::Exit& exit : solid.exits()) {
      // The end of the capsule that faces the wall is put against it.
      const Vec3 nearer_end = exit.normal.y > 0.5F ? mover.shape.a : (mover.shape.a + mover.shape.b) / 2.0F;
      mover.feet = level_.to_local(exit.point) + exit.normal * (mover.shape.radius + 2 * skin) - nearer_end;
      if (get_clear(settings_, mover) && !is_in_solid(mover) && (has_floor(mover) || in_the_air_)) return mover.feet;
    }
    return std::nullopt;
  }

  bool sees(const Mover& mover, Point place) const {
    return !level_.ray(middle_of(mover), level_.to_local(place) - middle_of(mover));
  }

  // What is in sight of a place in a solid is in it too, and one raycast tells that.
  bool is_in_solid(const Mover& mover) {
    const Point middle = level_.to_world(middle_of(mover));
    const bool is_near = solid_ && glm::distance(middle, *solid_) < 2 * search_heights * settings_.height;
    if (is_near && sees(mover, *solid_)) return true;
    if (!Enclosure(level_, middle).is_solid()) return false;
    if (!solid_ || is_near) solid_ = middle;
    return true;
  }

  bool has_floor(Mover mover) {
    constexpr float longest_fall = 1000;
    if (!over_nothing_) over_nothing_ = mover.feet;
    if (!in_the_air_ && level_.ray(middle_of(mover), -world_up * longest_fall)) in_the_air_ = mover.feet;
    return mover.settle(settings_.height);
  }

  const ControllerSettings& settings_;
  const Mover& start_;
  Surroundings& level_;
  /// The last place near the start that was found to be in a solid.
  std::optional<Point> solid_;
  std::optional<Vec3> in_the_air_;
  std::optional<Vec3> over_nothing_;
};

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

bool is_sealed_in(const Mover& mover, const Surroundings& level) {
  return Enclosure(level, level.to_world(middle_of(mover))).is_solid();
}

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
  if (!get_clear(settings, mover) || is_sealed_in(mover, level)) {
    const std::optional<Vec3> free = PlaceSearch(settings, asked, level).nearest(seen_from);
    if (!free) return std::nullopt;
    mover.feet = *free;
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
