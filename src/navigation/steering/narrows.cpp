// Doors and alleys that are too narrow for two to pass in. One stream has them at a time, and the other waits outside.
#include <algorithm>
#include <utility>

#include "navigation/steering/path_follower.hpp"

namespace traceur {
namespace {

// In body radii: the width of the mesh that two need, the spacing of the looks at it, how far ahead narrows are
// claimed, and how far they are followed.
constexpr float passing_width = 1.9F;
constexpr float narrows_spacing = 1.3F;
constexpr float claiming_range = 14;
constexpr float longest_narrows = 150;
// In body radii: how far from the entrance one waits, unless it is so far to the side.
constexpr float waiting_distance = 11;
constexpr float waiting_aside = 4.5F;

}  // namespace

bool PathFollower::is_narrow(Point place, Vec3 direction) const {
  const std::optional<NavPoint> spot = navmesh_.locate_again(place);
  if (!spot) return false;
  const float wanted = passing_width * body_.radius;
  const Point aside(glm::cross(world_up, direction) * wanted);
  const NavMeshQuery::Walk left = navmesh_.walk(*spot, spot->place + aside);
  return !left.whole && map_distance(left.end.place, navmesh_.walk(*spot, spot->place - aside).end.place) < wanted;
}

void PathFollower::look_for_narrows() {
  Narrows& narrows = agent_.narrows;
  const float stride = narrows_spacing * body_.radius;
  Narrows found{narrows.stage, false, narrows.waited, feet(), feet()};
  bool has_begun = false;
  std::size_t point = agent_.next;
  for (int look = 0; static_cast<float>(look) * narrows_spacing < (has_begun ? longest_narrows : claiming_range);
       ++look) {
    const Vec3 way(agent_.route[point].place - found.to);
    const bool is_narrow_here = is_narrow(found.to, unit_or(flat(way), {0, 0, 1}));
    if (has_begun && !is_narrow_here) break;
    found.is_inside = found.is_inside || (look == 0 && is_narrow_here);
    has_begun = is_narrow_here;
    if (!has_begun) found.from = found.to;
    found.to += Point(at_most(way, stride));
    if (glm::length(way) > stride) continue;
    if (is_last(point) || starts_link(point)) break;
    ++point;
  }
  if (!has_begun) found = {};
  // A claim is to one stretch, and not to the next.
  const bool is_new = narrows.stage == Narrows::Stage::none || map_distance(found.to, narrows.to) > 4 * body_.radius;
  if (has_begun && is_new) {
    found.stage = found.is_inside ? Narrows::Stage::claimed : Narrows::Stage::waiting;
    found.waited = 0;
  }
  narrows = found;
}

bool PathFollower::wait_at_narrows() {
  using Stage = Narrows::Stage;
  Narrows& narrows = agent_.narrows;
  const bool was_waiting = narrows.stage == Stage::waiting;
  if (context_.thinks && (context_.checks_level || narrows.stage == Stage::claimed)) look_for_narrows();
  if (narrows.stage == Stage::none) return false;
  if (context_.thinks) narrows.stage = crowd_.has_narrows(context_.number, narrows) ? Stage::claimed : Stage::waiting;
  if (narrows.stage == Stage::claimed) {
    // It has stood aside, so its next corner may be out of sight.
    if (was_waiting) want(SearchReason::off_course);
    return false;
  }
  // Seconds. Another way may be quicker by now.
  constexpr float patience = 2;
  const float waited_before = std::exchange(narrows.waited, narrows.waited + context_.tick_seconds);
  if (std::floor(narrows.waited / patience) > std::floor(waited_before / patience)) want(SearchReason::off_course);
  agent_.stalled = 0;
  agent_.nearest = unlimited;
  const Vec3 inward = unit_or(flat(Vec3(narrows.to - narrows.from)), {0, 0, 1});
  if (context_.thinks && narrows.is_inside) {
    narrows.from = feet();
    narrows.is_inside = is_narrow(feet(), inward);
  }
  const Vec3 place = into_frame(inward, Vec3(feet() - narrows.from)) / body_.radius;
  const bool is_clear = !narrows.is_inside && (std::abs(place.x) > waiting_aside + std::max(place.z + 3, 0.0F) ||
                                               place.z < -1.5F * waiting_distance);
  if (is_clear) return true;
  // Back the way that it came, and out of the lane.
  const float aside = narrows.is_inside ? 0.0F : place.x > 0 ? 1.0F : -1.0F;
  const Vec3 away = from_frame(inward, glm::normalize(Vec3(aside, 0, place.z < -waiting_distance ? 0.0F : -0.8F)));
  const float share = narrows.is_inside ? 1.0F : 0.6F;
  if (context_.thinks) {
    avoid_others({away, share * speed_of(input_.gait), body_.height, false});
    const std::optional<NavPoint> here = navmesh_.locate_again(feet());
    if (!narrows.is_inside && here && !navmesh_.walk(*here, here->place + Point(away * body_.radius)).whole)
      agent_.dodge = Vec2(0.0F);
  }
  push(dodged(away, agent_.dodge) * share);
  return true;
}

}  // namespace traceur
