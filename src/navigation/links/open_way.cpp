#include "navigation/links/open_way.hpp"

#include <array>

#include "traceur/motion/mover.hpp"

namespace traceur {
namespace {

// Degrees between two tries; and how many there are to each side, and to each side of an open one.
constexpr float fan_spacing = 14;
constexpr int widest_turn = 6;
constexpr int widest_opening = 3;

// Strides from one place, each tried once.
class StrideFan {
 public:
  StrideFan(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading)
      : level_(level), body_(body), state_(state), heading_(heading) {}

  Vec3 way_at(float turn) const { return from_frame(heading_, direction_of_yaw(fan_spacing * turn)); }

  /// With a `rise`, it must also go that way.
  bool is_open(int turn, float rise) {
    const int place = turn + widest_turn + widest_opening;
    Stride& stride = strides_[static_cast<std::size_t>(place)];
    if (!stride.is_tried) stride = try_stride(way_at(static_cast<float>(turn)));
    return stride.is_open && (rise == 0 || stride.climb * rise > body_.step_height / 4);
  }

  std::optional<int> nearest_open(float rise) {
    for (int tries = 0; tries <= 2 * widest_turn; ++tries) {
      if (const int turn = (tries + 1) / 2 * (tries % 2 == 0 ? 1 : -1); is_open(turn, rise)) return turn;
    }
    return std::nullopt;
  }

 private:
  struct Stride {
    bool is_tried = false;
    bool is_open = false;
    float climb = 0;
  };

  Stride try_stride(Vec3 way) {
    const float length = 1.7F * body_.radius;
    Mover mover(body_, level_, state_, upright_capsule(body_, false));
    const Vec3 goal = mover.feet + way * length;
    for (int half = 0; half < 2 && mover.footing; ++half) mover.walk(way * (length / 2));
    const Vec3 over_toes = mover.feet + way * (body_.radius / 3) + world_up * (1.5F * body_.step_height);
    return {true,
            mover.footing && glm::length(flat(mover.feet - goal)) < 0.1F * body_.radius &&
                level_.ray(over_toes, -world_up * (3.5F * body_.step_height)),
            mover.feet.y - goal.y};
  }

  Surroundings& level_;
  const ControllerSettings& body_;
  const MotionState& state_;
  Vec3 heading_;
  std::array<Stride, 2 * (widest_turn + widest_opening) + 1> strides_{};
};

}  // namespace

Vec3 open_way(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading) {
  StrideFan fan(level, body, state, heading);
  const std::optional<int> turn = fan.nearest_open(0);
  return turn ? fan.way_at(static_cast<float>(*turn)) : Vec3(0.0F);
}

Vec3 winding_way(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading,
                 float rise) {
  StrideFan fan(level, body, state, heading);
  std::optional<int> turn = fan.nearest_open(rise);
  if (!turn) turn = fan.nearest_open(rise = 0);
  if (!turn) return Vec3(0.0F);
  int low = *turn;
  int high = *turn;
  while (*turn <= 0 && low > *turn - widest_opening && fan.is_open(low - 1, rise)) --low;
  while (*turn >= 0 && high < *turn + widest_opening && fan.is_open(high + 1, rise)) ++high;
  return fan.way_at(static_cast<float>(low + high) / 2);
}

}  // namespace traceur
