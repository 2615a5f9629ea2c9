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
  // Wide enough to rest on the points of a picket fence.
  const float span = 0.3F * radius;
  for (const float sideways : {1.0F, 0.5F, 0.0F}) {
    for (const float forward : {1.0F, 0.4F, 0.0F}) {
      const Vec3 above = anchor + offset * Vec3(sideways, 1, forward) + world_up * reach;
      std::optional<Hit> hit = site.feel(above, -world_up * (2 * reach), palm_size * radius);
      if (!hit && on_obstacle) hit = site.feel(above, -world_up * (2 * reach), palm_size * radius, span);
      if (!hit || hit->fraction == 0 || !site.walkable(hit->normal)) continue;
      // A floor may run on under a wall, where no limb can follow it.
      const Vec3 middle = anchor + world_up * reach;
      if (!site.feel(middle, above - middle, 2 * palm_size * radius)) return hit;
    }
  }
  return std::nullopt;
}

Limb other_side(Limb limb) { return static_cast<Limb>(static_cast<unsigned>(limb) ^ 1U); }

}  // namespace

void find_holds(const Site& site, const Performance& performance, Plan& plan) {
  plan.holds.clear();
  for (const HoldWindow& window : performance.montage.holds) {
    if (window.end <= performance.start) continue;
    const WarpTarget* target = find_target({plan.targets.begin(), plan.targets.end()}, window.target);
    const Point root = plan.origin + Point(at_montage_time(plan, (window.begin + window.end) / 2).position);
    const Vec3 anchor = site.from_world(target != nullptr ? target->position : root);
    for (const bool mirrored : {false, true}) {
      const Vec3 offset = window.offset * Vec3(mirrored ? -1 : 1, 1, 1) * performance.size;
      const std::optional<Hit> hit =
          window.on_wall ? find_wall(site, anchor + offset) : find_floor(site, anchor, offset, target != nullptr);
      if (!hit) continue;
      plan.holds.push_back({mirrored ? other_side(window.limb) : window.limb, window.begin, window.end,
                            site.to_world(hit->point), from_frame(site.forward, hit->normal), hit->source, mirrored});
    }
  }
}

}  // namespace traceur
