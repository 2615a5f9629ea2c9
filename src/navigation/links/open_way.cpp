#include "navigation/links/open_way.hpp"

#include "traceur/motion/mover.hpp"

namespace traceur {

Vec3 open_way(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading,
              bool centred) {
  // Degrees between two tries; and how many there are to each side, and to each side of an open one.
  constexpr float fan_spacing = 14;
  constexpr int widest = 6;
  constexpr int opening = 3;
  const float stride = 1.7F * body.radius;
  const auto way_at = [&](float turn) { return from_frame(heading, direction_of_yaw(fan_spacing * turn)); };
  const auto is_open = [&](int turn) {
    const Vec3 way = way_at(static_cast<float>(turn));
    Mover mover(body, level, state, upright_capsule(body, false));
    const Vec3 goal = mover.feet + way * stride;
    for (int half = 0; half < 2 && mover.footing; ++half) mover.walk(way * (stride / 2));
    const Vec3 over_toes = mover.feet + way * (body.radius / 3) + world_up * (1.5F * body.step_height);
    return mover.footing && glm::length(flat(mover.feet - goal)) < 0.1F * body.radius &&
           level.ray(over_toes, -world_up * (3.5F * body.step_height));
  };
  for (int tries = 0; tries <= 2 * widest; ++tries) {
    const int turn = (tries + 1) / 2 * (tries % 2 == 0 ? 1 : -1);
    if (!is_open(turn)) continue;
    int low = turn;
    int high = turn;
    while (centred && turn <= 0 && low > turn - opening && is_open(low - 1)) --low;
    while (centred && turn >= 0 && high < turn + opening && is_open(high + 1)) ++high;
    return way_at(static_cast<float>(low + high) / 2);
  }
  return Vec3(0.0F);
}

}  // namespace traceur
