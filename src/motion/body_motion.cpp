#include "motion/body_motion.hpp"

#include <algorithm>

#include "collision/triangle_store.hpp"

namespace traceur {
namespace {

Shift shift_between(const BodyPlacement& before, const BodyPlacement& after) {
  Shift shift{before.position, after.position - before.position};
  if (before.rotation == after.rotation) return shift;
  shift.rotation = glm::normalize(glm::dquat(after.rotation) * glm::conjugate(glm::dquat(before.rotation)));
  if (shift.rotation.w < 0) shift.rotation = -shift.rotation;
  shift.yaw = 2 * atan2_degrees(static_cast<float>(shift.rotation.y), static_cast<float>(shift.rotation.w));
  return shift;
}

Box swept_box(const Box& before, const Box& after, const Shift& shift) {
  // A point that turns bulges out from the line between its two places by its radius times this.
  const double bulge = 1 - shift.rotation.w;
  const double radius = glm::length(glm::max(glm::abs(before.low - shift.pivot), glm::abs(before.high - shift.pivot)));
  const Box both = joined(before, after);
  return {both.low - bulge * radius, both.high + bulge * radius};
}

// A loose body that is smaller than a character has no leverage on it. If its spin counted, a ball rolling underfoot
// would throw the character at many times its own speed.
bool tumbles(const MovableBody& body, const Shift& shift, float seconds) {
  // Metres across its box, and degrees a second.
  constexpr double largest = 2.5;
  constexpr float fastest_tilt = 45;
  constexpr float fastest_turn = 120;
  const Point size = body.bounds.high - body.bounds.low;
  if (body.mass <= 0 || std::max({size.x, size.y, size.z}) > largest) return false;
  const double tilt = 2 * std::sqrt(shift.rotation.x * shift.rotation.x + shift.rotation.z * shift.rotation.z);
  return tilt > fastest_tilt * radians_per_degree * seconds || std::abs(shift.yaw) > fastest_turn * seconds;
}

Shift without_rotation(const Shift& shift, const Box& before) {
  const Point middle = (before.low + before.high) * 0.5;
  return {middle, shift.travel_of(middle)};
}

std::uint64_t key_of(BodyId id) { return std::uint64_t{id.index} << 32U | id.generation; }
std::uint64_t key_of_body(const MovableBody& body) { return key_of(body.id); }

// `bodies` are in order of id, and it is usually at `guess`.
const MovableBody* find_in(std::span<const MovableBody> bodies, BodyId id, std::size_t guess) {
  if (guess < bodies.size() && bodies[guess].id == id) return &bodies[guess];
  const auto found = std::ranges::lower_bound(bodies, key_of(id), {}, key_of_body);
  return found == bodies.end() || found->id != id ? nullptr : &*found;
}

// Most scenes list their bodies in this order already.
template <typename Item, typename Key>
void put_in_order(Vector<Item>& items, const Key& key) {
  if (!std::ranges::is_sorted(items, {}, key)) std::ranges::sort(items, {}, key);
}

}  // namespace

BodyMotions::BodyMotions(Allocator* host) : last_(host), motions_(host), by_id_(host), moved_(host) {
  last_.reserve(usual_most);
  motions_.reserve(usual_most);
  by_id_.reserve(usual_most);
  moved_.reserve(usual_most);
}

bool BodyMotions::update(const Scene& scene, float seconds) {
  const std::span<const MovableBody> bodies = scene.movable_bodies();
  bool jumped = false;
  motions_.clear();
  by_id_.clear();
  moved_.clear();
  moved_.reserve(bodies.size());
  any_loose_ = false;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const MovableBody& body = bodies[i];
    if (body.layers == 0) continue;
    any_loose_ = any_loose_ || body.mass > 0;
    by_id_.push_back(static_cast<std::uint32_t>(motions_.size()));
    BodyMotion& motion = motions_.emplace_back(BodyMotion{body, {}, body.bounds});
    const MovableBody* before = find_in(last_, body.id, i);
    if (before == nullptr || before->layers == 0 || before->placement == body.placement) continue;
    const Shift shift = shift_between(before->placement, body.placement);
    if (glm::length(shift.travel) > fastest * seconds) {
      jumped = true;
      continue;
    }
    motion.shift = tumbles(body, shift, seconds) ? without_rotation(shift, before->bounds) : shift;
    motion.swept = swept_box(before->bounds, body.bounds, shift);
    moved_.set(by_id_.back(), motion.swept);
  }
  last_.assign(bodies.begin(), bodies.end());
  put_in_order(last_, key_of_body);
  put_in_order(by_id_, [this](std::uint32_t place) { return key_of_body(motions_[place].body); });
  return jumped;
}

void BodyMotions::note_new(const Scene& scene) {
  const std::span<const MovableBody> bodies = scene.movable_bodies();
  const std::size_t known = last_.size();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (find_in(std::span(last_).first(known), bodies[i].id, i) == nullptr) last_.push_back(bodies[i]);
  }
  if (last_.size() > known) put_in_order(last_, key_of_body);
}

void BodyMotions::recall(const MovableBody& body, const Shift& shift) {
  last_.push_back(body);
  by_id_.push_back(static_cast<std::uint32_t>(motions_.size()));
  motions_.push_back({body, shift, body.bounds});
}

const BodyMotion* BodyMotions::find(BodyId body) const {
  const auto found = std::ranges::lower_bound(
      by_id_, key_of(body), {}, [this](std::uint32_t place) { return key_of_body(motions_[place].body); });
  return found == by_id_.end() || motions_[*found].body.id != body ? nullptr : &motions_[*found];
}

const Shift& BodyMotions::shift_of(BodyId body) const {
  const BodyMotion* found = find(body);
  return found == nullptr ? none_ : found->shift;
}

std::uint64_t BodyMotions::stamp_of(const Scene& scene, Point feet, float height) {
  // Metres: as far as any body goes in a tick.
  constexpr double furthest = fastest / 20;
  const double reach = height + furthest;
  return fingerprint(scene, {feet - reach, feet + reach}, {}) | 1U;
}

}  // namespace traceur
