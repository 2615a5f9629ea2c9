#include "timeline/warp.hpp"
#include "traversal/follower.hpp"
#include "traversal/route.hpp"

namespace traceur {
namespace {

// In body radii: about the size of a palm.
constexpr float palm_size = 0.1F;

std::optional<Hit> find_wall(const Site& site, Vec3 place) {
  const float radius = site.body.radius;
  const std::optional<Hit> hit = site.feel(place - Vec3(0, 0, radius), {0, 0, 2.5F * radius}, palm_size * radius);
  return hit && hit->fraction > 0 && hit->normal.z < -0.7F ? hit : std::nullopt;
}

// A top may be too thin or too narrow for the authored place, so the search draws in toward `anchor`.
std::optional<Hit> find_floor(const Site& site, Vec3 anchor, Vec3 offset, bool on_obstacle) {
  const float radius = site.body.radius;
  const float reach = on_obstacle ? 0.9F * radius : 1.5F * radius;
  for (const float sideways : {1.0F, 0.5F, 0.0F}) {
    for (const float forward : {1.0F, 0.4F, 0.0F}) {
      const Vec3 place = anchor + offset * Vec3(sideways, 1, forward);
      const std::optional<Hit> hit = site.feel(place + world_up * reach, -world_up * (2 * reach), palm_size * radius);
      if (hit && hit->fraction > 0 && site.walkable(hit->normal)) return hit;
    }
  }
  return std::nullopt;
}

}  // namespace

void find_holds(const Site& site, const Performance& performance, Plan& plan) {
  plan.holds.clear();
  for (const HoldWindow& window : performance.montage.holds) {
    if (window.end <= performance.start) continue;
    const WarpTarget* target = find_target({plan.targets.begin(), plan.targets.end()}, window.target);
    const Point anchor = target != nullptr
                             ? target->position
                             : plan.origin + Point(at_montage_time(plan, (window.begin + window.end) / 2).position);
    const Vec3 offset = window.offset * performance.size;
    const std::optional<Hit> hit = window.on_wall
                                       ? find_wall(site, site.from_world(anchor) + offset)
                                       : find_floor(site, site.from_world(anchor), offset, target != nullptr);
    if (!hit) continue;
    plan.holds.push_back({window.limb, window.begin, window.end, site.to_world(hit->point),
                          from_frame(site.forward, hit->normal), hit->source});
  }
}

}  // namespace traceur
