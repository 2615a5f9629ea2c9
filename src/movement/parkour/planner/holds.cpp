#include "movement/parkour/planner/holds.hpp"

#include "movement/parkour/follower.hpp"
#include "movement/parkour/planner/route.hpp"
#include "traceur/timeline/warp.hpp"

namespace traceur {
namespace {

// In body radii: about the size of a palm.
constexpr float palm_size = 0.1F;
// In body heights.
constexpr float chest_height = 0.63F;

std::optional<Hit> find_wall(const Site& site, Vec3 place) {
  const float radius = site.body.radius;
  const std::optional<Hit> hit = site.feel(place - Vec3(0, 0, radius), {0, 0, 2.5F * radius}, palm_size * radius);
  return hit && hit->fraction > 0 && hit->normal.z < -0.65F ? hit : std::nullopt;
}

// A top may be too thin or too narrow for the authored place, so the search draws in toward the site's foot.
std::optional<Hit> find_floor(const Site& site, Vec3 offset, bool on_obstacle) {
  const float radius = site.body.radius;
  const float reach = on_obstacle ? 0.9F * radius : 1.5F * radius;
  // Wide enough to rest on the points of a picket fence.
  const float span = 0.3F * radius;
  for (const float sideways : {1.0F, 0.5F, 0.0F}) {
    for (const float forward : {1.0F, 0.4F, 0.0F}) {
      const Vec3 above = offset * Vec3(sideways, 1, forward) + world_up * reach;
      std::optional<Hit> hit = site.feel(above, -world_up * (2 * reach), palm_size * radius);
      if (!hit && on_obstacle) hit = site.feel(above, -world_up * (2 * reach), palm_size * radius, span);
      if (!hit || hit->fraction == 0 || !site.walkable(hit->normal)) continue;
      // Past the crown of a rail, a hand would have to reach round it.
      if (on_obstacle && forward > 0 && hit->normal.z > 0.15F) continue;
      // A floor may run on under a wall, where no limb can follow it.
      const Vec3 middle = world_up * reach;
      if (!site.feel(middle, above - middle, 2 * palm_size * radius)) return hit;
    }
  }
  return std::nullopt;
}

Limb other_side(Limb limb) { return static_cast<Limb>(static_cast<unsigned>(limb) ^ 1U); }

}  // namespace

std::optional<Hold> find_hold(const ControllerSettings& body, Surroundings& level, const HoldWindow& window,
                              const WarpTarget& anchor, float size, bool mirrored) {
  const Site site{body, level, level.to_local(anchor.position), direction_of_yaw(anchor.yaw)};
  const Vec3 offset = window.offset * Vec3(mirrored ? -1 : 1, 1, 1) * size;
  const std::optional<Hit> hit =
      window.on_wall ? find_wall(site, offset) : find_floor(site, offset, !anchor.name.empty());
  if (!hit) return std::nullopt;
  return Hold{mirrored ? other_side(window.limb) : window.limb,
              window.begin,
              window.end,
              site.to_world(hit->point),
              from_frame(site.forward, hit->normal),
              hit->source,
              mirrored,
              site.forward};
}

void find_holds(const RouteRequest& request, Surroundings& level, Plan& plan) {
  const MontageFit& fit = request.fit;
  plan.holds.clear();
  for (const HoldWindow& window : fit.montage.holds) {
    if (window.end <= fit.start) continue;
    const WarpTarget* target = find_target({plan.targets.begin(), plan.targets.end()}, window.target);
    const Waypoint root = at_montage_time(plan, (window.begin + window.end) / 2);
    const WarpTarget anchor =
        target != nullptr ? *target : WarpTarget{{}, plan.origin + Point(root.position), plan.targets.front().yaw};
    // A hand that comes up from below its top takes the edge, or the forearm would cut that.
    const auto above =
        static_cast<float>(anchor.position.y - plan.origin.y) - at_montage_time(plan, window.begin).position.y;
    const bool reaches_up = window.target == start_target && above > chest_height * request.body.height;
    for (const bool mirrored : {false, true}) {
      HoldWindow skewed = window;
      if (window.on_wall && plan.lean > 0) skewed.offset = tipped(window.offset, plan.lean);
      if (reaches_up) skewed.offset.z = std::min(window.offset.z, 0.04F);
      // An edge that is crossed obliquely is further off on one side.
      if (target != nullptr && target->name != end_target)
        skewed.offset.z += request.skew * (mirrored ? -window.offset.x : window.offset.x);
      if (const std::optional<Hold> hold = find_hold(request.body, level, skewed, anchor, fit.size, mirrored))
        plan.holds.push_back(*hold);
    }
  }
}

}  // namespace traceur
