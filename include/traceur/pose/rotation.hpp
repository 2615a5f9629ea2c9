// Rotations and smoothing for poses, which are deterministic. Degrees and seconds. Any thread may call these functions.
#pragma once

#include "traceur/pose/skeleton.hpp"

namespace traceur {

GLM_CONSTEXPR const Quat no_rotation{1.0F, 0.0F, 0.0F, 0.0F};
GLM_CONSTEXPR const Vec3 left_axis{1.0F, 0.0F, 0.0F};
GLM_CONSTEXPR const Vec3 forward_axis{0.0F, 0.0F, 1.0F};

struct SineCosine {
  float sine;
  float cosine;
};

/// Both at once, to within 1e-6, for angles of up to a few turns. A pose takes dozens on each tick, and core's exactly
/// rounded ones would be a tenth of its cost.
TRACEUR_INLINE SineCosine sine_cosine(float degrees) {
  const int quarters = static_cast<int>(degrees * (1.0F / 90) + (degrees < 0 ? -0.5F : 0.5F));
  const float x = (degrees - 90.0F * static_cast<float>(quarters)) * radians_per_degree;
  const float xx = x * x;
  const float s = x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 - xx * (1.0F / 5040)));
  const float c = 1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));
  const std::array turns{s, c, -s, -c};
  return {turns[quarters & 3], turns[(quarters + 1) & 3]};
}

/// direction_of_yaw(), from sine_cosine().
TRACEUR_INLINE Vec3 heading_of(float yaw) {
  const auto [sine, cosine] = sine_cosine(yaw);
  return {sine, 0.0F, cosine};
}

/// `axis` is unit.
TRACEUR_INLINE Quat about(Vec3 axis, float degrees) {
  const auto [sine, cosine] = sine_cosine(0.5F * degrees);
  return {cosine, axis * sine};
}

/// Degrees. Pitch tips the top forward, yaw turns to the left, and roll tips the top to the right.
struct Angles {
  float pitch = 0;
  float yaw = 0;
  float roll = 0;
};

TRACEUR_INLINE Quat to_rotation(Angles angles) {
  return about(world_up, angles.yaw) * about(left_axis, angles.pitch) * about(forward_axis, angles.roll);
}

TRACEUR_INLINE Quat unit(Quat q) { return q * (1.0F / std::sqrt(glm::dot(q, q))); }

/// `q` or its negative, which is the same rotation: whichever is nearer to `other`.
TRACEUR_INLINE Quat nearest_sign(Quat q, Quat other) { return glm::dot(q, other) < 0 ? -q : q; }

/// Part of the short way from `a` to `b`.
TRACEUR_INLINE Quat blend(Quat a, Quat b, float share) { return unit(a * (1.0F - share) + nearest_sign(b, a) * share); }

/// The least rotation from one unit vector to another. Opposite ones turn about `fallback_axis`.
TRACEUR_INLINE Quat between(Vec3 from, Vec3 to, Vec3 fallback_axis = left_axis) {
  const float w = 1.0F + glm::dot(from, to);
  return w > 1e-6F ? unit(Quat(w, glm::cross(from, to))) : Quat(0.0F, fallback_axis);
}

/// The rotation that takes +X to `left` and +Y to `up`, which are unit and square to each other.
TRACEUR_INLINE Quat from_axes(Vec3 left, Vec3 up) { return glm::quat_cast(glm::mat3(left, up, glm::cross(left, up))); }

/// The same rotation as seen in a mirror that swaps left and right.
TRACEUR_INLINE Quat mirrored(Quat q) { return {q.w, q.x, -q.y, -q.z}; }

/// `v` without its part along the unit vector `axis`.
TRACEUR_INLINE Vec3 square_to(Vec3 v, Vec3 axis) { return v - axis * glm::dot(v, axis); }

/// The share of a gap that is left after closing at `rate` per second for `seconds`. It is e^-x to within 0.01, so
/// smoothing does not depend on the tick rate.
TRACEUR_INLINE float decay(float rate, float seconds) {
  const float x = rate * seconds;
  return 1.0F / (1.0F + x * (1.0F + x * (0.5F + x * (1.0F / 6 + x / 20))));
}

/// Closes on `goal` at `rate` per second, and arrives in the end, so that no denormal numbers are left to slow a tick.
TRACEUR_INLINE float damp(float value, float goal, float rate, float seconds) {
  const float gap = (value - goal) * decay(rate, seconds);
  return std::abs(gap) < 1e-5F ? goal : goal + gap;
}
TRACEUR_INLINE Vec3 damp(Vec3 value, Vec3 goal, float rate, float seconds) {
  const Vec3 gap = (value - goal) * decay(rate, seconds);
  return glm::dot(gap, gap) < 1e-10F ? goal : goal + gap;
}

/// Moves toward `goal` by at most `step`.
TRACEUR_INLINE float toward(float value, float goal, float step) {
  return glm::clamp(goal, value - step, value + step);
}

/// From 0 at `low` to 1 at `high`, and level beyond them.
TRACEUR_INLINE float ramp(float value, float low, float high) {
  return glm::clamp((value - low) / (high - low), 0.0F, 1.0F);
}

/// From 0 up to but not including 1.
TRACEUR_INLINE float wrap_phase(float phase) {
  const float wrapped = phase - std::floor(phase);
  return wrapped < 1.0F ? wrapped : 0.0F;
}

/// The cubic from `a` to `b` with the given slopes, as `t` goes from 0 to 1.
TRACEUR_INLINE float hermite(float a, float slope_a, float b, float slope_b, float t) {
  return a + (b - a) * ease(t) + t * (1.0F - t) * (slope_a * (1.0F - t) - slope_b * t);
}

/// A value that follows a goal as a critically damped spring does, so that its speed has no jumps.
struct Spring {
  float value = 0;
  float speed = 0;

  TRACEUR_INLINE void follow(float goal, float rate, float seconds) {
    const float gap = value - goal;
    const float drift = speed + rate * gap;
    const float left = decay(rate, seconds);
    value = goal + (gap + drift * seconds) * left;
    speed = (speed - rate * drift * seconds) * left;
    if (std::abs(value - goal) + std::abs(speed) < 1e-5F) *this = {goal, 0};
  }
};

}  // namespace traceur
