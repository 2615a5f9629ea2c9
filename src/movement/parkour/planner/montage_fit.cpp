#include "movement/parkour/planner/montage_fit.hpp"

#include <algorithm>

#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

// Metres a second for a 1.8 m body. Even from rest a move needs some spring, so a faster one is slowed only to this.
constexpr float slowest_pace = 2.2F;
// The greatest share of its montage's pace at which a move is made.
constexpr float fastest_pace = 3.0F;
// A skid slows by this share of the square of its speed in each metre, and by at least so many metres a second squared,
// and ends at no less than `slowest_skid` metres a second.
constexpr float skid_drag = 0.12F;
constexpr float least_skid_braking = 2.2F;
constexpr float slowest_skid = 1.7F;

// Where a window's target was when the montage was made, in the frame in which that starts.
Vec3 authored_target(const MontageFit& fit, const WarpWindow& window) {
  return root_at(fit.montage, window.end).position * Vec3(fit.size, fit.size, fit.stride) - window.offset * fit.size;
}

// Metres that a flight in `window` gains, if it is to rise or fall `further` than authored under the real gravity.
float flight_gain(const MontageFit& fit, const WarpWindow& window, float further) {
  Phase phase = phase_at(fit.montage, std::max(window.begin, fit.start));
  if (phase.support != Support::flight) phase = phase_at(fit.montage, phase.end);
  const float begin = std::max({phase.begin, window.begin, fit.start});
  const float end = std::min(phase.end, window.end);
  const float height = std::abs(fit.centre_height(end) - fit.centre_height(begin));
  if (phase.support != Support::flight || begin >= end || height < 0.1F * fit.size) return 0;
  const float longer =
      fit.rate * std::sqrt(fit.size * std::max(1 + further / height, 0.0F) * authored_gravity / fit.gravity);
  const float authored = root_at(fit.montage, end).position.z - root_at(fit.montage, begin).position.z;
  return authored * fit.stride * (glm::clamp(longer, 0.6F, 1.8F) - 1);
}

}  // namespace

MontageFit::MontageFit(const ControllerSettings& body, const Montage& played, const MoveRow& row, float speed)
    : montage(played),
      start(section_time(played, row.section).value_or(0.0F)),
      size(body.height / played.body_height),
      gravity(0.5F / fall_for(1, body)),
      upright(upright_capsule(body, false)) {
  // A larger body does the same things more slowly, as a longer pendulum does.
  const float slowness = std::sqrt(size);
  const float pace = montage.pace > 0 ? glm::clamp(speed / (montage.pace * slowness),
                                                   std::min(slowest_pace / montage.pace, 1.0F), fastest_pace)
                                      : 1.0F;
  // Gravity sets how long a jump lasts, so most of a change of speed goes into the stride.
  const float haste = std::sqrt(std::sqrt(pace));
  rate = row.rate * haste / slowness;
  stride = size * pace / haste;
}

Vec3 MontageFit::centre_at(float time) const {
  const Capsule shape = tuck_at(montage, time, upright, size);
  return (shape.a + shape.b) / 2.0F;
}

float MontageFit::centre_height(float time) const {
  return root_at(montage, time).position.y * size + centre_at(time).y;
}

float MontageFit::speed_over(float begin, float end) const {
  return (root_at(montage, end).position.z - root_at(montage, begin).position.z) * stride * rate / (end - begin);
}

Skid MontageFit::skid(float speed, float length) const {
  const float least = slowest_skid * slowest_skid * size;
  const float most_braking = std::max((speed * speed - least) / (2 * length), least_skid_braking);
  const float braking = glm::clamp(skid_drag * speed * speed / size, least_skid_braking, most_braking);
  const float exit = std::max(speed * speed - 2 * braking * length, least);
  return {std::sqrt(exit + 2 * braking * length), std::sqrt(exit)};
}

float MontageFit::length() const {
  return (root_at(montage, end_time(montage, start)).position.z - root_at(montage, start).position.z) * stride;
}

float MontageFit::take_off_distance(std::optional<float> height) const {
  const auto first = std::ranges::find_if(montage.warps, [&](const auto& w) { return w.end > start && w.translation; });
  if (first == montage.warps.end()) return 0;
  const Vec3 target = authored_target(*this, *first);
  return target.z - root_at(montage, start).position.z * stride +
         (height ? flight_gain(*this, *first, *height - target.y) : 0.0F);
}

float MontageFit::landing_distance() const {
  if (montage.warps.size() < 2) return 0;
  return (authored_target(*this, montage.warps.back()) - authored_target(*this, montage.warps.end()[-2])).z;
}

float MontageFit::landing_distance(float depth, float drop) const {
  if (montage.warps.size() < 2) return 0;
  const WarpWindow& last = montage.warps.back();
  const WarpWindow& before = montage.warps.end()[-2];
  const float authored_drop = (authored_target(*this, before) - authored_target(*this, last)).y;
  const float distance = landing_distance() + flight_gain(*this, last, drop - authored_drop);
  const Phase across = phase_at(montage, before.begin);
  if (across.support != Support::skid || montage.warps.size() < 3) return distance;
  // What comes after a skid is as much shorter as it is slower.
  const float speed = std::max(speed_over(across.begin, across.end), 0.1F);
  const float length = std::max(depth + (before.offset.z - montage.warps.end()[-3].offset.z) * size, 0.01F);
  const float beyond = before.offset.z * size;
  return beyond + (distance - beyond) * glm::clamp(skid(speed, length).exit / speed, briefest, 1.0F);
}

}  // namespace traceur
