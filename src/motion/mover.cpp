// The mover in the air, and changing shape. Its walking is in walking.cpp.
#include "traceur/motion/mover.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Degrees added to the slope limit, so that a slope built exactly at the limit survives an exporter's rounding.
constexpr float slope_rounding = 0.1F;

Capsule with_margin(Capsule shape, float margin) {
  shape.radius += margin;
  return shape;
}

// At each end.
Capsule lengthened(const Capsule& shape, float length) {
  const Vec3 outward = unit_or(shape.b - shape.a, world_up) * length;
  return {shape.a - outward, shape.b + outward, shape.radius};
}

}  // namespace

float least_walkable_normal_y(const ControllerSettings& settings) {
  return cos_degrees(settings.max_slope + slope_rounding);
}

Mover::Mover(const ControllerSettings& settings, Surroundings& level, Vec3 start, const Capsule& body)
    : feet(start),
      shape(body),
      settings_(&settings),
      level_(&level),
      least_normal_y_(least_walkable_normal_y(settings)) {}

Mover::Mover(const ControllerSettings& settings, Surroundings& level, const MotionState& state, const Capsule& body)
    : Mover(settings, level, level.to_local(state.position), body) {
  if (state.grounded) footing = {level.to_local(state.ground.point), state.ground.normal, state.ground.source};
}

void Mover::store(MotionState& state) const {
  state.position = level_->to_world(feet);
  state.grounded = footing.has_value();
  if (footing) state.ground = {level_->to_world(footing->point), footing->normal, footing->source};
}

float Mover::steepest_grade() const { return std::sqrt(1.0F - least_normal_y_ * least_normal_y_) / least_normal_y_; }

std::optional<Hit> Mover::sweep(Vec3 displacement) const {
  Capsule swept = with_margin(shifted(shape, feet), skin);
  // Along its own axis, a capsule meets only what its leading end does, and a sphere is cheaper to sweep.
  if (flat(displacement) == Vec3(0.0F) && flat(shape.a) == flat(shape.b))
    swept.a = swept.b = (shape.b.y > shape.a.y) == (displacement.y > 0) ? swept.b : swept.a;
  return level_->sweep(swept, displacement);
}

bool Mover::fits(const Capsule& body) const { return !level_->deepest(with_margin(shifted(body, feet), skin / 2)); }

Collisions Mover::glide(Vec3 displacement) {
  Collisions collisions;
  for (int slide = 0; slide < max_slides; ++slide) {
    const Vec3 attempt = collisions.planes.slide(displacement);
    const std::optional<Hit> hit = sweep(attempt);
    feet += attempt * (hit ? hit->fraction : 1.0F);
    if (!hit) break;
    displacement *= 1.0F - hit->fraction;
    collisions.planes.add(hit->normal);
    collisions.contacts.push_back(*hit);
    if (!collisions.squarest) collisions.squarest = hit;
  }
  return collisions;
}

Collisions Mover::unpinched(Collisions (Mover::*move)(Vec3), Vec3 displacement) {
  const Mover start = *this;
  Collisions collisions = (this->*move)(displacement);
  if (collisions.planes.pinch()) retry_thinner(move, displacement, start, collisions);
  return collisions;
}

// In a slot that its skin touches on both sides, rounding and every seam would stop it, even in the air. So it tries
// again exactly along the slot and with thinner sides, and keeps that move if it still fits.
void Mover::retry_thinner(Collisions (Mover::*move)(Vec3), Vec3 displacement, Mover thin, Collisions& collisions) {
  const std::optional<Hit> side = level_->deepest(shifted(lengthened(with_margin(shape, skin), -skin), thin.feet));
  if (!side && !thin.footing) return;
  const Vec3 across = side ? side->normal : Vec3(0.0F);
  if (side) {
    thin.shape = lengthened(with_margin(shape, -skin / 2), skin / 2);
  } else {
    // The crease of two slopes is wider a little higher up.
    thin.feet.y += skin;
  }
  Collisions along = (thin.*move)(displacement - across * glm::dot(displacement, across));
  if (along.planes.pinch() || !thin.fits(shape) || glm::dot(thin.feet - feet, displacement) <= 0) return;
  feet = thin.feet;
  footing = thin.footing;
  if (side) {
    along.planes.add(across);
    along.planes.add(-across);
  }
  collisions = along;
}

Collisions Mover::walk(Vec3 displacement) { return unpinched(&Mover::walk_once, displacement); }

Collisions Mover::fly(Vec3 displacement) { return unpinched(&Mover::fly_once, displacement); }

Collisions Mover::fly_once(Vec3 displacement) {
  Collisions collisions;
  footing.reset();
  for (int slide = 0; slide < max_slides; ++slide) {
    const Vec3 attempt = collisions.planes.slide(displacement);
    const std::optional<Hit> hit = sweep(attempt);
    feet += attempt * (hit ? hit->fraction : 1.0F);
    if (!hit) break;
    displacement *= 1.0F - hit->fraction;
    if (walkable(hit->normal)) {
      footing = footing_at(*hit);
      return walk_once(flat(displacement));
    }
    collisions.planes.add(hit->normal);
    collisions.contacts.push_back(*hit);
    if (hit->normal.y > 0.01F) {
      // Also as an upright wall, or running at a steep slope would throw the character up it.
      collisions.planes.add(glm::normalize(flat(hit->normal)));
      collisions.touched_below = true;
    }
  }
  // Steep surfaces can still bear it: the edge of a step, or two slopes together.
  if (collisions.touched_below && displacement.y <= 0) settle(10 * skin);
  return collisions;
}

bool Mover::push_clear() {
  constexpr int max_depenetrations = 8;
  const Vec3 start = feet;
  for (int push = 0; push < max_depenetrations; ++push) {
    const std::optional<Hit> overlap = level_->deepest(with_margin(shifted(shape, feet), skin));
    if (!overlap || overlap->depth <= skin / 2) return true;
    // Once the segment itself meets a triangle, there is no telling which side is out. A long push must not take it
    // through another.
    const Vec3 out = overlap->normal * overlap->depth;
    const Capsule core = shifted({shape.a, shape.b, skin}, feet);
    if (overlap->depth >= shape.radius || (overlap->depth > shape.radius / 2 && level_->sweep(core, out))) break;
    feet += out;
  }
  feet = start;
  return false;
}

bool Mover::reshape(const Capsule& next) {
  const Capsule before = shape;
  const Vec3 start = feet;
  if (next.a == before.a && next.b == before.b && next.radius == before.radius) return true;
  // An end that moves less than the radius at a time cannot cross a thin sheet unseen.
  const float furthest = std::max(glm::distance(before.a, next.a), glm::distance(before.b, next.b));
  const int stages = 1 + static_cast<int>(furthest / (0.8F * std::min(before.radius, next.radius)));
  for (int stage = 1; stage <= stages; ++stage) {
    const float share = static_cast<float>(stage) / static_cast<float>(stages);
    shape = stage == stages ? next
                            : Capsule{glm::mix(before.a, next.a, share), glm::mix(before.b, next.b, share),
                                      glm::mix(before.radius, next.radius, share)};
    if (!push_clear()) {
      shape = before;
      feet = start;
      return false;
    }
  }
  return true;
}

}  // namespace traceur
