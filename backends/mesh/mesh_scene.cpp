#include "traceur/backends/mesh_scene.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "box_tree.hpp"
#include "traceur/collision/body_tree.hpp"
#include "traceur/collision/boxes.hpp"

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

struct PreparedTriangles {
  Box bounds;
  Point centre{0.0};
  BoxTree tree;
  /// In the order of the tree's leaves.
  std::vector<StoredTriangle> triangles;
};

struct MeshScene::Body {
  std::uint32_t generation = 0;
  /// Null once it is removed.
  std::shared_ptr<const PreparedTriangles> shape;
  BodyDef def;
  /// For a movable one: its place in that list.
  std::size_t listed = 0;
  /// Of its placement.
  glm::dmat3 rotation{1.0};

  bool is_movable() const { return def.placement && !def.fixed; }

  /// Gives `sink` those of a leaf's triangles whose boxes are `nearby`. `place` makes a corner the sink's.
  template <typename Near, typename Place>
  bool give(BodyId id, std::span<const StoredTriangle> leaf, const Near& nearby, const Place& place,
            std::span<SceneTriangle> found, TriangleSink& sink) const {
    std::size_t size = 0;
    for (const StoredTriangle& triangle : leaf) {
      if (!nearby(triangle.bounds())) continue;
      SceneTriangle& out = found[size++];
      for (std::size_t i = 0; i < 3; ++i) out.corners[i] = Vec3(place(Point(triangle.corners[i])));
      out.source = {id, triangle.index, triangle.surface, def.climbable};
    }
    return size == 0 || sink.take(found.first(size));
  }

  /// Calls `use` with the function that takes a stored corner to its offset from `origin`.
  template <typename Use>
  bool placing(Point origin, const Use& use) const {
    if (!def.placement) return use([shift = shape->centre - origin](Point corner) { return corner + shift; });
    const Point shift = rotation * shape->centre + (def.placement->position - origin);
    return use([&](Point corner) { return rotation * corner + shift; });
  }

  /// From the world to the frame of the stored corners.
  Point stored(Point point) const {
    return (def.placement ? glm::transpose(rotation) * (point - def.placement->position) : point) - shape->centre;
  }

  bool search(BodyId id, Box box, Point origin, TriangleSink& sink) const {
    if (def.placement) box = unplaced(box, rotation, def.placement->position);
    const BoxTree::Bounds wanted{Vec3(box.low - shape->centre), Vec3(box.high - shape->centre)};
    const auto nearby = [&](const BoxTree::Bounds& other) { return other.overlaps(wanted); };
    std::array<SceneTriangle, BoxTree::leaf_size> found;
    return placing(origin, [&](const auto& place) {
      return shape->tree.search(wanted, [&](std::uint32_t first, std::uint32_t count) {
        return give(id, std::span(shape->triangles).subspan(first, count), nearby, place, found, sink);
      });
    });
  }

  bool search_along(BodyId id, Point from, Point to, Point origin, SegmentSink& sink) const {
    const Segment segment(stored(from), stored(to), SegmentSink::margin);
    double reach = sink.reach();
    const auto entry = [&](const BoxTree::Bounds& box) { return segment.entry({Point(box.low), Point(box.high)}); };
    const auto wanted = [&](double share) { return share <= reach; };
    const auto nearby = [&](const BoxTree::Bounds& box) { return wanted(entry(box)); };
    std::array<SceneTriangle, BoxTree::leaf_size> found;
    return placing(origin, [&](const auto& place) {
      return shape->tree.search_in_order(entry, wanted, [&](std::uint32_t first, std::uint32_t count) {
        const bool more = give(id, std::span(shape->triangles).subspan(first, count), nearby, place, found, sink);
        reach = sink.reach();
        return more;
      });
    });
  }

  MovableBody as_movable(BodyId id) {
    rotation = matrix_of(*def.placement);
    return {id, *def.placement, placed(shape->bounds, rotation, def.placement->position), def.layers, def.mass};
  }
};

MeshScene::MeshScene() = default;
MeshScene::MeshScene(MeshScene&&) noexcept = default;
MeshScene& MeshScene::operator=(MeshScene&&) noexcept = default;
MeshScene::~MeshScene() = default;

Result<PreparedBody> PreparedBody::create(const Mesh& mesh) {
  const Result<Box> bounds = checked_bounds(mesh);
  if (!bounds) return fail(bounds.error().message);
  // Whole metres, so that round coordinates stay exact.
  const Point centre = glm::floor((bounds->low + bounds->high) * 0.5 + 0.5);
  const std::vector<StoredTriangle> triangles = triangles_with_area(mesh, centre);
  std::vector<BoxTree::Bounds> boxes(triangles.size());
  std::transform(triangles.begin(), triangles.end(), boxes.begin(), [](const auto& t) { return t.bounds(); });
  std::vector<std::uint32_t> order;
  PreparedTriangles shape{*bounds, centre, BoxTree(boxes, order)};
  shape.triangles.reserve(order.size());
  for (const std::uint32_t index : order) shape.triangles.push_back(triangles[index]);
  return PreparedBody(std::make_shared<const PreparedTriangles>(std::move(shape)));
}

Result<BodyId> MeshScene::add_body(const Mesh& mesh, const BodyDef& def) {
  return PreparedBody::create(mesh).and_then([&](const PreparedBody& prepared) { return add_body(prepared, def); });
}

Result<BodyId> MeshScene::add_body(const PreparedBody& prepared, const BodyDef& def) {
  if (!prepared.shape_) return fail("the prepared body was moved from");
  if (Result<> checked = check(def.placement.value_or(BodyPlacement{})); !checked) return fail(checked.error().message);
  if (!(def.mass >= 0) || !is_finite(def.mass)) return fail("the body's mass must be finite, and not negative");
  auto slot = std::find_if(bodies_.begin(), bodies_.end(), [](const Body& body) { return !body.shape; });
  if (slot == bodies_.end()) slot = bodies_.emplace(bodies_.end());
  *slot = {slot->generation + 1, prepared.shape_, def};
  const BodyId id{static_cast<std::uint32_t>(slot - bodies_.begin()), slot->generation};
  if (slot->is_movable()) {
    // The list is in order of index, so that which body pushes first does not depend on what came and went.
    const auto next = std::ranges::lower_bound(movable_, id.index, {}, [](const auto& body) { return body.id.index; });
    auto listed = static_cast<std::size_t>(next - movable_.begin());
    movable_.insert(next, slot->as_movable(id));
    for (; listed < movable_.size(); ++listed) bodies_[movable_[listed].id.index].listed = listed;
  }
  if (!tree_) tree_ = std::make_unique<BodyTree>();
  tree_->set(id.index, def.placement ? slot->as_movable(id).bounds : slot->shape->bounds);
  ++revision_;
  return id;
}

Result<MeshScene::Body*> MeshScene::find(BodyId id) {
  if (id.index >= bodies_.size() || !bodies_[id.index].shape || bodies_[id.index].generation != id.generation) {
    return fail("the body was removed, or never added");
  }
  return &bodies_[id.index];
}

Result<> MeshScene::remove_body(BodyId id) {
  return find(id).map([&](Body* body) {
    if (body->is_movable()) {
      movable_.erase(movable_.begin() + static_cast<std::ptrdiff_t>(body->listed));
      for (std::size_t i = body->listed; i < movable_.size(); ++i) bodies_[movable_[i].id.index].listed = i;
    }
    *body = {id.generation};
    tree_->remove(id.index);
    ++revision_;
  });
}

Result<> MeshScene::move_body(BodyId id, const BodyPlacement& placement) {
  return find(id).and_then([&](Body* body) -> Result<> {
    if (!body->def.placement) return fail("the body was added without a placement, so it cannot move");
    if (body->def.fixed) return fail("the body was added as fixed, so it cannot move");
    return check(placement).map([&] {
      body->def.placement = placement;
      movable_[body->listed] = body->as_movable(id);
      tree_->set(id.index, movable_[body->listed].bounds);
    });
  });
}

Result<> MeshScene::set_layers(BodyId id, std::uint32_t layers) {
  return find(id).map([&](Body* body) {
    if (std::exchange(body->def.layers, layers) != layers) ++revision_;
    if (body->is_movable()) movable_[body->listed].layers = layers;
  });
}

Box MeshScene::bounds() const { return tree_ ? tree_->bounds() : Box{}; }

void MeshScene::find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const {
  if (!tree_) return;
  tree_->search(box, [&](std::uint32_t index) {
    const Body& body = bodies_[index];
    return (body.def.layers & filter.layers) == 0 || body.search({index, body.generation}, box, origin, sink);
  });
}

void MeshScene::find_triangles_along(Point from, Point to, Point origin, Filter filter, SegmentSink& sink) const {
  if (!tree_) return;
  const Segment segment(from, to, SegmentSink::margin);
  const auto nearby = [&](const Box& box) { return segment.entry(box) <= sink.reach(); };
  tree_->search_where(nearby, [&](std::uint32_t index) {
    const Body& body = bodies_[index];
    return (body.def.layers & filter.layers) == 0 ||
           body.search_along({index, body.generation}, from, to, origin, sink);
  });
}

void MeshScene::find_movable_bodies(const Box& box, BodySink& sink) const {
  if (movable_.empty()) return;
  tree_->search(box, [&](std::uint32_t index) {
    if (bodies_[index].is_movable()) sink.take(movable_[bodies_[index].listed]);
    return true;
  });
}

}  // namespace traceur
