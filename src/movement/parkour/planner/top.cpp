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
// In body radii: how far a low face may step back before its top is out of reach, and how far a top may overhang.
constexpr float most_setback = 2.7F;
constexpr float most_overhang = 2.1F;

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
  bool rises_on = false;
  const auto sample = [&](float distance, float depth) {
    const std::optional<Hit> hit = lower_bar(site, over(distance), clearance, depth);
    // A steep face that goes on up from it ends it as a wall does.
    if (hit && on_face(*hit) && !site.walkable(hit->normal) && glm::dot(hit->normal, direction) < 0) rises_on = true;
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
    if (sample(distance, unbroken ? dip : dip / 3)) {
      last_found = distance;
      rises_on = false;
    }
  }
  extent.walled = rises_on;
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

Measured measure_top(const Site& site, Vec3 nearby, float deepest) {
  const ControllerSettings& body = site.body;
  Top top;
  top.near_edge = site.to_world(nearby);
  top.height = nearby.y;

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

// Raises the ball by `rise`, drawing it back from whatever overhangs it. Returns false if that reaches out too far.
bool rise_past_overhang(const Site& site, Vec3& place, float rise) {
  const float radius = site.body.radius;
  const float ball = ball_size * radius;
  while (site.feel(place, world_up * rise, ball)) {
    const Vec3 back{0, 0, -ball / 2};
    if (place.z < -most_overhang * radius - ball || site.feel(place, back, ball)) return false;
    place += back;
  }
  place.y += rise;
  return true;
}

}  // namespace

Top top_behind(const Site& site, Vec3 near_edge, float deepest) {
  return with_width(site, measure_top(site, near_edge, deepest).top);
}

std::optional<Top> find_top(const Site& site, Range heights, float deepest, float& searched) {
  const ControllerSettings& body = site.body;
  const float ball = ball_size * body.radius;
  Vec3 place{0, body.radius, -body.radius};
  const std::optional<Hit> overhang = site.feel(place, world_up * heights.high, ball);
  const float open_to = overhang ? place.y + heights.high * overhang->fraction : unlimited;

  // The ball goes at the face, higher each time. A top lies between a try that is stopped and one that is not.
  std::optional<Top> cramped;
  std::optional<Vec3> face;
  float reach = 0;
  for (bool goes_on = true; goes_on && place.y <= heights.high;) {
    // A face leans back no further than a slope that cannot be walked.
    const float furthest = most_setback * body.radius + place.y / tan_degrees(body.max_slope);
    std::optional<Hit> hit = site.feel(place, {0, 0, reach + ball - place.z}, ball);
    const bool passes = !hit || site.walkable(hit->normal);
    const std::optional<Hit> edge = passes && face ? find_near_edge(site, *face, place.y) : std::nullopt;
    // Over a shoulder or a step, the face goes on further back.
    if (passes && face && (!edge || edge->point.y < heights.low))
      hit = site.feel(place, {0, 0, std::min(reach + 2 * body.radius, furthest) - place.z}, ball);
    face = hit && !site.walkable(hit->normal) ? std::optional(hit->point) : std::nullopt;
    if (face) reach = face->z;
    if (edge && edge->point.y >= heights.low) {
      auto [top, walled] = measure_top(site, {0, edge->point.y, edge->point.z}, deepest);
      top.slope = on_face(*edge) ? acos_degrees(edge->normal.y) : 0.0F;
      top.source = edge->source;
      const bool plinth = walled && top.depth < 2 * body.radius - 2 * measuring_slack;
      if (!plinth && top.room >= 2.5F * body.radius) return with_width(site, top);
      if (!cramped) cramped = top;
      if (plinth) reach = edge->point.z + top.depth + ball;
    }
    searched = place.y;
    if (place.y + ball < open_to) {
      place.y += ball;
    } else {
      goes_on = rise_past_overhang(site, place, ball);
    }
    goes_on = goes_on && reach <= furthest;
  }
  if (cramped) return with_width(site, *cramped);
  return std::nullopt;
}

float lean_under(const Site& site, Vec3 near_edge) {
  const float radius = site.body.radius;
  if (near_edge.z < radius / 2) return 0;
  float lean = 0;
  // Of the line from the edge that clears all of the face that a body reaches down.
  for (const float share : {0.3F, 0.5F, 0.7F}) {
    const float height = std::max(near_edge.y - share * site.body.height, site.body.step_height);
    const std::optional<Hit> face =
        site.feel({0, height, -radius}, {0, 0, near_edge.z + radius}, bar_size * radius, bar_half_width * radius);
    if (face && near_edge.y - face->point.y > radius)
      lean = std::max(lean, atan2_degrees(near_edge.z - face->point.z, near_edge.y - face->point.y));
  }
  return std::min(lean, 90 - site.body.max_slope);
}

}  // namespace traceur
