#include "motion/body_push.hpp"

#include <algorithm>
#include <array>

#include "collision/body_selection.hpp"

namespace traceur {
namespace {

// Metres. A push that is shorter is rounding.
constexpr float least_push = skin / 4;
// Each push meets one more surface, or follows a curved one further.
constexpr int max_pushes = 8;
// How many times as fast as a body a character may be squeezed out of a wedge. One sharper than 15 degrees crushes.
constexpr float most_leverage = 4;
// Metres a tick that it may be pushed in any case, to make up for rounding and for curved surfaces.
constexpr float least_allowance = 0.02F;
// Metres. A body that pins a character lets go once it is this far away, having gone on through the level.
constexpr double pin_reach = 0.1;

Box box_round(const Capsule& shape, Point feet, double margin) {
  const double reach = shape.radius + margin;
  return {feet + Point(glm::min(shape.a, shape.b)) - reach, feet + Point(glm::max(shape.a, shape.b)) + reach};
}

// Whether a body that pinned `mover` is now clear of it. One that is thick may instead have it wholly inside.
bool has_left(const MovableBody& body, const Mover& mover, Surroundings& level) {
  const BodySelection alone(level, BodySelection::Mode::only, std::span(&body.id, 1));
  Capsule shape = shifted(mover.shape, mover.feet);
  shape.radius += static_cast<float>(pin_reach);
  if (level.deepest(shape)) return false;
  // Metres, at most: as far as queries are exact.
  const float across = std::min(static_cast<float>(glm::distance(body.bounds.low, body.bounds.high)), 50.0F);
  const auto is_open = [&](Vec3 way) { return !level.ray((shape.a + shape.b) / 2.0F, way * across); };
  return std::ranges::any_of(std::array{world_up, Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)},
                             is_open);
}

}  // namespace

BodyPush::BodyPush(Surroundings& level, Mover& mover, const BodyMotions& bodies, Filter filter, Vec3 carry,
                   const Pins& pins)
    : level_(level), mover_(mover) {
  const Point feet = level.to_world(mover.feet);
  const Box reach = box_round(mover.shape, feet, glm::length(carry) + pin_reach);
  // The centre of the lower end keeps its distance from a floor that tilts, which the feet do not.
  const Point ball(mover.shape.a.y <= mover.shape.b.y ? mover.shape.a : mover.shape.b);
  FirstMotions<most_bodies> nearby;
  const auto consider = [&](const BodyMotion& motion) {
    if (overlap(motion.swept, reach) && (motion.body.layers & filter.layers) != 0) nearby.offer(motion);
  };
  bodies.moved_through(reach, [&](const BodyMotion& motion) {
    if (motion.shift.any()) consider(motion);
  });
  for (const Pin& pin : pins) {
    const BodyMotion* motion = bodies.find(pin.body);
    if (motion != nullptr && !motion->shift.any()) consider(*motion);
  }
  for (const BodyMotion* found : nearby.list) {
    const BodyMotion& motion = *found;
    const Pin* pin = std::ranges::find(pins, motion.body.id, &Pin::body);
    if (pin != pins.end() && has_left(motion.body, mover, level)) continue;
    const Point from = pin != pins.end() ? pin->refuge : feet;
    for (const Vec3 end : {mover.shape.a, mover.shape.b}) {
      const float closing = glm::length(Vec3(motion.shift.travel_of(feet + Point(end)))) + glm::length(carry);
      allowance_ = std::max(allowance_, least_allowance + most_leverage * closing);
    }
    unsettled_.push_back(motion.body.id);
    refuges_.push_back(level.to_local(from + motion.shift.travel_of(from + ball)));
  }
}

bool BodyPush::carry(Vec3 displacement) {
  if (displacement == Vec3(0.0F)) return true;
  const BodySelection at_rest(level_, BodySelection::Mode::all_but, unsettled());
  const Vec3 goal = mover_.feet + displacement;
  mover_.glide(displacement);
  pushed_ = glm::distance(mover_.feet, goal) > least_push;
  return !pushed_;
}

Pins BodyPush::give_way() {
  // Those that are clear come first, so that the floor bears a character that a wall pushes.
  for (std::size_t index = 0; index < unsettled_.size(); ++index) {
    if (!way_clear_of(index)) settle_with(index);
  }
  Pins pins;
  for (std::size_t index = 0; index < unsettled_.size(); ++index) {
    for (int pushes = 0; unsettled_[index]; ++pushes) {
      const std::optional<Vec3> way = way_clear_of(index);
      if (!way) {
        settle_with(index);
      } else if (pushes == max_pushes) {
        pins.push_back({unsettled_[index], level_.to_world(refuges_[index])});
        break;
      } else {
        push(*way);
      }
    }
  }
  return pins;
}

// From the feet to the nearest place on the right side of one body, unless they are there.
std::optional<Vec3> BodyPush::way_clear_of(std::size_t index) {
  const BodySelection alone(level_, BodySelection::Mode::only, unsettled().subspan(index, 1));
  Mover ghost = mover_;
  ghost.feet = refuges_[index];
  ghost.push_clear();
  if (ghost.feet != mover_.feet) {
    ghost.glide(mover_.feet - ghost.feet);
    ghost.push_clear();
  }
  refuges_[index] = ghost.feet;
  const Vec3 way = ghost.feet - mover_.feet;
  if (glm::length(way) < least_push && mover_.fits(mover_.shape)) return std::nullopt;
  return way;
}

void BodyPush::push(Vec3 way) {
  const BodySelection solid(level_, BodySelection::Mode::all_but, unsettled());
  pushed_ = true;
  const Vec3 start = mover_.feet;
  const auto go = [this](Vec3 by) {
    const Vec3 from = mover_.feet;
    // On its feet it is pushed over steps and along slopes, as it would walk.
    if (mover_.footing && !mover_.walkable(unit_or(by, world_up))) {
      mover_.walk(flat(by));
    } else {
      mover_.glide(by);
    }
    allowance_ = std::max(allowance_ - glm::distance(from, mover_.feet), 0.0F);
  };
  go(at_most(way, allowance_));
  // What it slides along takes a share of the push, and would take the same share of the rest.
  const float yield = glm::dot(mover_.feet - start, way) / std::max(glm::dot(way, way), least_push * least_push);
  if (yield < 1 / (most_leverage * most_leverage) || yield > 0.99F) return;
  go(at_most(way * ((1 - yield) / yield), allowance_ / std::sqrt(yield)));
}

}  // namespace traceur
