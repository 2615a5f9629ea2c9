#include "traceur/backends/mesh_scene.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "box_tree.hpp"

namespace traceur {
namespace {

struct StoredTriangle {
  /// From the body's centre, so that a body far from the origin loses no precision.
  std::array<Vec3, 3> corners;
  std::uint32_t index;
  SurfaceTag surface;

  BoxTree::Bounds bounds() const {
    return {glm::min(glm::min(corners[0], corners[1]), corners[2]),
            glm::max(glm::max(corners[0], corners[1]), corners[2])};
  }
};

// Round `box` once it has been turned and then shifted.
Box placed(const Box& box, const glm::dmat3& rotation, Point shift) {
  const Point centre = rotation * ((box.low + box.high) * 0.5) + shift;
  const glm::dmat3 spread(glm::abs(rotation[0]), glm::abs(rotation[1]), glm::abs(rotation[2]));
  const Point reach = spread * ((box.high - box.low) * 0.5);
  return {centre - reach, centre + reach};
}

glm::dmat3 matrix_of(const BodyPlacement& placement) {
  return glm::mat3_cast(glm::normalize(glm::dquat(placement.rotation)));
}

Result<> check(const BodyPlacement& placement) {
  const Point size = glm::abs(placement.position);
  if (!is_finite(size) || std::max({size.x, size.y, size.z}) > MeshScene::max_coordinate) {
    return fail("the body's position must be finite, and within 10,000 km of the origin");
  }
  if (!(std::abs(glm::length(placement.rotation) - 1) < 0.01F)) return fail("the body's rotation must have length 1");
  return {};
}

Result<Box> checked_bounds(const Mesh& mesh) {
  if (mesh.triangles.empty()) return fail("the mesh has no triangles");
  if (mesh.triangles.size() > MeshScene::max_triangles_per_body) {
    return fail("the mesh has " + std::to_string(mesh.triangles.size()) + " triangles, and the limit is " +
                std::to_string(MeshScene::max_triangles_per_body));
  }
  if (!mesh.surfaces.empty() && mesh.surfaces.size() != mesh.triangles.size()) {
    return fail("the mesh has " + std::to_string(mesh.surfaces.size()) + " surface tags for " +
                std::to_string(mesh.triangles.size()) + " triangles");
  }
  Box bounds{Point(HUGE_VAL), Point(-HUGE_VAL)};
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t index : mesh.triangles[i]) {
      const auto fault = [&](const char* cause) {
        return fail("triangle " + std::to_string(i) + " uses vertex " + std::to_string(index) + ", which " + cause);
      };
      if (index >= mesh.vertices.size()) return fault("does not exist");
      const Point vertex = mesh.vertices[index];
      if (!is_finite(vertex)) return fault("is not finite");
      const Point size = glm::abs(vertex);
      if (std::max({size.x, size.y, size.z}) > MeshScene::max_coordinate) return fault("is over 10,000 km away");
      bounds = joined(bounds, {vertex, vertex});
    }
  }
  return bounds;
}

std::vector<StoredTriangle> triangles_with_area(const Mesh& mesh, Point centre) {
  // Square metres. Exporters leave such triangles behind as stitches, and they must not act as invisible wires.
  constexpr double no_area = 1e-12;
  std::vector<StoredTriangle> stored;
  stored.reserve(mesh.triangles.size());
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const Point a = mesh.vertices[mesh.triangles[i][0]] - centre;
    const Point b = mesh.vertices[mesh.triangles[i][1]] - centre;
    const Point c = mesh.vertices[mesh.triangles[i][2]] - centre;
    if (glm::length(glm::cross(b - a, c - a)) <= no_area) continue;
    stored.push_back({{Vec3(a), Vec3(b), Vec3(c)}, i, mesh.surfaces.empty() ? SurfaceTag{0} : mesh.surfaces[i]});
  }
  return stored;
}

}  // namespace

struct MeshScene::Body {
  std::uint32_t generation = 0;
  bool present = false;
  BodyDef def;
  Box bounds;
  Point centre{0.0};
  BoxTree tree;
  /// In the order of the tree's leaves.
  std::vector<StoredTriangle> triangles;
  /// For a movable one: its place in that list, and its rotation.
  std::size_t listed = 0;
  glm::dmat3 rotation{1.0};

  /// Gives `sink` the triangles that touch `box`, which is in the body's frame. `place` makes a corner the sink's.
  template <typename Place>
  bool search(BodyId id, const Box& box, const Place& place, TriangleSink& sink) const {
    const BoxTree::Bounds wanted{Vec3(box.low - centre), Vec3(box.high - centre)};
    std::array<SceneTriangle, BoxTree::leaf_size> found;
    return tree.search(wanted, [&](std::uint32_t first, std::uint32_t count) {
      std::size_t size = 0;
      for (const StoredTriangle& triangle : std::span(triangles).subspan(first, count)) {
        if (!triangle.bounds().overlaps(wanted)) continue;
        SceneTriangle& out = found[size++];
        for (std::size_t i = 0; i < 3; ++i) out.corners[i] = Vec3(place(Point(triangle.corners[i])));
        out.source = {id, triangle.index, triangle.surface, def.climbable};
      }
      return sink.take({found.data(), size});
    });
  }

  MovableBody as_movable(BodyId id) {
    rotation = matrix_of(*def.placement);
    return {id, *def.placement, placed(bounds, rotation, def.placement->position), def.layers};
  }
};

MeshScene::MeshScene() = default;
MeshScene::MeshScene(MeshScene&&) noexcept = default;
MeshScene& MeshScene::operator=(MeshScene&&) noexcept = default;
MeshScene::~MeshScene() = default;

Result<BodyId> MeshScene::add_body(const Mesh& mesh, const BodyDef& def) {
  const Result<Box> bounds = checked_bounds(mesh);
  if (!bounds) return fail(bounds.error().message);
  if (Result<> checked = check(def.placement.value_or(BodyPlacement{})); !checked) return fail(checked.error().message);
  // Whole metres, so that round coordinates stay exact.
  const Point centre = glm::floor((bounds->low + bounds->high) * 0.5 + 0.5);
  const std::vector<StoredTriangle> triangles = triangles_with_area(mesh, centre);
  std::vector<BoxTree::Bounds> boxes(triangles.size());
  std::transform(triangles.begin(), triangles.end(), boxes.begin(), [](const auto& t) { return t.bounds(); });
  std::vector<std::uint32_t> order;
  Result<BoxTree> tree = BoxTree::build(boxes, order);
  if (!tree) return fail(tree.error().message);

  auto slot = std::find_if(bodies_.begin(), bodies_.end(), [](const Body& body) { return !body.present; });
  if (slot == bodies_.end()) slot = bodies_.emplace(bodies_.end());
  *slot = {slot->generation + 1, true, def, *bounds, centre, std::move(*tree), {}};
  slot->triangles.reserve(order.size());
  for (const std::uint32_t index : order) slot->triangles.push_back(triangles[index]);
  note_change();
  return BodyId{static_cast<std::uint32_t>(slot - bodies_.begin()), slot->generation};
}

Result<MeshScene::Body*> MeshScene::find(BodyId id) {
  if (id.index >= bodies_.size() || !bodies_[id.index].present || bodies_[id.index].generation != id.generation) {
    return fail("the body was removed, or never added");
  }
  return &bodies_[id.index];
}

Result<> MeshScene::remove_body(BodyId id) {
  return find(id).map([&](Body* body) {
    *body = {id.generation};
    note_change();
  });
}

Result<> MeshScene::move_body(BodyId id, const BodyPlacement& placement) {
  return find(id).and_then([&](Body* body) -> Result<> {
    if (!body->def.placement) return fail("the body was added without a placement, so it cannot move");
    return check(placement).map([&] {
      body->def.placement = placement;
      movable_[body->listed] = body->as_movable(id);
    });
  });
}

Result<> MeshScene::set_layers(BodyId id, std::uint32_t layers) {
  return find(id).map([&](Body* body) {
    if (std::exchange(body->def.layers, layers) != layers) note_change();
  });
}

void MeshScene::note_change() {
  ++revision_;
  fixed_bounds_.reset();
  movable_.clear();
  for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
    Body& body = bodies_[index];
    if (body.def.placement) {
      body.listed = movable_.size();
      movable_.push_back(body.as_movable({index, body.generation}));
    } else if (body.present) {
      fixed_bounds_ = joined(fixed_bounds_.value_or(body.bounds), body.bounds);
    }
  }
}

Box MeshScene::bounds() const {
  std::optional<Box> all = fixed_bounds_;
  for (const MovableBody& body : movable_) all = joined(all.value_or(body.bounds), body.bounds);
  return all.value_or(Box{});
}

void MeshScene::find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const {
  for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
    const Body& body = bodies_[index];
    if ((body.def.layers & filter.layers) == 0) continue;
    const BodyId id{index, body.generation};
    if (!body.def.placement) {
      const Point shift = body.centre - origin;
      const auto place = [&](Point corner) { return corner + shift; };
      if (!body.search(id, box, place, sink)) return;
    } else if (overlap(movable_[body.listed].bounds, box)) {
      const Point position = body.def.placement->position;
      const Box own = placed({box.low - position, box.high - position}, glm::transpose(body.rotation), Point(0.0));
      const Point shift = body.rotation * body.centre + (position - origin);
      const auto place = [&](Point corner) { return body.rotation * corner + shift; };
      if (!body.search(id, own, place, sink)) return;
    }
  }
}

}  // namespace traceur
