#include "host/geometry.hpp"

#include <algorithm>
#include <bit>

#include "traceur/collision/boxes.hpp"
#include "traceur/core/random.hpp"

namespace traceur {
namespace {

constexpr std::uint32_t facets_in_a_part = 12;
constexpr const char* not_finite = "one of its shapes has a size or a place that is not a number";
// Square metres. Such a triangle is a stitch, and must not act as an invisible wire.
constexpr double no_area = 1e-12;
// Set in the number of a mesh's triangle, so that it differs from those of the facets.
constexpr std::uint32_t mesh_bit = 1U << 31U;

Box bounds_of(const Facet& facet) {
  return {glm::min(glm::min(facet[0], facet[1]), facet[2]), glm::max(glm::max(facet[0], facet[1]), facet[2])};
}

bool has_area(const Facet& facet) {
  const Point across = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
  const double squared = glm::dot(across, across);
  return squared > no_area * no_area && is_finite(squared);
}

// A host works in floats, so its idea of a box may be out by a few of their last places.
Box past_rounding(const Box& box) {
  const Point size = glm::max(glm::abs(box.low), glm::abs(box.high));
  return widened(box, 1e-4 + 1e-6 * std::max({size.x, size.y, size.z}));
}

}  // namespace

std::uint64_t hashed(std::uint64_t hash, double value) {
  return Random(hash ^ std::bit_cast<std::uint64_t>(value)).next();
}
std::uint64_t hashed(std::uint64_t hash, Point value) {
  return hashed(hashed(hashed(hash, value.x), value.y), value.z);
}

void Delivery::add(const Facet& facet, std::uint32_t number) {
  SceneTriangle& triangle = waiting_[count_++];
  triangle = {{Vec3(frame(facet[0])), Vec3(frame(facet[1])), Vec3(frame(facet[2]))}, source};
  triangle.source.triangle = number;
  if (count_ == waiting_.size()) flush();
}

void Delivery::flush() {
  if (count_ != 0 && wants_more_) wants_more_ = sink_.take({waiting_.data(), count_});
  count_ = 0;
}

void MeshSearch::offer(const Facet& own) const {
  if (!overlap(bounds_of(own), box) || !has_area(own)) return;
  // Not every host numbers its triangles, so the corners do.
  std::uint64_t hash = part;
  for (const Point& corner : own) hash = hashed(hash, corner);
  delivery.add({frame(own[0]), frame(own[1]), frame(own[2])}, static_cast<std::uint32_t>(hash) | mesh_bit);
}

void Geometry::add(const Facets& facets, const Frame& frame) {
  const bool mirrors = glm::dot(glm::cross(frame.linear[0], frame.linear[1]), frame.linear[2]) < 0;
  auto first = static_cast<std::uint32_t>(facets_.size());
  if (facets.empty()) fault = "one of its shapes has no surface";
  for (const auto& [a, b, c] : facets) {
    if (!is_finite(frame(a + b + c))) fault = not_finite;
    const Facet facet{frame(a), frame(mirrors ? c : b), frame(mirrors ? b : c)};
    if (has_area(facet)) facets_.push_back(facet);
  }
  for (; first < facets_.size(); first += facets_in_a_part) {
    const std::uint32_t count = std::min(facets_in_a_part, static_cast<std::uint32_t>(facets_.size()) - first);
    Box bounds = bounds_of(facets_[first]);
    for (const Facet& facet : std::span(facets_).subspan(first, count)) bounds = joined(bounds, bounds_of(facet));
    add_part({first, count}, bounds);
  }
}

void Geometry::add(std::unique_ptr<HostMesh> mesh, const Box& bounds, const Frame& frame) {
  if (glm::any(glm::greaterThan(bounds.low, bounds.high))) return;  // it has no triangles
  if (!is_finite(frame(bounds.low + bounds.high))) {
    fault = not_finite;
    return;
  }
  add_part({static_cast<std::uint32_t>(meshes_.size()), 0}, placed(past_rounding(bounds), frame.linear, frame.shift));
  meshes_.emplace_back(std::move(mesh), frame);
}

void Geometry::add_part(Part part, const Box& bounds) {
  tree_.set(static_cast<std::uint32_t>(parts_.size()), bounds);
  parts_.push_back(part);
}

void Geometry::find(const Box& box, Delivery& delivery) const {
  tree_.search(box, [&](std::uint32_t index) {
    const auto [first, count] = parts_[index];
    if (count == 0) {
      const auto& [mesh, frame] = meshes_[first];
      mesh->find({past_rounding(unplaced(box, frame.linear, frame.shift)), frame, first, delivery});
    }
    for (std::uint32_t number = first; number < first + count; ++number) {
      if (overlap(bounds_of(facets_[number]), box)) delivery.add(facets_[number], number);
    }
    return delivery.wants_more();
  });
}

}  // namespace traceur
