#include "movement/parkour/hang/grip.hpp"

#include <algorithm>

namespace traceur {
namespace {

// In body radii. The ball is about the size of a fist, and a ledge must be as deep as fingers are long.
constexpr float fist_size = 0.15F;
constexpr float least_depth = 0.25F;
// In body radii: the spacing of the samples along an edge, and how much it may rise or fall between two.
constexpr float edge_spacing = 0.25F;
constexpr float most_rise = 0.2F;
// In body heights below the edge: where the feet of a braced body meet the wall.
constexpr float feet_below = 0.72F;

// The top just behind the point `edge`, if there is one within `range` of its height.
std::optional<Hit> feel_top(const Site& site, Vec3 edge, float range) {
  const float ball = fist_size * site.body.radius;
  const std::optional<Hit> hit = site.feel(edge + Vec3(0, range + ball, 0.2F * ball), {0, -2 * range, 0}, ball);
  return hit && hit->fraction > 0 && site.walkable(hit->normal) ? hit : std::nullopt;
}

// Metres from the edge back to the wall that the feet would find, up to a body's height.
float recess_under(const Site& site) {
  const ControllerSettings& body = site.body;
  const std::optional<Hit> wall =
      site.feel({0, -feet_below * body.height, -body.radius}, {0, 0, body.height}, 0.4F * body.radius);
  return wall ? std::max(wall->point.z, 0.0F) : body.height;
}

// `face` is the last contact below the top, and `clear` the height at which the ball passed over it.
std::optional<Grip> grip_above(const Site& site, const Hit& face, float clear) {
  const float ball = fist_size * site.body.radius;
  const Vec3 outward = unit_or(flat(face.normal), {0, 0, -1});
  const Site square{site.body, site.level, site.to_local(face.point), -from_frame(site.forward, outward)};
  const float range = (clear - face.point.y) / 2;
  // A face that leans back has its edge a little further on.
  for (const float inset : {0.0F, ball}) {
    const std::optional<Hit> top = feel_top(square, {0, range - 0.4F * ball, inset}, range + 0.1F * ball);
    if (!top) continue;
    Grip grip{square.to_world({0, top->point.y, std::max(top->point.z - 0.2F * ball, 0.0F)}), -square.forward, 0,
              top->source};
    grip.recess = recess_under(site_at(site.body, site.level, grip));
    return grip;
  }
  return std::nullopt;
}

}  // namespace

Site site_at(const ControllerSettings& body, Surroundings& level, const Grip& grip) {
  return {body, level, level.to_local(grip.edge), -grip.normal};
}

std::optional<Grip> find_grip(const Site& site, float reach, float lowest, float highest, float preferred) {
  const float radius = site.body.radius;
  const float ball = fist_size * radius;
  const Capsule column{site.to_local({0, lowest - ball, 0}), site.to_local({0, highest, 0}), ball};
  if (!site.level.sweep(column, site.forward * reach)) return std::nullopt;

  std::optional<Grip> best;
  float best_miss = unlimited;
  std::optional<Hit> face;
  const float spacing = 1.5F * ball;
  const int tries = 4 + static_cast<int>((highest - lowest) / spacing);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const float height = lowest + spacing * static_cast<float>(attempt - 1);
    std::optional<Hit> hit = site.feel({0, height, 0}, {0, 0, reach + least_depth * radius}, ball);
    if (hit && site.walkable(hit->normal)) hit.reset();
    const bool passes = face && (!hit || hit->point.z > face->point.z + least_depth * radius);
    if (const std::optional<Grip> grip = passes ? grip_above(site, *face, height) : std::nullopt) {
      const float found = site.from_world(grip->edge).y;
      if (found >= lowest - measuring_slack && found <= highest + measuring_slack &&
          std::abs(found - preferred) < best_miss) {
        best_miss = std::abs(found - preferred);
        best = grip;
      }
    }
    // An underside says nothing of which way the face looks.
    const bool is_face = hit && hit->fraction > 0 && hit->point.z <= reach && glm::length(flat(hit->normal)) > 0.1F;
    face = is_face ? hit : std::nullopt;
  }
  return best;
}

Vec2 extent_of(const ControllerSettings& body, Surroundings& level, const Grip& grip, float limit) {
  const Site site = site_at(body, level, grip);
  const float spacing = edge_spacing * body.radius;
  Vec2 extent(0.0F);
  for (int side = 0; side < 2; ++side) {
    const float step = side == 0 ? spacing : -spacing;
    Vec3 place(0.0F);
    while (extent[side] < limit) {
      const Vec3 over = place + world_up * (0.6F * body.radius);
      if (site.feel(over - Vec3(0, 0, fist_size * body.radius), {step, 0, 0}, fist_size * body.radius)) break;
      // A second try, further in, follows an edge that curves away.
      std::optional<Hit> top = feel_top(site, place + Vec3(step, 0, 0), most_rise * body.radius);
      if (!top && (top = feel_top(site, place + Vec3(step, 0, spacing / 2), most_rise * body.radius)))
        place.z += spacing / 2;
      // Where a floor goes on in front, as past an inside corner, there is no edge.
      if (!top || feel_top(site, place + Vec3(step, 0, -0.6F * body.radius), most_rise * body.radius)) break;
      place = {place.x + step, top->point.y, place.z};
      extent[side] = std::min(std::abs(top->point.x), limit);
    }
  }
  return extent;
}

tl::expected<Grip, float> with_room_for_hands(const ControllerSettings& body, Surroundings& level, const Grip& grip,
                                              float width) {
  const Vec2 nearby = extent_of(body, level, grip, width / 2);
  if (std::min(nearby.x, nearby.y) >= width / 2) return grip;
  const Vec2 extent = extent_of(body, level, grip, width);
  if (extent.x + extent.y < width - measuring_slack) return tl::unexpected(extent.x + extent.y);
  const Site site = site_at(body, level, grip);
  const float shift = std::max(width / 2 - extent.y, 0.0F) - std::max(width / 2 - extent.x, 0.0F);
  const std::optional<Hit> top = feel_top(site, {shift, 0, 0}, body.radius);
  Grip moved = grip;
  moved.edge = site.to_world({shift, top ? top->point.y : 0.0F, 0});
  return moved;
}

bool still_holds(const ControllerSettings& body, Surroundings& level, const Grip& grip) {
  return feel_top(site_at(body, level, grip), Vec3(0.0F), most_rise * body.radius).has_value();
}

}  // namespace traceur
