#include "combat/character_queries.hpp"

#include "collision/segments.hpp"
#include "core/ranges.hpp"

namespace traceur {

// Conservative advancement. The distance between two capsules is convex along the way, so a step to where its tangent
// reaches zero never passes the contact.
std::optional<CharacterHit> sweep_character(const CombatSystem& combat, const Character& target,
                                            const WorldCapsule& shape, Vec3 way, const CharacterFilter& filter) {
  constexpr int most_steps = 32;
  // Metres.
  constexpr float touching = 1e-4F;
  if (!takes_up_room(target) || target.id == filter.except) return std::nullopt;
  if (!filter.except_team.empty() && combat.of(target).combat.team == filter.except_team) return std::nullopt;
  if (!is_in_world(shape.a) || !is_in_world(shape.b) || !is_in_world(Point(way)) || !(shape.radius >= 0))
    return std::nullopt;
  const Point feet = target.motion.position;
  double share = 0;
  for (int step = 0; step < most_steps && share <= 1; ++step) {
    const Point offset = Point(way) * share - feet;
    const Capsule moved{Vec3(shape.a + offset), Vec3(shape.b + offset), shape.radius};
    const Nearest nearest = nearest_between(moved, target.shape);
    const Vec3 normal = unit_or(nearest.gap, unit_or(-way, world_up));
    const float distance = glm::length(nearest.gap) - shape.radius - target.shape.radius;
    if (distance <= touching) {
      const Vec3 on_axis = glm::mix(moved.a, moved.b, nearest.share) - nearest.gap;
      const Point point = feet + Point(on_axis + normal * target.shape.radius);
      const Point start = (shape.a + shape.b) / 2.0;
      const Point end = start + Point(way) * share;
      const Scene& scene = combat.movement.world.scene;
      if (!is_clear(scene, filter.level, start, end) || !is_clear(scene, filter.level, end, feet + Point(on_axis)))
        return std::nullopt;
      return CharacterHit{target.id, static_cast<float>(share), point, normal};
    }
    const float closing = -glm::dot(way, normal);
    if (closing <= 0) return std::nullopt;
    share += static_cast<double>(distance) / closing;
  }
  return std::nullopt;
}

}  // namespace traceur
