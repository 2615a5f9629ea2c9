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

// It is usually at `guess`.
const MovableBody* find(std::span<const MovableBody> bodies, BodyId id, std::size_t guess) {
  if (guess < bodies.size() && bodies[guess].id == id) return &bodies[guess];
  const auto found = std::ranges::find(bodies, id, &MovableBody::id);
  return found == bodies.end() ? nullptr : &*found;
}

}  // namespace

BodyMotions::BodyMotions() {
  last_.reserve(usual_most);
  motions_.reserve(usual_most);
}

bool BodyMotions::update(const Scene& scene, float seconds) {
  const std::span<const MovableBody> bodies = scene.movable_bodies();
  bool jumped = false;
  motions_.clear();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const MovableBody& body = bodies[i];
    if (body.layers == 0) continue;
    BodyMotion& motion = motions_.emplace_back(BodyMotion{body, {}, body.bounds});
    const MovableBody* before = find(last_, body.id, i);
    if (before == nullptr || before->layers == 0 || before->placement == body.placement) continue;
    const Shift shift = shift_between(before->placement, body.placement);
    if (glm::length(shift.travel) > fastest * seconds) {
      jumped = true;
      continue;
    }
    motion.shift = shift;
    motion.swept = swept_box(before->bounds, body.bounds, shift);
  }
  last_.assign(bodies.begin(), bodies.end());
  stamp_ = stamp_of(scene);
  return jumped;
}

void BodyMotions::note_new(const Scene& scene) {
  const std::span<const MovableBody> bodies = scene.movable_bodies();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (find(last_, bodies[i].id, i) == nullptr) last_.push_back(bodies[i]);
  }
}

const Shift& BodyMotions::shift_of(BodyId body) const {
  const auto found = std::ranges::find_if(motions_, [body](const BodyMotion& one) { return one.body.id == body; });
  return found == motions_.end() ? none_ : found->shift;
}

std::uint64_t BodyMotions::stamp_of(const Scene& scene) {
  return fingerprint(scene.movable_bodies(), {Point(-HUGE_VAL), Point(HUGE_VAL)}, {});
}

}  // namespace traceur
