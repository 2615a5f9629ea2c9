#include "host/host_bodies.hpp"

#include <algorithm>
#include <utility>

#include "traceur/collision/boxes.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

// A simulation that has blown up leaves places that are not numbers.
bool is_usable(const BodyPlacement& placement) {
  return is_finite(placement.position) && std::abs(glm::length(placement.rotation) - 1) < 0.5F;
}

// Whether the triangles that a cache has of the one serve for the other, as far as a revision must tell.
bool is_same_body(const Sighting& a, const Sighting& b) {
  return a.id == b.id && a.shape == b.shape && a.movable == b.movable && a.traits.layers == b.traits.layers &&
         a.traits.surface == b.traits.surface && a.traits.climbable == b.traits.climbable &&
         (a.movable || a.placement == b.placement);
}

}  // namespace

Vec3 HostPush::impulse(float mass, Vec3 velocity, float felt_mass, Vec3 felt_velocity) const {
  // Pushes at its two ends in turn would otherwise send its middle faster than either asks.
  Push whole = push;
  whole.speed = std::max(push.speed, -glm::dot(felt_velocity, push.direction));
  return at_most(push.impulse(felt_mass, felt_velocity), glm::length(whole.impulse(mass, velocity)));
}

HostBodies::HostBodies(Quat axes) : axes_(glm::normalize(glm::dquat(axes))) {}

Result<> HostBodies::update(std::span<const Sighting> sightings, const ShapeReader& read) {
  const std::uint64_t before = revision_;
  for (const Sighting& sighting : sightings) {
    if (sighting.id.index >= bodies_.size()) bodies_.resize(sighting.id.index + std::size_t{1});
    Body& body = bodies_[sighting.id.index];
    body.still_there =
        body.geometry && !body.geometry->stale && is_same_body(body.seen, sighting) && is_usable(sighting.placement);
  }
  // A fixed body that was moved keeps its shape, which may be a whole level.
  std::vector<std::shared_ptr<Geometry>> kept;
  for (const Sighting& sighting : sightings) {
    const Body& body = bodies_[sighting.id.index];
    if (body.still_there || !body.geometry || body.geometry->stale) continue;
    if (body.seen.id == sighting.id && body.seen.shape == sighting.shape) kept.push_back(body.geometry);
  }
  // Those that have gone come first, because a new shape may have the address of one of theirs.
  for (Body& body : bodies_) {
    if (!std::exchange(body.still_there, false) && body.geometry) remove(body);
  }
  Result<> result;
  for (const Sighting& sighting : sightings) {
    if (!is_usable(sighting.placement)) {
      if (result) result = fail("a body was left out, because its position or its rotation is not a number");
      continue;
    }
    Body& body = bodies_[sighting.id.index];
    if (!body.geometry) {
      add(sighting, read);
    } else if (sighting.placement != body.seen.placement || sighting.mass != body.seen.mass) {
      body.seen = sighting;
      place(body);
    }
    if (result && !body.geometry->fault.empty()) {
      result = fail("the body at " + point_text(sighting.placement.position) + (body.solid() ? " was partly" : " was") +
                    " left out, because " + body.geometry->fault +
                    "; give it no layers if characters are to pass through it");
    }
  }
  if (revision_ != before) list_movable();
  return result;
}

void HostBodies::remove(Body& body) {
  tree_.remove(body.seen.id.index);
  if (body.geometry.use_count() == 1) shapes_.erase(body.seen.shape);
  body = {};
  ++revision_;
}

void HostBodies::add(const Sighting& sighting, const ShapeReader& read) {
  std::weak_ptr<Geometry>& known = shapes_[sighting.shape];
  Body& body = bodies_[sighting.id.index];
  body = {sighting, known.lock()};
  if (!body.geometry) {
    known = body.geometry = std::make_shared<Geometry>();
    read(sighting.shape.first, *body.geometry);
  }
  place(body);
  ++revision_;
}

void HostBodies::place(Body& body) {
  if (!body.solid()) return;
  const Sighting& seen = body.seen;
  const BodyPlacement placement{axes_ * seen.placement.position,
                                Quat(glm::normalize(axes_ * glm::dquat(seen.placement.rotation)))};
  body.frame = {matrix_of(placement), placement.position};
  body.state = {seen.id, placement, placed(body.geometry->bounds(), body.frame.linear, body.frame.shift),
                seen.traits.layers, seen.mass};
  tree_.set(seen.id.index, body.state.bounds);
  if (body.listed) movable_[*body.listed] = body.state;
}

void HostBodies::list_movable() {
  movable_.clear();
  for (Body& body : bodies_) {
    if (!body.seen.movable || !body.solid()) continue;
    body.listed = movable_.size();
    movable_.push_back(body.state);
  }
}

void HostBodies::move(BodyId id, const BodyPlacement& placement) {
  Body& body = bodies_[id.index];
  if (placement == body.seen.placement || !is_usable(placement)) return;
  body.seen.placement = placement;
  place(body);
}

void HostBodies::reshaped(BodyId id) {
  if (id && id.index < bodies_.size() && bodies_[id.index].seen.id == id) bodies_[id.index].geometry->stale = true;
}

HostPush HostBodies::in_host_axes(const Push& push, Point centre_of_mass) const {
  const glm::dquat back = glm::conjugate(axes_);
  // Metres to either side. Two hands this far apart keep a crate straight, where one finger would spin it away.
  constexpr float hands = 0.3F;
  const Vec3 offset = flat(Vec3(push.place - axes_ * centre_of_mass));
  const Vec3 ahead = unit_or(flat(push.direction), Vec3(0.0F));
  const Vec3 aside = offset - ahead * glm::dot(offset, ahead);
  HostPush turned{push, Vec3(back * Point(aside - at_most(aside, hands)))};
  turned.push.place = back * push.place;
  turned.push.direction = Vec3(back * Point(push.direction));
  return turned;
}

void HostBodies::find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const {
  Delivery delivery(sink);
  tree_.search(box, [&](std::uint32_t index) {
    const Body& body = bodies_[index];
    const BodyTraits& traits = body.seen.traits;
    if ((traits.layers & filter.layers) == 0) return true;
    delivery.frame = {body.frame.linear, body.frame.shift - origin};
    delivery.source = {body.seen.id, 0, traits.surface, traits.climbable};
    // The overlap keeps a vast box from overflowing a host's floats.
    const Box within{glm::max(box.low, body.state.bounds.low), glm::min(box.high, body.state.bounds.high)};
    constexpr double rounding = 1e-6;
    body.geometry->find(unplaced(widened(within, rounding), body.frame.linear, body.frame.shift), delivery);
    return delivery.wants_more();
  });
  delivery.flush();
}

void HostBodies::find_movable(const Box& box, BodySink& sink) const {
  if (movable_.empty()) return;
  tree_.search(box, [&](std::uint32_t index) {
    if (bodies_[index].listed) sink.take(bodies_[index].state);
    return true;
  });
}

HostScene::HostScene(Quat axes) : bodies_(std::make_unique<HostBodies>(axes)) {}
HostScene::~HostScene() = default;

void HostScene::find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const {
  bodies_->find_triangles(box, origin, filter, sink);
}
void HostScene::find_movable_bodies(const Box& box, BodySink& sink) const { bodies_->find_movable(box, sink); }
Box HostScene::bounds() const { return bodies_->bounds(); }
std::uint64_t HostScene::revision() const { return bodies_->revision(); }
std::span<const MovableBody> HostScene::movable_bodies() const { return bodies_->movable(); }

}  // namespace traceur
