#include "movement/parkour/planner/top.hpp"

#include <algorithm>

namespace traceur {
namespace {

// The sizes of the feelers, in body radii. The ball is too large to slip between the bars of a railing,
// and the bar, which lies along the face, spans the points of a picket fence.
constexpr float ball_size = 0.5F;
constexpr float bar_size = 0.2F;
constexpr float bar_half_width = 0.3F;
// In body radii: the spacing of the samples along a top, and the widest slot in it that is passed over.
constexpr float top_spacing = 0.5F;
constexpr float widest_slot = 1.6F;
// In body radii: how far a face may lean or step back before its top is out of reach.
constexpr float most_setback = 2.7F;

// Lowers the bar from `clearance` over `place` to `depth` under it.
std::optional<Hit> lower_bar(const Site& site, Vec3 place, float clearance, float depth) {
  const float radius = bar_size * site.body.radius;
  return site.feel(place + world_up * (clearance + radius), -world_up * (clearance + depth), radius,
                   bar_half_width * site.body.radius);
}

// `face` is the highest place at which the face was felt, and `free_height` where the ball passed over it.
std::optional<Hit> find_near_edge(const Site& site, Vec3 face, float free_height) {
  const float radius = site.body.radius;
  for (int attempt = 0; attempt < 7; ++attempt) {
    const float forward = face.z + 0.12F * radius * static_cast<float>(attempt);
    const float top_of_reach = free_height + (ball_size - 2 * bar_size) * radius;
    std::optional<Hit> hit = lower_bar(site, {0, top_of_reach, forward}, 0, top_of_reach - face.y + 0.1F * radius);
    if (!hit || !site.walkable(hit->normal)) continue;
    // On a rising top the bar touches a little past the edge.
    if (on_face(*hit)) {
      hit->point.y += hit->normal.z / hit->normal.y * (hit->point.z - forward);
      hit->point.z = forward;
    }
    return hit;
  }
  return std::nullopt;
}

struct Extent {
  /// The last point of the top.
  Vec3 end;
  float peak;
  bool endless = false;
  bool walled = false;
};

// Follows the top from `from` along a level unit `direction`, for up to `limit` metres.
Extent follow_top(const Site& site, Vec3 from, Vec3 direction, float limit, float room) {
  const float radius = site.body.radius;
  const float spacing = top_spacing * radius;
  const float clearance = std::min(std::max(site.body.step_height, radius), room / 2);
  // Less than the obstacle's own height, or the floor behind a low one would count as more of its top.
  const float dip = std::min(radius, 0.8F * from.y);
  Extent extent{from, from.y};
  const auto gone = [&](Vec3 point) { return glm::dot(point - from, direction); };
  const auto over = [&](float distance) { return flat(from) + direction * distance + world_up * extent.end.y; };
  const auto sample = [&](float distance, float depth) {
    const std::optional<Hit> hit = lower_bar(site, over(distance), clearance, depth);
    if (!hit || (on_face(*hit) && !site.walkable(hit->normal)) || gone(hit->point) < gone(extent.end) - skin)
      return false;
    extent.end = hit->point;
    extent.peak = std::max(extent.peak, hit->point.y);
    return true;
  };

  float last_found = 0;
  for (int step = 1; gone(extent.end) <= limit; ++step) {
    const float distance = spacing * static_cast<float>(step);
    if (distance - last_found > widest_slot * radius + spacing / 2) break;
    const bool unbroken = distance - last_found < 1.5F * spacing;
    const Vec3 raised = over(distance - spacing) + world_up * (clearance + bar_size * radius);
    if (const std::optional<Hit> wall = site.feel(raised, direction * spacing, bar_size * radius)) {
      const float last_free =
          distance - spacing * (1 - wall->fraction) - bar_half_width * radius * std::abs(direction.x);
      extent.walled = unbroken && sample(last_free - skin, dip) && gone(extent.end) > last_free - 0.1F * radius;
      if (extent.walled) extent.end += direction * std::max(gone(wall->point) - gone(extent.end), 0.0F);
      if (extent.walled) return extent;
      break;
    }
    if (sample(distance, unbroken ? dip : dip / 3)) last_found = distance;
  }
  extent.endless = gone(extent.end) > limit;
  // Once the bar hangs over the edge, it touches the edge itself.
  for (float half = spacing / 2; !extent.endless && half > spacing / 10; half /= 2) {
    if (sample(last_found + half, dip / 2)) last_found += half;
  }
  return extent;
}

struct Measured {
  Top top;
  bool walled;
};

Measured measure_top(const Site& site, const Hit& edge, float deepest) {
  const ControllerSettings& body = site.body;
  const Vec3 nearby{0, edge.point.y, edge.point.z};
  Top top;
  top.near_edge = site.to_world(nearby);
  top.height = nearby.y;
  top.slope = on_face(edge) ? acos_degrees(edge.normal.y) : 0.0F;
  top.source = edge.source;

  const float ball = ball_size * body.radius;
  const std::optional<Hit> roof = site.feel(nearby + world_up * (1.5F * ball), world_up * body.height, ball);
  top.room = roof ? roof->point.y - nearby.y : unlimited;

  const Extent ahead = follow_top(site, nearby, {0, 0, 1}, deepest, top.room);
  top.far_edge = site.to_world({0, ahead.end.y, ahead.end.z});
  top.depth = ahead.endless ? unlimited : std::max(ahead.end.z - nearby.z, 0.0F);
  top.peak = ahead.peak;
  return {top, ahead.walled};
}

Top with_width(const Site& site, Top top) {
  const Vec3 nearby = site.from_world(top.near_edge);
  const float widest = site.body.height;
  top.left = glm::clamp(follow_top(site, nearby, {1, 0, 0}, widest, top.room).end.x, 0.0F, widest);
  top.right = glm::clamp(-follow_top(site, nearby, {-1, 0, 0}, widest, top.room).end.x, 0.0F, widest);
  return top;
}

}  // namespace

std::optional<Top> find_top(const Site& site, float highest, float deepest, float& searched) {
  const ControllerSettings& body = site.body;
  const float ball = ball_size * body.radius;
  const Vec3 base{0, body.radius, -body.radius};
  const std::optional<Hit> overhang = site.feel(base, world_up * highest, ball);
  searched = overhang ? base.y + highest * overhang->fraction : highest;

  // The ball goes at the face, higher each time. A top lies between a try that is stopped and one that is not.
  std::optional<Top> cramped;
  std::optional<Vec3> face;
  float lean = 0;
  for (int attempt = 0;; ++attempt) {
    const float height = base.y + ball * static_cast<float>(attempt);
    if (height > searched || lean > most_setback * body.radius) break;
    const std::optional<Hit> hit = site.feel({0, height, base.z}, {0, 0, lean + ball - base.z}, ball);
    if (hit && !site.walkable(hit->normal)) {
      face = hit->point;
      lean = std::max(lean, face->z);
      continue;
    }
    const std::optional<Hit> edge = face ? find_near_edge(site, *face, height) : std::nullopt;
    face.reset();
    if (!edge || edge->point.y < body.step_height - measuring_slack) continue;

    const auto [top, walled] = measure_top(site, *edge, deepest);
    const bool plinth = walled && top.depth < 2 * body.radius - 2 * measuring_slack;
    if (!plinth && top.room >= 2.5F * body.radius) return with_width(site, top);
    if (!cramped) cramped = top;
    if (plinth) lean = edge->point.z + top.depth;
  }
  if (cramped) return with_width(site, *cramped);
  return std::nullopt;
}

}  // namespace traceur
