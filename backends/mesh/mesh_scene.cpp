#include "traceur/backends/mesh_scene.hpp"

#include <algorithm>
#include <optional>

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

Box joined(const Box& a, const Box& b) { return {glm::min(a.low, b.low), glm::max(a.high, b.high)}; }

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
  Box bounds{Point(INFINITY), Point(-INFINITY)};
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
};

MeshScene::MeshScene() = default;
MeshScene::MeshScene(MeshScene&&) noexcept = default;
MeshScene& MeshScene::operator=(MeshScene&&) noexcept = default;
MeshScene::~MeshScene() = default;

Result<BodyId> MeshScene::add_body(const Mesh& mesh, const BodyDef& def) {
  const Result<Box> bounds = checked_bounds(mesh);
  if (!bounds) return fail(bounds.error().message);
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

Result<> MeshScene::remove_body(BodyId id) {
  if (id.index >= bodies_.size() || !bodies_[id.index].present || bodies_[id.index].generation != id.generation) {
    return fail("the body was removed, or never added");
  }
  bodies_[id.index] = {id.generation};
  note_change();
  return {};
}

void MeshScene::note_change() {
  ++revision_;
  std::optional<Box> all;
  for (const Body& body : bodies_) {
    if (body.present) all = joined(all.value_or(body.bounds), body.bounds);
  }
  bounds_ = all.value_or(Box{});
}

void MeshScene::find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const {
  for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
    const Body& body = bodies_[index];
    if ((body.def.layers & filter.layers) == 0) continue;
    const BoxTree::Bounds wanted{Vec3(box.low - body.centre), Vec3(box.high - body.centre)};
    const Point shift = body.centre - origin;
    std::array<SceneTriangle, BoxTree::leaf_size> found;
    const bool more = body.tree.search(wanted, [&](std::uint32_t first, std::uint32_t count) {
      std::size_t size = 0;
      for (const StoredTriangle& triangle : std::span(body.triangles).subspan(first, count)) {
        if (!triangle.bounds().overlaps(wanted)) continue;
        SceneTriangle& out = found[size++];
        for (std::size_t i = 0; i < 3; ++i) out.corners[i] = Vec3(Point(triangle.corners[i]) + shift);
        out.source = {{index, body.generation}, triangle.index, triangle.surface, body.def.climbable};
      }
      return sink.take({found.data(), size});
    });
    if (!more) return;
  }
}

}  // namespace traceur
