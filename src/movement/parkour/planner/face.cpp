#include "movement/parkour/planner/face.hpp"

#include <array>

#include "movement/parkour/planner/site.hpp"

namespace traceur {
namespace {

float degrees_off_square(Vec3 normal, Vec3 heading) { return acos_degrees(-glm::dot(normal, heading)); }

// The way that the obstacle as a whole faces. A contact with a corner, a post or one bar of a railing points
// anywhere, so the surface is felt on either side of it.
Vec3 facing_of(const ControllerSettings& body, const Hit& contact, Vec3 heading, Surroundings& level) {
  const Site site{body, level, contact.point, heading};
  const float spread = 0.8F * body.radius;
  const float reach = 1.5F * body.radius;
  std::array<std::optional<Hit>, 2> sides;
  for (std::size_t i = 0; i < 2; ++i) {
    sides[i] = site.feel({i == 0 ? spread : -spread, 0, -reach}, {0, 0, 2 * reach}, 0.35F * body.radius);
    if (sides[i] && (sides[i]->fraction == 0 || sides[i]->normal.z > -0.2F)) sides[i].reset();
  }
  const auto square_to = [](Vec3 left, Vec3 right) {
    return unit_or(glm::cross(flat(right - left), world_up), {0, 0, -1});
  };

  if (sides[0] && sides[1]) {
    const Vec3 across = square_to(sides[0]->point, sides[1]->point);
    const bool straight = std::abs(glm::dot(across, sides[0]->point)) < 0.2F * body.radius;
    if (straight && !on_face(contact)) return from_frame(heading, across);
  }
  if (on_face(contact) && (sides[0] || sides[1])) return glm::normalize(flat(contact.normal));
  // At a corner, the squarer of its two sides. A lone post faces whoever comes.
  std::optional<Vec3> best;
  for (std::size_t i = 0; i < 2; ++i) {
    if (!sides[i] || std::abs(sides[i]->point.x) < 0.3F * body.radius) continue;
    const Vec3 side = i == 0 ? square_to(sides[i]->point, Vec3(0.0F)) : square_to(Vec3(0.0F), sides[i]->point);
    if (!best || side.z < best->z) best = side;
  }
  return from_frame(heading, best.value_or(Vec3(0, 0, -1)));
}

// Where the line from `walker` meets the face; or the contact itself, if the line passes beside the obstacle.
Vec3 foot_of(const ControllerSettings& body, const Hit& contact, const Mover& walker, Vec3 heading, Vec3 normal,
             Surroundings& level) {
  const float ahead = glm::dot(contact.point - walker.feet, normal) / glm::dot(heading, normal);
  Vec3 foot = walker.feet + heading * ahead;
  foot.y = contact.point.y;
  const float feeler = 0.35F * body.radius;
  if (!level.sweep(sphere(foot + normal * body.radius, feeler), -normal * (1.2F * body.radius))) foot = contact.point;

  foot.y = walker.feet.y + body.step_height;
  const std::optional<Hit> floor = level.ray(foot + normal * (0.1F * body.radius), -world_up * (2 * body.step_height));
  foot.y = floor && walker.walkable(floor->normal) ? floor->point.y : walker.footing->point.y;
  return foot;
}

}  // namespace

tl::expected<Obstacle, Refusal> find_face(const ControllerSettings& body, const MoveTable& table, Vec3 feet,
                                          Vec3 heading, Surroundings& level) {
  Refusal refusal{{}, Check::obstacle, 0, table.look_ahead, level.to_world(feet + heading * table.look_ahead)};
  const float range = std::max(table.look_ahead - body.radius, 5 * skin);
  Mover walker(body, level, feet, upright_capsule(body, false));
  if (!walker.settle(body.step_height + skin)) return tl::unexpected(refusal);
  const Vec3 ground = walker.footing->normal;
  if (!walker.sweep((heading - world_up * (glm::dot(ground, heading) / ground.y)) * range))
    return tl::unexpected(refusal);

  // The controller itself walks ahead, so whatever it can walk up is no obstacle.
  const int strides = 1 + static_cast<int>(range / (0.49F * body.radius));
  for (int stride = 0; stride < strides && walker.footing; ++stride) {
    const Mover before = walker;
    const std::optional<Hit> contact = walker.walk(heading * (range / static_cast<float>(strides))).squarest;
    if (!contact || glm::length(flat(contact->normal)) < 0.1F) continue;
    // A corner that only brushes the capsule's side is slid past.
    constexpr float brushing = 15;
    Vec3 normal = glm::normalize(flat(contact->normal));
    if (degrees_off_square(normal, heading) <= table.max_angle + brushing) {
      normal = facing_of(body, *contact, heading, level);
    }
    const float angle = degrees_off_square(normal, heading);
    if (angle > table.max_angle + angle_slack) {
      // A wall that it merely runs along is not being refused.
      constexpr float alongside = 75;
      if (refusal.check != Check::angle && angle < alongside)
        refusal = {{}, Check::angle, angle, table.max_angle, level.to_world(contact->point)};
      continue;
    }
    const Vec3 foot = foot_of(body, *contact, before, heading, normal, level);
    const float distance = glm::dot(foot - feet, heading);
    if (distance > table.look_ahead + measuring_slack) break;
    return Obstacle{level.to_world(foot), normal, distance, angle, 0, contact->source};
  }
  return tl::unexpected(refusal);
}

}  // namespace traceur
