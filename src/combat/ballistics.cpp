#include "combat/ballistics.hpp"
#include "traceur/combat/action.hpp"

namespace traceur {

Shot shot_at(Point from, Point to, float speed, float gravity) {
  const Point way = to - from;
  const double squared = glm::dot(way, way);
  if (squared < 1e-8) return {Vec3(0.0F, 0.0F, speed), 0};
  // The time t solves |way + up * g t^2 / 2| = speed * t, which is a quadratic in t^2.
  const double g = gravity;
  const double half = static_cast<double>(speed) * speed - g * way.y;
  const double discriminant = half * half - g * g * squared;
  if (half <= 0 || discriminant < 0) {
    // Half way between the straight line and the vertical gets furthest along that line.
    const Vec3 best = unit_or(Vec3(way / std::sqrt(squared)) + world_up, world_up);
    return {best * speed, static_cast<float>(std::sqrt(2 * std::sqrt(squared) / g))};
  }
  const double seconds = std::sqrt(2 * squared / (half + std::sqrt(discriminant)));
  return {Vec3(way / seconds + Point(0, g * seconds / 2, 0)), static_cast<float>(seconds)};
}

Point lead_target(Point from, Point target, Vec3 velocity, float speed, float gravity, float delay) {
  // Each round leaves about the target's speed over the arrow's of the error before it.
  constexpr int rounds = 6;
  Point aim = target;
  for (int i = 0; i < rounds; ++i)
    aim = target + Point(velocity * (delay + shot_at(from, aim, speed, gravity).seconds));
  return aim;
}

}  // namespace traceur
