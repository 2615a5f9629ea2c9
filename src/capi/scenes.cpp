// A scene of meshes, and one that asks the host.
#include <array>

#include "capi/objects.hpp"
#include "traceur/backends/mesh_shapes.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

constexpr std::uint32_t most_movables = 1000000;
constexpr std::uint32_t most_shapes = 100000;

/// The query that this thread's callback is answering.
struct Query {
  traceur_sink_id id;
  Point origin;
  TriangleSink& sink;
  const SegmentSink* segment;
  bool wants_more = true;
  std::exception_ptr failure;
};
thread_local Query* current_query = nullptr;

BodyId host_body(std::uint32_t index, std::uint32_t generation) {
  if (generation == 0) refuse(TRACEUR_INVALID, "body_generation is 0");
  return {index, generation};
}

SceneTriangle triangle_in(const traceur_triangle& c, Point origin) {
  const auto corner = [&](const traceur_point& point) { return Vec3(in(point, "a triangle's corner") - origin); };
  return {{corner(c.a), corner(c.b), corner(c.c)},
          {host_body(c.body_index, c.body_generation), c.index, c.surface, c.unclimbable == 0}};
}

}  // namespace

class traceur::capi::CallbackScene final : public Scene {
 public:
  explicit CallbackScene(const traceur_host_scene_def& def)
      : def_(def), given_bounds_(in(def.bounds, "bounds")), bounds_(given_bounds_) {}

  void change(const Box& bounds) {
    given_bounds_ = bounds;
    measure();
    ++revision_;
  }

  void set_movables(std::span<const traceur_movable> given) {
    next_.clear();
    for (const traceur_movable& c : given) {
      if (in(c.mass, "mass") < 0) refuse(TRACEUR_REFUSED, "mass is negative");
      next_.push_back({host_body(c.body_index, c.body_generation), in(c.placement, "placement"), in(c.bounds, "bounds"),
                       c.layers, c.mass});
    }
    const auto is_same = [](const MovableBody& a, const MovableBody& b) {
      return a.id == b.id && a.layers == b.layers;
    };
    if (!std::ranges::equal(next_, movables_, is_same)) {
      std::vector<std::uint32_t> indices;
      indices.reserve(next_.size());
      for (const MovableBody& body : next_) indices.push_back(body.id.index);
      std::ranges::sort(indices);
      if (std::ranges::adjacent_find(indices) != indices.end())
        refuse(TRACEUR_REFUSED, "two movables have the same body_index");
      ++revision_;
    }
    movables_.swap(next_);
    measure();
  }

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override {
    Query query{{fresh_number()}, origin, sink, nullptr};
    const traceur_box wanted{out(box.low), out(box.high)};
    ask(query, [&] { def_.find_triangles(def_.user, &wanted, filter.layers, query.id); });
  }

  void find_triangles_along(Point from, Point to, Point origin, Filter filter, SegmentSink& sink) const override {
    if (def_.find_along == nullptr) return Scene::find_triangles_along(from, to, origin, filter, sink);
    Query query{{fresh_number()}, origin, sink, &sink};
    const std::array ends{out(from), out(to)};
    ask(query, [&] { def_.find_along(def_.user, &ends.front(), &ends.back(), filter.layers, query.id); });
  }

  Box bounds() const override { return bounds_; }
  std::uint64_t revision() const override { return revision_; }
  std::span<const MovableBody> movable_bodies() const override { return movables_; }
  bool is_thread_safe() const override { return def_.thread_safe != 0; }

 private:
  template <typename Callback>
  static void ask(Query& query, const Callback& callback) {
    const Scoped current(current_query, &query);
    callback();
    if (query.failure) std::rethrow_exception(query.failure);
  }

  void measure() {
    bounds_ = given_bounds_;
    for (const MovableBody& body : movables_) bounds_ = joined(bounds_, body.bounds);
  }

  traceur_host_scene_def def_;
  Box given_bounds_;
  Box bounds_;
  std::uint64_t revision_ = 1;
  std::vector<MovableBody> movables_;
  std::vector<MovableBody> next_;
};

namespace {

template <typename Kind>
traceur_scene_id enrol_scene(std::shared_ptr<Kind> scene, Kind* SceneObject::*member) {
  const auto object = std::make_shared<SceneObject>();
  object->id = {fresh_number()};
  (*object).*member = scene.get();
  object->scene = std::move(scene);
  enrol(object->id.bits, object);
  return object->id;
}

template <typename Kind, typename Change>
traceur_status change_scene(traceur_scene_id id, Kind* SceneObject::*member, const Change& change) {
  return guarded([&] {
    const auto object = found<SceneObject>(id.bits, "scene");
    Kind* scene = (*object).*member;
    if (scene == nullptr) {
      refuse(TRACEUR_REFUSED, "this call is for a ",
             object->mesh != nullptr ? "host's scene, and this is a mesh scene" : "mesh scene, and this is a host's");
    }
    object->gate.admit(Gate::Use::write, [&] { change(*scene); });
  });
}

template <typename Change>
traceur_status change_body(traceur_body_id body, const Change& change) {
  return change_scene(body.scene, &SceneObject::mesh, [&](MeshScene& scene) {
    const Result<> changed = change(scene, BodyId{body.index, body.generation});
    if (!changed && changed.error().message.starts_with("the body was removed")) refuse_stale("body");
    taken(changed);
  });
}

traceur_body_def default_body() {
  return {.layers = BodyDef{}.layers, .climbable = 1, .placement = {{}, out(BodyPlacement{}.rotation)}};
}

traceur_shape_def default_shape(traceur_shape_kind kind) {
  if (kind > TRACEUR_SHAPE_HEIGHT_FIELD) refuse_unknown(kind, TRACEUR_SHAPE_HEIGHT_FIELD, "a shape's kind");
  return {.kind = kind, .placement = default_body().placement, .scale = {1, 1, 1}, .spacing = {1, 1}};
}

Result<Mesh> shape_mesh(const traceur_shape_def& c) {
  switch (c.kind) {
    case TRACEUR_SHAPE_BOX:
      return box_mesh(in(c.sides, "sides"));
    case TRACEUR_SHAPE_SPHERE:
      return sphere_mesh(in(c.radius, "radius"));
    case TRACEUR_SHAPE_CAPSULE:
      return capsule_mesh(in(c.radius, "radius"), in(c.height, "height"));
    case TRACEUR_SHAPE_CYLINDER:
      return cylinder_mesh(in(c.radius, "radius"), in(c.height, "height"));
    case TRACEUR_SHAPE_HULL:
      return hull_mesh(points_in(c.points, c.point_count, max_hull_points, "points"));
    case TRACEUR_SHAPE_HEIGHT_FIELD:
      return height_field_mesh(
          {listed(c.heights, std::uint64_t{c.rows} * c.columns, MeshScene::max_triangles_per_body / 2, "heights"),
           c.columns, in(c.spacing, "spacing")});
    default:
      refuse_unknown(c.kind, TRACEUR_SHAPE_HEIGHT_FIELD, "a shape's kind");
  }
}

void add_shape(const traceur_shape_def& c, Mesh& mesh) {
  if (c.surface > UINT16_MAX) refuse_unknown(c.surface, UINT16_MAX, "surface");
  const Vec3 scale = in(c.scale, "scale");
  if (scale.x * scale.y * scale.z == 0) refuse(TRACEUR_REFUSED, "a shape's scale is 0 along an axis");
  Mesh part = taken(shape_mesh(c));
  part.surfaces.assign(part.triangles.size(), static_cast<SurfaceTag>(c.surface));
  mesh.add(part, in(c.placement, "a shape's placement"), scale);
}

Mesh mesh_in(const traceur_body_def& c) {
  constexpr std::size_t limit = MeshScene::max_triangles_per_body;
  check_list(c.indices, c.triangle_count, limit, "indices");
  Mesh mesh{points_in(c.vertices, c.vertex_count, 3 * limit, "vertices")};
  mesh.triangles.resize(c.triangle_count);
  for (std::size_t i = 0; i < c.triangle_count; ++i) std::copy_n(c.indices + 3 * i, 3, mesh.triangles[i].begin());
  if (c.surfaces != nullptr) mesh.surfaces.assign(c.surfaces, c.surfaces + c.triangle_count);
  for (const traceur_shape_def& shape :
       completed_list(c.shapes, c.shape_count, most_shapes, default_shape(TRACEUR_SHAPE_BOX), "shapes")) {
    add_shape(shape, mesh);
    check_list(mesh.triangles.data(), mesh.triangles.size(), limit, "the list of triangles");
  }
  return mesh;
}

BodyDef body_in(const traceur_body_def& c, bool is_placed) {
  BodyDef ours{c.layers, c.climbable != 0, {}, in(c.mass, "mass"), c.movable == 0};
  if (is_placed) ours.placement = in(c.placement, "placement");
  return ours;
}

traceur_status add_body(traceur_scene_id scene, const PreparedBody& prepared, const BodyDef& def,
                        traceur_body_id& body) {
  return change_scene(scene, &SceneObject::mesh, [&](MeshScene& meshes) {
    const BodyId id = taken(meshes.add_body(prepared, def));
    body = {scene, id.index, id.generation};
  });
}

}  // namespace

traceur_status traceur_scene_create_mesh(traceur_scene_id* scene) {
  return guarded([&] {
    needed(scene, "scene");
    *scene = enrol_scene(std::make_shared<MeshScene>(), &SceneObject::mesh);
  });
}

traceur_status traceur_scene_destroy(traceur_scene_id scene) {
  return guarded([&] {
    const auto object = found<SceneObject>(scene.bits, "scene");
    Gate::Pass pass(object->gate, Gate::Use::write);
    if (object->worlds > 0) refuse(TRACEUR_BUSY, "the scene has a world: destroy that first");
    pass.shut();
    strike_off(scene.bits);
  });
}

traceur_status traceur_body_def_init(traceur_body_def* def, uint32_t size) {
  return initialise(def, size, default_body);
}

traceur_status traceur_scene_add_body(traceur_scene_id scene, const traceur_body_def* def, traceur_body_id* body) {
  std::optional<PreparedBody> prepared;
  BodyDef ours;
  // Preparing a large mesh is the likeliest place to run out of memory, and here that breaks nothing.
  const traceur_status status = guarded([&] {
    needed(body, "body");
    found<SceneObject>(scene.bits, "scene");
    const traceur_body_def c = completed(def, default_body(), "def");
    ours = body_in(c, c.movable != 0);
    prepared = taken(PreparedBody::create(mesh_in(c)));
  });
  return status != TRACEUR_OK ? status : add_body(scene, *prepared, ours, *body);
}

traceur_status traceur_shape_def_init(traceur_shape_def* def, uint32_t size, traceur_shape_kind kind) {
  return initialise(def, size, [&] { return default_shape(kind); });
}

traceur_status traceur_prepared_body_create(const traceur_body_def* def, traceur_prepared_body_id* prepared) {
  return guarded([&] {
    needed(prepared, "prepared");
    const Mesh mesh = mesh_in(completed(def, default_body(), "def"));
    *prepared = {define(std::make_shared<const PreparedBody>(taken(PreparedBody::create(mesh))))};
  });
}

traceur_status traceur_prepared_body_destroy(traceur_prepared_body_id prepared) {
  return undefine<PreparedBody>(prepared.bits, "prepared body");
}

traceur_status traceur_scene_add_prepared_body(traceur_scene_id scene, traceur_prepared_body_id prepared,
                                               const traceur_body_def* def, traceur_body_id* body) {
  std::shared_ptr<const PreparedBody> shared;
  BodyDef ours;
  const traceur_status status = guarded([&] {
    needed(body, "body");
    ours = body_in(completed(def, default_body(), "def"), true);
    shared = defined<PreparedBody>(prepared.bits, "prepared body");
  });
  return status != TRACEUR_OK ? status : add_body(scene, *shared, ours, *body);
}

traceur_status traceur_body_remove(traceur_body_id body) {
  return change_body(body, [](MeshScene& scene, BodyId id) { return scene.remove_body(id); });
}

traceur_status traceur_body_move(traceur_body_id body, const traceur_placement* placement) {
  return change_body(body, [&](MeshScene& scene, BodyId id) {
    return scene.move_body(id, in(needed(placement, "placement"), "placement"));
  });
}

traceur_status traceur_body_set_layers(traceur_body_id body, uint32_t layers) {
  return change_body(body, [&](MeshScene& scene, BodyId id) { return scene.set_layers(id, layers); });
}

traceur_status traceur_host_scene_def_init(traceur_host_scene_def* def, uint32_t size) {
  return initialise(def, size, [] { return traceur_host_scene_def{}; });
}

traceur_status traceur_scene_create_host(const traceur_host_scene_def* def, traceur_scene_id* scene) {
  return guarded([&] {
    needed(scene, "scene");
    const traceur_host_scene_def c = completed(def, {}, "def");
    if (c.find_triangles == nullptr) refuse(TRACEUR_INVALID, "find_triangles is null");
    *scene = enrol_scene(std::make_shared<CallbackScene>(c), &SceneObject::host);
  });
}

traceur_status traceur_scene_changed(traceur_scene_id scene, const traceur_box* bounds) {
  return change_scene(scene, &SceneObject::host,
                      [&](CallbackScene& host) { host.change(in(needed(bounds, "bounds"), "bounds")); });
}

traceur_status traceur_scene_set_movables(traceur_scene_id scene, const traceur_movable* movables, uint32_t count) {
  return change_scene(scene, &SceneObject::host, [&](CallbackScene& host) {
    host.set_movables(listed(movables, count, most_movables, "movables"));
  });
}

traceur_status traceur_sink_give(traceur_sink_id sink, const traceur_triangle* triangles, uint32_t count,
                                 double* reach) {
  return guarded([&] {
    if (current_query == nullptr || current_query->id.bits != sink.bits) refuse_stale("sink");
    Query& query = *current_query;
    needed(reach, "reach");
    std::span<const traceur_triangle> rest = listed(triangles, count, count, "triangles");
    for (const traceur_triangle& triangle : rest) triangle_in(triangle, query.origin);
    std::array<SceneTriangle, 32> batch;
    try {
      for (std::size_t size = 0; query.wants_more && !rest.empty(); rest = rest.subspan(size)) {
        size = std::min(rest.size(), batch.size());
        for (std::size_t i = 0; i < size; ++i) batch[i] = triangle_in(rest[i], query.origin);
        query.wants_more = query.sink.take(std::span(batch).first(size));
      }
    } catch (...) {
      // The call that asked has failed too, whatever the callback makes of it.
      query.failure = std::current_exception();
      query.wants_more = false;
      throw;
    }
    *reach = !query.wants_more ? -1 : query.segment != nullptr ? query.segment->reach() : 1;
  });
}
