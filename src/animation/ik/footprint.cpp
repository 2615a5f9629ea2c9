#include "animation/ik/footprint.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Kept between a riser and the heel or the toes.
constexpr float riser_gap = 0.012F;
// Of the sphere that keeps the middle of a foot from walls: a little over half the length of a foot.
constexpr float wall_radius = 0.15F;

// Finds where a whole sole lies on one surface.
class SoleFitter : public SoleProbe {
 public:
  SoleFitter(const PoseFrame& frame, float yaw, float from, float to)
      : SoleProbe{frame.level, frame.size, heading_of(yaw), frame.skeleton.heel.z, sole_ahead(frame.skeleton),
                  from,        to},
        yaw_(yaw) {}

  // The best footprint at or near `place`.
  std::optional<Footprint> settle(Vec3 place) const {
    std::optional<SoleReading> reading = read(place);
    if (reading && reading->heel < -tolerance() && reading->toe < -tolerance()) {
      // Only the side of the foot has caught an edge, so it moves over onto it.
      const Vec3 aside = square_to(flat(reading->hit.point - place), heading);
      place += aside + unit_or(aside, Vec3(0.0F)) * (0.03F * size);
      reading = read(place);
    }
    if (!reading) return std::nullopt;
    if (is_level(reading->heel) && is_level(reading->toe)) return print(*reading);
    std::optional<Footprint> best = print(*reading);
    for (const float shift : shifts_off_edge(*reading)) {
      const std::optional<SoleReading> moved = read(place + heading * shift);
      const std::optional<Footprint> there = moved ? print(*moved) : std::nullopt;
      if (there && there->toe) return there;
      if (!best) best = there;
    }
    return best;
  }

  std::optional<Footprint> exactly(Vec3 place) const {
    const std::optional<SoleReading> reading = read(place);
    return reading ? print(*reading) : std::nullopt;
  }

 private:
  bool is_level(float offset) const { return std::abs(offset) <= tolerance(); }

  std::optional<Footprint> print(const SoleReading& reading) const {
    const bool heel = is_level(reading.heel);
    const bool toe = is_level(reading.toe);
    if (std::max(reading.heel, reading.toe) > tolerance() || !(heel || toe)) return std::nullopt;
    const auto end = [&](float along, float offset) {
      Vec3 point = reading.place + heading * (along * reading.span);
      point.y = reading.plane_at(point) + offset;
      return point;
    };
    const Vec3 rear = end(back, heel ? reading.heel : 0);
    const Vec3 sole = glm::normalize(end(front, toe ? reading.toe : 0) - rear);
    // A wall that is taller than the casts' start is not seen from above.
    const float gap = 0.5F * riser_gap * size;
    if (level.ray(rear - sole * gap + world_up * (1.5F * tolerance()), sole * (front - back + 2 * gap)))
      return std::nullopt;
    return Footprint{.place = rear - sole * back,
                     .normal = glm::normalize(square_to(reading.normal, sole)),
                     .yaw = yaw_,
                     .source = reading.hit.source,
                     .heel = heel,
                     .toe = toe,
                     .as_asked = true};
  }

  // The two moves along the foot that take it off the edge which runs under it, the shorter first.
  std::array<float, 2> shifts_off_edge(const SoleReading& reading) const {
    const bool toe_is_off = !is_level(reading.toe);
    const bool rises_ahead = toe_is_off ? reading.toe > 0 : reading.heel < 0;
    float on = toe_is_off ? back : front;
    float off = toe_is_off ? front : back;
    if (!is_level(reading.heel) && toe_is_off) on = 0.5F * (back + front);
    for (int i = 0; i < 5; ++i) {
      const float middle = 0.5F * (on + off);
      (is_level(offset_at(reading, middle)) ? on : off) = middle;
    }
    const float edge = 0.5F * (on + off);
    const float gap = riser_gap * size;
    const float behind = edge - front - gap;
    // A heel may hang over the edge of a stair that is being climbed, as people's do.
    const float beyond = edge - back + (rises_ahead ? 0.6F * back : gap);
    return -behind < beyond ? std::array{behind, beyond} : std::array{beyond, behind};
  }

  float yaw_;
};

// Whether the ground gets down to `print` by steps that the character can walk, and not by a drop.
bool is_walked_to(const PoseFrame& frame, const SoleFitter& fitter, const Footprint& print) {
  const float step = frame.body.step_height + 0.08F * frame.size;
  float height = frame.floor;
  if (print.place.y >= height - step) return true;
  const Vec3 from = flat(frame.to_pose_space(frame.motion.ground.point));
  const int parts = 1 + static_cast<int>(glm::distance(from, flat(print.place)) / (0.3F * frame.size));
  for (int i = 1; i < parts; ++i) {
    const float next = fitter.height_at(glm::mix(from, print.place, static_cast<float>(i) / static_cast<float>(parts)))
                           .value_or(-unlimited);
    if (next < height - step) return false;
    height = next;
  }
  return print.place.y >= height - step;
}

}  // namespace

Vec3 short_of_walls(const PoseFrame& frame, Vec3 place, Vec3 heading, float floor) {
  const float radius = std::min(wall_radius * frame.size, 0.9F * frame.body.radius);
  // The sphere passes over anything that can be stepped on.
  const float clearance = frame.body.step_height + 0.02F + radius;
  const Vec3 from{0, frame.floor + clearance, 0};
  const Vec3 to = flat(place + heading * (0.065F * frame.size)) + world_up * std::max(floor + clearance, from.y);
  const std::optional<Hit> hit = frame.level.sweep(sphere(from, radius), to - from);
  return hit ? place - flat(to - from) * (1 - hit->fraction) : place;
}

Footprint find_footprint(const PoseFrame& frame, const FootPose& wanted, Vec3 slope, Vec3 hip) {
  const float floor = frame.floor;
  const float expected = floor + glm::dot(slope, wanted.place);
  const SoleFitter fitter(frame, wanted.yaw, std::max(floor, expected) + frame.feet.cast_above * frame.size,
                          std::min(floor, expected) - frame.feet.cast_below * frame.size);
  const Vec3 heading = heading_of(wanted.yaw);
  const Vec3 place = flat(short_of_walls(frame, wanted.place, heading, expected));
  const auto try_at = [&](Vec3 there) {
    const std::optional<Footprint> print = fitter.settle(there);
    return print && is_walked_to(frame, fitter, *print) ? print : std::nullopt;
  };
  if (std::optional<Footprint> print = try_at(place)) {
    print->as_asked = place == flat(wanted.place);
    return *print;
  }
  // There is a drop. A foot that is due soon falls back toward its hip, and then toward what bears the capsule.
  if (glm::length(place) < 0.75F * frame.size) {
    const Vec3 support = flat(frame.to_pose_space(frame.motion.ground.point));
    const Vec3 inland = support + unit_or(support, Vec3(0.0F)) * (0.1F * frame.size);
    for (const Vec3 there : {0.5F * (place + flat(hip)), flat(hip), flat(hip) + inland, 0.4F * flat(hip) + inland}) {
      if (std::optional<Footprint> print = try_at(flat(short_of_walls(frame, there, heading, floor)))) {
        print->as_asked = false;
        return *print;
      }
    }
  }
  return {.place = place + world_up * floor, .yaw = wanted.yaw};
}

std::optional<Flight> measure_flight(const PoseFrame& frame, const Footprint& print, Vec3 uphill) {
  const float inset = 0.04F * frame.size;
  const float longest = 0.7F * frame.size;
  const auto riser_from = [&](Vec3 place, Vec3 way) {
    const std::optional<Hit> hit = frame.level.ray(place + world_up * inset, way * longest);
    return hit && hit->normal.y < steepest_foothold ? hit : std::nullopt;
  };
  const std::optional<Hit> first = print.normal.y > 0.98F ? riser_from(print.place, uphill) : std::nullopt;
  if (!first) return std::nullopt;
  uphill = unit_or(-flat(first->normal), uphill);
  const Vec3 step = world_up * frame.body.step_height;
  const std::optional<Hit> tread = frame.level.ray(first->point + uphill * inset + step, -step);
  const std::optional<Hit> second = tread ? riser_from(tread->point, uphill) : std::nullopt;
  if (!second) return std::nullopt;
  const float depth = glm::dot(second->point - first->point, uphill);
  if (depth < 4 * inset) return std::nullopt;
  return Flight{uphill, depth, tread->point.y - print.place.y};
}

std::optional<Footprint> footprint_at(const PoseFrame& frame, const FootPose& foot) {
  const float reach = 0.1F * frame.size;
  return SoleFitter(frame, foot.yaw, foot.place.y + reach, foot.place.y - reach).exactly(flat(foot.place));
}

}  // namespace traceur
