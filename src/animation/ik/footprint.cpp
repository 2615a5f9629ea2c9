#include "animation/ik/footprint.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Of the sphere that finds the ground: half the width of a foot.
constexpr float cast_radius = 0.045F;
// Ground that is this near to the plane under the middle of a foot is the same surface.
constexpr float unevenness = 0.03F;
// Kept between a riser and the heel or the toes.
constexpr float riser_gap = 0.012F;
// Of the sphere that keeps the middle of a foot from walls: a little over half the length of a foot.
constexpr float wall_radius = 0.15F;
// The upward part of the steepest normal that a foot stands on, about 53 degrees.
constexpr float steepest = 0.6F;

// Casts down between two heights, for a foot of one heading.
class SoleFitter {
 public:
  SoleFitter(const PoseFrame& frame, float yaw, float top, float bottom)
      : frame_(frame),
        yaw_(yaw),
        heading_(heading_of(yaw)),
        top_(top),
        fall_(0, bottom - top, 0),
        back_(frame.skeleton.heel.z),
        front_(sole_ahead(frame.skeleton)) {}

  std::optional<float> height_at(Vec3 place) const {
    const std::optional<Hit> hit = frame_.level.ray({place.x, top_, place.z}, fall_);
    return hit ? std::optional(hit->point.y) : std::nullopt;
  }

  // The best footprint at or near `place`.
  std::optional<Footprint> settle(Vec3 place) const {
    std::optional<Reading> reading = read(place);
    if (reading && reading->heel < -tolerance() && reading->toe < -tolerance()) {
      // Only the side of the foot has caught an edge, so it moves over onto it.
      const Vec3 aside = square_to(flat(reading->hit.point - place), heading_);
      place += aside + unit_or(aside, Vec3(0.0F)) * (0.03F * frame_.size);
      reading = read(place);
    }
    if (!reading) return std::nullopt;
    if (is_level(reading->heel) && is_level(reading->toe)) return print(*reading);
    std::optional<Footprint> best = print(*reading);
    for (const float shift : shifts_off_edge(*reading)) {
      const std::optional<Reading> moved = read(place + heading_ * shift);
      const std::optional<Footprint> there = moved ? print(*moved) : std::nullopt;
      if (there && there->toe) return there;
      if (!best) best = there;
    }
    return best;
  }

  std::optional<Footprint> exactly(Vec3 place) const {
    const std::optional<Reading> reading = read(place);
    return reading ? print(*reading) : std::nullopt;
  }

 private:
  // The ground under the middle of a foot, and how far that under each end lies above its plane.
  struct Reading {
    Vec3 place;
    Hit hit;
    Vec3 normal;
    // The level distance that each metre of the sole covers.
    float span;
    float heel;
    float toe;

    float plane_at(Vec3 p) const { return hit.point.y - glm::dot(flat(p - hit.point), normal) / normal.y; }
  };

  float tolerance() const { return unevenness * frame_.size; }
  bool is_level(float offset) const { return std::abs(offset) <= tolerance(); }

  float offset_at(const Reading& reading, float along) const {
    const Vec3 point = reading.place + heading_ * (along * reading.span);
    const float plane = reading.plane_at(point);
    const float depth = std::max(top_ - plane, 0.0F) + 2 * tolerance();
    const std::optional<Hit> hit = frame_.level.ray({point.x, top_, point.z}, -world_up * depth);
    return hit ? hit->point.y - plane : -unlimited;
  }

  std::optional<Reading> read(Vec3 place) const {
    const float radius = cast_radius * frame_.size;
    const Vec3 middle = place + heading_ * (0.5F * (back_ + front_));
    const Capsule ball = sphere({middle.x, top_ + radius, middle.z}, radius);
    // The ground is usually near, and a short cast looks at fewer triangles.
    const Vec3 short_fall(0, std::max(fall_.y, -top_ - 0.1F * frame_.size), 0);
    std::optional<Hit> hit = short_fall.y < 0 ? frame_.level.sweep(ball, short_fall) : std::nullopt;
    if (!hit && short_fall != fall_) hit = frame_.level.sweep(ball, fall_);
    if (!hit) return std::nullopt;
    Vec3 normal = hit->face_normal;
    if (normal.y < steepest) {
      // The face is a riser if the sphere caught its upper edge, and otherwise too steep to stand on.
      if (glm::dot(hit->normal, normal) > 0.999F) return std::nullopt;
      normal = world_up;
    }
    const float rise = glm::dot(heading_, normal) / normal.y;
    Reading reading{place, *hit, normal, 1.0F / std::sqrt(1 + rise * rise), 0, 0};
    reading.heel = offset_at(reading, back_);
    reading.toe = offset_at(reading, front_);
    return reading;
  }

  std::optional<Footprint> print(const Reading& reading) const {
    const bool heel = is_level(reading.heel);
    const bool toe = is_level(reading.toe);
    if (std::max(reading.heel, reading.toe) > tolerance() || !(heel || toe)) return std::nullopt;
    const auto end = [&](float along, float offset) {
      Vec3 point = reading.place + heading_ * (along * reading.span);
      point.y = reading.plane_at(point) + offset;
      return point;
    };
    const Vec3 rear = end(back_, heel ? reading.heel : 0);
    const Vec3 sole = glm::normalize(end(front_, toe ? reading.toe : 0) - rear);
    // A wall that is taller than the casts' start is not seen from above.
    const float gap = 0.5F * riser_gap * frame_.size;
    if (frame_.level.ray(rear - sole * gap + world_up * (1.5F * tolerance()), sole * (front_ - back_ + 2 * gap)))
      return std::nullopt;
    return Footprint{.place = rear - sole * back_,
                     .normal = glm::normalize(square_to(reading.normal, sole)),
                     .yaw = yaw_,
                     .source = reading.hit.source,
                     .heel = heel,
                     .toe = toe,
                     .as_asked = true};
  }

  // The two moves along the foot that take it off the edge which runs under it, the shorter first.
  std::array<float, 2> shifts_off_edge(const Reading& reading) const {
    const bool toe_is_off = !is_level(reading.toe);
    const bool rises_ahead = toe_is_off ? reading.toe > 0 : reading.heel < 0;
    float on = toe_is_off ? back_ : front_;
    float off = toe_is_off ? front_ : back_;
    if (!is_level(reading.heel) && toe_is_off) on = 0.5F * (back_ + front_);
    for (int i = 0; i < 5; ++i) {
      const float middle = 0.5F * (on + off);
      (is_level(offset_at(reading, middle)) ? on : off) = middle;
    }
    const float edge = 0.5F * (on + off);
    const float gap = riser_gap * frame_.size;
    const float behind = edge - front_ - gap;
    // A heel may hang over the edge of a stair that is being climbed, as people's do.
    const float beyond = edge - back_ + (rises_ahead ? 0.6F * back_ : gap);
    return -behind < beyond ? std::array{behind, beyond} : std::array{beyond, behind};
  }

  const PoseFrame& frame_;
  float yaw_;
  Vec3 heading_;
  float top_;
  Vec3 fall_;
  float back_;
  float front_;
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
    return hit && hit->normal.y < steepest ? hit : std::nullopt;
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
