#include "traceur/core/math.hpp"

#include <cfloat>

#include <algorithm>
#include <numbers>

// Only +, -, *, / and sqrt are used, in double precision: IEEE 754 fixes their results, and the series are
// carried far enough that the rounding to float hides their error.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || FLT_EVAL_METHOD != 0
#error "Traceur's own sources need exact arithmetic: no -ffast-math or /fp:fast, and SSE2 in place of x87."
#endif

namespace traceur {
namespace {

constexpr double radians = std::numbers::pi / 180.0;

// Each series is summed in pairs of terms (Estrin's scheme), which a processor works on side by side.

// `angle` is in degrees.
double sine(double angle) {
  double folded = std::abs(angle) < 180.0 ? angle : angle - 360.0 * std::floor(angle / 360.0 + 0.5);
  if (folded > 90.0) folded = 180.0 - folded;
  if (folded < -90.0) folded = -180.0 - folded;
  const double x = folded * radians;
  const double x2 = x * x;
  const double x4 = x2 * x2;
  return x * ((1.0 - x2 * (1.0 / 6) + x4 * (1.0 / 120 - x2 * (1.0 / 5040))) +
              x4 * x4 * (1.0 / 362880 - x2 * (1.0 / 39916800) + x4 * (1.0 / 6227020800)));
}

// In degrees, for `rise` from 0 to `run`.
double arctangent(double rise, double run) {
  // Measuring from 45 degrees keeps the argument under tan(22.5), where the series is quick.
  const bool upper = rise > (std::numbers::sqrt2 - 1.0) * run;
  const double x = upper ? (rise - run) / (rise + run) : rise / run;
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  const double sum = (1.0 - x2 * (1.0 / 3) + x4 * (1.0 / 5 - x2 * (1.0 / 7))) +
                     x8 * (1.0 / 9 - x2 * (1.0 / 11) + x4 * (1.0 / 13 - x2 * (1.0 / 15)) + x8 * (1.0 / 17));
  return sum * (x * (1 / radians)) + (upper ? 45.0 : 0.0);
}

}  // namespace

float sin_degrees(float angle) { return static_cast<float>(sine(angle)); }

float cos_degrees(float angle) { return static_cast<float>(sine(90.0 - angle)); }

float tan_degrees(float angle) { return static_cast<float>(sine(angle) / sine(90.0 - angle)); }

float atan2_degrees(float y, float x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  if (rise == 0 && run == 0) return 0;
  double angle = arctangent(std::min(rise, run), std::max(rise, run));
  if (rise > run) angle = 90.0 - angle;
  if (x < 0) angle = 180.0 - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

float acos_degrees(float cosine) {
  const float clamped = glm::clamp(cosine, -1.0F, 1.0F);
  return atan2_degrees(std::sqrt((1.0F - clamped) * (1.0F + clamped)), clamped);
}

float wrap_degrees(float angle) {
  if (angle >= -180.0F && angle < 180.0F) return angle;
  const float turned = std::fmod(angle, 360.0F);
  if (turned >= 180.0F) return turned - 360.0F;
  return turned < -180.0F ? turned + 360.0F : turned;
}

Vec3 direction_of_yaw(float yaw) { return {sin_degrees(yaw), 0.0F, cos_degrees(yaw)}; }

}  // namespace traceur
