#include "combat/warp_place.hpp"

#include "motion/placement.hpp"
#include "traceur/collision/long_ray.hpp"

namespace traceur {
namespace {

// In body heights: how far under or over the goal the floor may be, and how far to one side of it the room.
constexpr float longest_drop = 2;
constexpr float widest_miss = 0.6F;
// Metres in which the walls of a solid are looked for.
constexpr double largest_solid = 500;

Point middle_of(const Warper& warper, Point feet) { return feet + Point(world_up * (warper.body.height / 2)); }

// Whether the first triangle on the way is seen from behind; nothing if there is none.
std::optional<bool> sees_a_back(const Warper& warper, Point from, Point to) {
  const std::optional<RayHit> further = first_hit(warper.scene, warper.filter, from, to);
  if (!further) return std::nullopt;
  Surroundings level(warper.scene, warper.filter, further->point, warper.cache, warper.cache);
  const Vec3 off = further->normal * 0.001F;
  const std::optional<Hit> nearer = level.ray(level.to_local(further->point) + off, off * -2.0F);
  return nearer ? std::optional(nearer->from_behind) : std::nullopt;
}

// Placing goes by the way that faces are wound. The warper is outside, so it knows which side is the outer one even in
// a level that is inside out.
bool is_walled_in(const Warper& warper, Point feet) {
  const Point middle = middle_of(warper, feet);
  const std::optional<bool> outer = sees_a_back(warper, middle_of(warper, warper.motion.position), middle);
  if (!outer) return false;
  const auto inner = [&](Vec3 way) {
    return sees_a_back(warper, middle, middle + Point(way) * largest_solid) == std::optional(!*outer);
  };
  if (!inner(world_up)) return false;
  // One wall may be hidden by another solid that reaches into this one.
  int walls = 0;
  for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) walls += inner(direction_of_yaw(yaw)) ? 1 : 0;
  return walls >= 3;
}

}  // namespace

Point warp_goal(const Warper& warper, const std::optional<Point>& aim, float range) {
  const Point feet = warper.motion.position;
  if (aim) return glm::distance(*aim, feet) <= range ? *aim : feet + Point(at_most(Vec3(*aim - feet), range));
  const Point from = middle_of(warper, feet);
  const Vec3 forward = direction_of_yaw(warper.motion.yaw);
  const std::optional<RayHit> wall = first_hit(warper.scene, warper.filter, from, from + Point(forward * range));
  return from + Point(forward * (wall ? std::max(wall->fraction * range - warper.body.radius, 0.0F) : range));
}

tl::expected<MotionState, Name> place_to_warp(const Warper& warper, Point goal) {
  const ControllerSettings& body = warper.body;
  Surroundings level(warper.scene, warper.filter, goal, warper.cache, warper.cache);
  // A point picked on a wall is drawn back a little, so that the room is found on the warper's side of it.
  const Point from = middle_of(warper, warper.motion.position);
  const Point start = goal + Point(at_most(flat(Vec3(from - goal)), 0.02F * body.radius));
  const std::optional<MotionState> place =
      free_place(body, start, warper.motion.yaw, longest_drop * body.height, level, from);
  if (!place || glm::length(flat(Vec3(place->position - goal))) > widest_miss * body.height ||
      place->position.y - goal.y > longest_drop * body.height || is_walled_in(warper, place->position)) {
    return tl::unexpected(no_room_to_warp);
  }
  if (!place->grounded) return tl::unexpected(no_floor_to_warp);
  return *place;
}

}  // namespace traceur
