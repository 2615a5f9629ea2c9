#include "combat/blade_sweep.hpp"

#include "collision/segments.hpp"
#include "combat/swing_aim.hpp"

namespace traceur {
namespace {

// Seconds of montage between two places. A tip at 100 m/s then moves less than the width of a tucked body.
constexpr float longest_step = 1.0F / 480;

}  // namespace

BladeSweep::BladeSweep(const Attack& attack, const NotifyWindow& window, const SwingPlace& from, const SwingPlace& to,
                       const Capsule& body, float size, float radius, float dip)
    : origin_(to.feet) {
  const float begin = std::max(window.begin, from.time);
  const float end = std::min(window.end, to.time);
  const int steps = std::min(1 + static_cast<int>((end - begin) / longest_step), int{decltype(places_)::capacity} - 1);
  const float turn = wrap_degrees(to.yaw - from.yaw);
  for (int step = 0; step <= steps; ++step) {
    const float time = glm::mix(begin, end, static_cast<float>(step) / static_cast<float>(steps));
    const float share = (time - from.time) / std::max(to.time - from.time, 1e-6F);
    const Vec3 feet = Vec3(from.feet - origin_) * (1 - share);
    const Vec3 forward = direction_of_yaw(from.yaw + turn * share);
    const BladeKey key = blade_at(attack, time, dip);
    const Vec3 hilt = from_frame(forward, key.hilt * size);
    const Vec3 trunk = glm::mix(body.a, body.b, nearest_share(body.b - body.a, hilt - body.a));
    const Capsule blade{feet + hilt, feet + from_frame(forward, key.tip * size), radius * size};
    places_.push_back({feet + trunk, blade});
    reach_ = std::max({reach_, glm::length(flat(blade.a)) + blade.radius, glm::length(flat(blade.b)) + blade.radius});
  }
}

std::optional<Point> BladeSweep::touch(const WorldCapsule& target, const Scene& scene, Filter filter) const {
  const Capsule body{Vec3(target.a - origin_), Vec3(target.b - origin_), target.radius};
  const auto clear = [&](Vec3 a, Vec3 b) { return is_clear(scene, filter, origin_ + Point(a), origin_ + Point(b)); };
  for (const auto& [trunk, blade] : places_) {
    const Nearest nearest = nearest_between(blade, body);
    if (glm::length(nearest.gap) > blade.radius + body.radius) continue;
    const Vec3 on_blade = glm::mix(blade.a, blade.b, nearest.share);
    const Vec3 on_axis = on_blade - nearest.gap;
    if (clear(trunk, blade.a) && clear(blade.a, on_blade) && clear(on_blade, on_axis)) {
      return origin_ + Point(on_axis + at_most(nearest.gap, body.radius));
    }
  }
  return std::nullopt;
}

std::optional<RayHit> BladeSweep::impact(const Scene& scene, Filter filter) const {
  // It is only for a spark and a sound, so a few places are enough.
  constexpr std::size_t stride = 8;
  for (std::size_t i = (places_.size() - 1) % stride; i < places_.size(); i += stride) {
    const Point hilt = origin_ + Point(places_[i].blade.a);
    if (auto hit = first_hit(scene, filter, origin_ + Point(places_[i].trunk), hilt)) return hit;
    if (auto hit = first_hit(scene, filter, hilt, origin_ + Point(places_[i].blade.b))) return hit;
  }
  return std::nullopt;
}

}  // namespace traceur
