// Whether a scene shows what was put in it.
#include <algorithm>
#include <thread>

#include "conformance/checks.hpp"
#include "traceur/collision/boxes.hpp"
#include "traceur/collision/long_ray.hpp"
#include "traceur/collision/surroundings.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace conformance {
namespace {

using Kind = TestPart::Kind;

// Metres by which a surface may be out. A height field may be stored in a few bits, and a curve is cut into facets.
constexpr double flat_tolerance = 0.01;
constexpr double curved_tolerance = 0.025;

/// One body's own triangles, every one for every box.
class Truth final : public Scene {
 public:
  explicit Truth(const TestBody& body) : triangles_(triangles_of(body)), bounds_{triangles_[0][0], triangles_[0][0]} {
    for (const auto& corners : triangles_) {
      for (const Point& corner : corners) bounds_ = joined(bounds_, {corner, corner});
    }
  }

  void find_triangles(const Box& /*box*/, Point origin, Filter /*filter*/, TriangleSink& sink) const override {
    std::uint32_t number = 0;
    for (const auto& [a, b, c] : triangles_) {
      const SceneTriangle triangle{{Vec3(a - origin), Vec3(b - origin), Vec3(c - origin)}, {{0, 1}, number++}};
      if (!sink.take({&triangle, 1})) return;
    }
  }
  Box bounds() const override { return bounds_; }
  std::uint64_t revision() const override { return 0; }

  Point point_on(Random& random) const {
    const auto& [a, b, c] = triangles_[random.below(static_cast<std::uint32_t>(triangles_.size()))];
    const double along = random.between(0, 1);
    return glm::mix(glm::mix(a, b, along), c, double{random.between(0, 1)});
  }

 private:
  std::vector<std::array<Point, 3>> triangles_;
  Box bounds_;
};

// Metres to the nearest triangle, up to 1.
double distance_to(Surroundings& level, Point point) {
  const std::optional<Hit> hit = level.deepest(sphere(level.to_local(point), 1));
  return hit ? 1 - hit->depth : 1;
}

void expect_shape(Run& run, const TestBody& body) {
  const bool curved = std::ranges::any_of(body.parts, [](const TestPart& part) {
    return part.kind == Kind::sphere || part.kind == Kind::capsule || part.kind == Kind::cylinder;
  });
  const Truth truth(body);
  std::array<TriangleCache, 2> caches;
  Surroundings expected(truth, {}, body.placement.position, caches[0], caches[0]);
  Surroundings found(run.scene, {}, body.placement.position, caches[1], caches[1]);
  Random random;
  for (int i = 0; i < 300 && !run.stopped(); ++i) {
    const Point on = truth.point_on(random);
    const Point point = point_in(widened({on, on}, 0.4), random);
    const double should = distance_to(expected, point);
    const double is = distance_to(found, point);
    run.expect(std::abs(is - should) <= (curved ? curved_tolerance : flat_tolerance),
               "the surface is " + fixed_text(is, 3) + " m from " + point_text(point) + ", and should be " +
                   fixed_text(should, 3));
  }
  run.expect(check_scene(run.scene));
}

Quat askew(float degrees) { return rotation_about(glm::normalize(Vec3(1, 3, -2)), degrees); }

TestPart scaled_and_offset(Kind kind, Vec3 offset) {
  TestPart part = sample_part(kind);
  part.scale = part.half_size.x == part.half_size.z && part.half_size.x > 0 ? Vec3(1.5F) : Vec3(0.5F, 1.5F, 1.25F);
  part.offset = offset;
  part.rotation = askew(70);
  return part;
}

NamedCheck shape_check(std::string name, TestBody body) {
  return {std::move(name), [body = std::move(body)](Run& run) {
            run.add(body);
            expect_shape(run, body);
          }};
}

std::optional<RayHit> look_down(const Scene& scene, Point over, Filter filter = {}) {
  return first_hit(scene, filter, over + Point(0, 9, 0), over - Point(0, 9, 0));
}

void check_traits(Run& run) {
  TestBody plain = box_body({{0, 0, 0}, {1, 1, 1}});
  TestBody marked = box_body({{2, 0, 0}, {3, 1, 1}});
  marked.layers = 2;
  marked.surface = 7;
  marked.climbable = false;
  const std::array ids{run.add(plain), run.add(marked)};
  for (const TestBody* body : {&plain, &marked}) {
    const std::optional<RayHit> hit = look_down(run.scene, body->placement.position, {body->layers});
    if (!run.expect(hit.has_value(), "a body is missing from its own layer")) return;
    run.expect(hit->source.body == ids[body->layers - 1], "a triangle names another body");
    run.expect(hit->source.surface == body->surface, "a triangle has another surface tag");
    run.expect(hit->source.climbable == body->climbable, "a triangle is wrong about being climbable");
    run.expect(!look_down(run.scene, body->placement.position, {3 - body->layers}), "a body is in the other layer too");
  }
}

void check_sensors(Run& run) {
  for (const bool movable : {false, true}) {
    TestBody sensor = box_body({{0, 0, 0}, {1, 1, 1}});
    sensor.sensor = true;
    sensor.movable = movable;
    run.add(sensor);
    run.expect(!look_down(run.scene, sensor.placement.position), "a sensor has triangles");
  }
}

void check_coming_and_going(Run& run) {
  for (const bool movable : {false, true}) {
    TestBody body = box_body({{0, 0, 0}, {1, 1, 1}});
    body.movable = movable;
    const std::uint64_t empty = run.scene.revision();
    const BodyId first = run.add(body);
    const std::uint64_t full = run.scene.revision();
    if (!run.expect(full != empty, "revision() stays the same when a body is added")) return;
    run.expect(run.scene.movable_bodies().size() == (movable ? 1 : 0), "movable_bodies() has the wrong length");
    run.stage.remove(first);
    run.expect(run.scene.revision() != full, "revision() stays the same when a body is removed");
    run.expect(!look_down(run.scene, body.placement.position), "a removed body has triangles");
    run.expect(run.scene.movable_bodies().empty(), "a removed body is in movable_bodies()");
    body.parts = {sample_part(Kind::capsule)};
    const BodyId second = run.add(body);
    if (!run.expect(second != first, "a new body has the id of a removed one")) return;
    expect_shape(run, body);
    run.stage.remove(second);
  }
}

void check_moving(Run& run) {
  TestBody body{{scaled_and_offset(Kind::hull, {1, 0, 0}), scaled_and_offset(Kind::box, {-1, 1, 0})}, {}, true};
  const BodyId id = run.add(body);
  for (int step = 1; step <= 3 && !run.stopped(); ++step) {
    body.placement = {Point(3, 1, -2) * double(step), askew(50.0F * static_cast<float>(step))};
    run.stage.move(id, body.placement);
    expect_shape(run, body);
    const std::span<const MovableBody> listed = run.scene.movable_bodies();
    if (!run.expect(listed.size() == 1 && listed[0].id == id, "the body is not in movable_bodies()")) return;
    run.expect(glm::distance(listed[0].placement.position, body.placement.position) < 0.001 &&
                   std::abs(glm::dot(listed[0].placement.rotation, body.placement.rotation)) > 0.99999F,
               "movable_bodies() has it in another place");
  }
}

// A shape that the scene cannot show must be refused aloud.
void check_nothing_is_dropped(Run& run) {
  const auto expect_shown = [&](const Result<BodyId>& added, const std::string& what) {
    const std::vector<SceneTriangle> all = triangles_in(run.scene, {Point(-100.0), Point(100.0)}, Point(0.0));
    const auto is_its = [&](const SceneTriangle& triangle) { return triangle.source.body == *added; };
    run.expect(!added || std::ranges::any_of(all, is_its), what + " has no triangles, and no error says so");
    if (added) run.stage.remove(*added);
  };
  TestPart flat{Kind::hull, {}, {{0, 0, 0}, {0, 0, 2}, {2, 0, 0}}};
  flat.triangles = {{flat.points[0], flat.points[1], flat.points[2]}};
  expect_shown(run.stage.add({{flat}}), "a flat hull");
  for (std::size_t number = 0; const auto added = run.stage.add_other_shape(number); ++number) {
    expect_shown(*added, "other shape " + std::to_string(number));
  }
}

// Which way they face tells a solid from a room.
void check_winding(Run& run) {
  for (const Kind kind : {Kind::box, Kind::sphere, Kind::capsule, Kind::cylinder, Kind::hull, Kind::mesh}) {
    TestPart part = sample_part(kind == Kind::mesh ? Kind::hull : kind);
    part.kind = kind;
    const BodyId id = run.add({{part}});
    for (const SceneTriangle& triangle : triangles_in(run.scene, {Point(-9.0), Point(9.0)}, Point(0.0))) {
      const auto& [a, b, c] = triangle.corners;
      run.expect(glm::dot(glm::cross(b - a, c - a), a) >= 0, "a triangle is clockwise, seen from outside its solid");
    }
    if (!run.stopped()) run.stage.remove(id);
  }
}

// A row of posts, each somewhere else by now, under rays from two threads if those are allowed.
void check_many_bodies(Run& run) {
  constexpr int count = 300;
  const auto place_of = [](int i) { return Point(2 * (i * 7 % count), i % 3, 0); };
  std::vector<BodyId> ids;
  ids.reserve(count);
  for (int i = 0; i < count; ++i) {
    ids.push_back(run.add({{sample_part(i % 100 == 0 ? Kind::cylinder : Kind::box)}, {Point(0, 5, 2 * i)}, true}));
  }
  for (int i = 0; i < count && !run.stopped(); ++i) run.stage.move(ids[i], {place_of(i)});
  const auto misses = [&] {
    int missed = 0;
    for (int i = 0; i < 10 * count; ++i) {
      const std::optional<RayHit> hit = look_down(run.scene, place_of(i % count));
      missed += hit && hit->source.body == ids[i % count] ? 0 : 1;
    }
    return missed;
  };
  if (!run.expect(misses() == 0, "a body is not where it was moved to")) return;
  run.expect(check_scene(run.scene));
  if (!run.scene.is_thread_safe()) return;
  int theirs = 0;
  std::thread other([&] { theirs = misses(); });
  const int ours = misses();
  other.join();
  run.expect(ours + theirs == 0, "it gives other answers on two threads, and says that it is thread safe");
}

std::vector<NamedCheck> all_checks() {
  const std::array names{"box", "sphere", "capsule", "cylinder", "hull", "mesh", "height field"};
  const BodyPlacement placement{{3, -2, 5}, askew(25)};
  std::vector<NamedCheck> checks;
  TestBody compound{{}, placement};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto kind = static_cast<Kind>(i);
    checks.push_back(shape_check(names[i], {{sample_part(kind)}, placement}));
    checks.push_back(
        shape_check(std::string("scaled and offset ") + names[i], {{scaled_and_offset(kind, {2, 1, 0})}, placement}));
    compound.parts.push_back(scaled_and_offset(kind, {3.0F * static_cast<float>(i), 0, 1}));
  }
  checks.push_back(shape_check("compound", compound));
  compound.placement.position = {7000, 100, -7000};
  checks.push_back(shape_check("far from the origin", compound));
  checks.insert(checks.end(), {{"layers and tags", check_traits},
                               {"no shape is dropped", check_nothing_is_dropped},
                               {"winding", check_winding},
                               {"sensors", check_sensors},
                               {"adding and removing", check_coming_and_going},
                               {"moving", check_moving},
                               {"many bodies", check_many_bodies}});
  for (NamedCheck& check : playing_checks()) checks.push_back(std::move(check));
  return checks;
}

}  // namespace

bool Run::expect(bool holds, const std::string& fault) {
  if (!holds && !stopped()) report_.fault = fault;
  return !stopped();
}

BodyId Run::add(const TestBody& body) {
  const Result<BodyId> id = stage.add(body);
  if (!id) expect(false, "a body could not be added: " + id.error().message);
  return id.value_or(BodyId{});
}

}  // namespace conformance

std::vector<CheckReport> check_conformance(const std::function<std::unique_ptr<TestStage>()>& make_stage) {
  std::vector<CheckReport> reports;
  for (const conformance::NamedCheck& check : conformance::all_checks()) {
    CheckReport& report = reports.emplace_back(CheckReport{check.name});
    const std::unique_ptr<TestStage> stage = make_stage();
    if (!stage) {
      report.fault = "there is no stage";
      continue;
    }
    conformance::Run run(*stage, report);
    check.run(run);
  }
  return reports;
}

}  // namespace traceur
