#include "movement/parkour/planner/site.hpp"

namespace traceur {

std::optional<Hit> Site::feel(Vec3 from, Vec3 displacement, float radius, float half_width) const {
  const Vec3 side{half_width, 0, 0};
  std::optional<Hit> hit =
      level.sweep({to_local(from - side), to_local(from + side), radius}, from_frame(forward, displacement));
  if (hit) {
    hit->point = from_local(hit->point);
    hit->normal = into_frame(forward, hit->normal);
    hit->face_normal = into_frame(forward, hit->face_normal);
  }
  return hit;
}

tl::expected<Stand, Refusal> find_stand(const Site& site, Vec3 place, float lowest, float start, bool crouched) {
  const ControllerSettings& body = site.body;
  const Capsule upright = upright_capsule(body, crouched);
  // Only the foot of the capsule is lowered: a ceiling may be too low for a whole body at the height of a top.
  Mover ball(body, site.level, site.to_local(place), sphere(upright.a, body.radius));
  const auto refuse = [&](Check check, float measured, float limit, Vec3 local) {
    return tl::unexpected(Refusal{{}, check, measured, limit, site.level.to_world(local)});
  };

  if (const std::optional<Hit> wall = site.level.deepest(shifted(ball.shape, ball.feet))) {
    return refuse(Check::landing_room, 2 * body.radius - wall->depth, 2 * body.radius, wall->point);
  }
  const float reach = place.y - lowest + measuring_slack;
  if (!ball.settle(reach)) {
    // Looking further finds the figure for the reason.
    const float further = reach + 2 * body.height;
    const std::optional<Hit> below = ball.sweep(-world_up * further);
    if (below && below->fraction * further <= reach) {
      return refuse(Check::landing_slope, acos_degrees(below->normal.y), body.max_slope, below->point);
    }
    return refuse(Check::landing_floor, below ? start - site.from_local(below->point).y : unlimited, start - lowest,
                  below ? below->point : ball.feet);
  }
  if (!ball.fits(upright)) {
    const std::optional<Hit> roof = ball.sweep(upright.b - upright.a);
    const float free = 2 * body.radius + (roof ? roof->fraction : 0.0F) * (upright.b.y - upright.a.y);
    return refuse(Check::headroom, free, crouched ? body.crouch_height : body.height, roof ? roof->point : ball.feet);
  }
  return Stand{ball.feet, *ball.footing};
}

tl::expected<Stand, Refusal> find_stand_on_top(const Site& site, Vec3 edge, float beyond, bool crouched) {
  const float variation = beyond * tan_degrees(site.body.max_slope) + site.body.step_height;
  // From as high as a slope and a step could take it, or from under a ceiling that is lower than that.
  const Vec3 over = edge + Vec3(0, site.body.radius + variation, beyond);
  const float ball = site.body.radius / 2;
  const std::optional<Hit> roof = site.feel(over, world_up * (site.body.radius - ball + 2 * skin), ball);
  const auto under = [&](const std::optional<Hit>& ceiling) {
    const float height =
        ceiling && ceiling->fraction > 0 ? ceiling->point.y - 2 * site.body.radius - 4 * skin : edge.y + variation;
    return find_stand(site, {over.x, height, over.z}, edge.y - variation, edge.y, crouched);
  };
  tl::expected<Stand, Refusal> stand = under(roof);
  if (stand || stand.error().check != Check::landing_room) return stand;
  // A ceiling may be lower than where that began.
  const Vec3 low(over.x, edge.y + site.body.radius, over.z);
  const std::optional<Hit> low_roof = site.feel(low, over - low, ball);
  return low_roof && low_roof->fraction > 0 && low_roof->normal.y < -0.5F ? under(low_roof) : stand;
}

}  // namespace traceur
