// The mesh, its links and searches, with no world.
#include <gtest/gtest.h>

#include <algorithm>

#include "navigation/drawing.hpp"
#include "navigation/mesh/builder.hpp"
#include "navigation/query/search.hpp"
#include "support/shapes.hpp"

namespace traceur::testing {
namespace {

// Offers the triangles last first, and more of them than were asked for.
class Contrary final : public Scene {
 public:
  explicit Contrary(const Scene& scene) : scene_(scene) {}

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override {
    struct All final : TriangleSink {
      bool take(std::span<const SceneTriangle> more) override {
        triangles.insert(triangles.end(), more.begin(), more.end());
        return true;
      }
      std::vector<SceneTriangle> triangles;
    } all;
    scene_.find_triangles({box.low - 3.0, box.high + 3.0}, origin, filter, all);
    std::ranges::reverse(all.triangles);
    sink.take(all.triangles);
  }
  Box bounds() const override { return scene_.bounds(); }
  std::uint64_t revision() const override { return scene_.revision(); }

 private:
  const Scene& scene_;
};

class Map {
 public:
  explicit Map(const Scene& scene) : tile_cache(scene, markup, modes), scene_(scene) {}

  AgentType agent_type() const { return {body, moves, {}}; }
  NavMeshQuery navmesh() {
    tile_cache.update();
    return {tile_cache, 0, agent_type()};
  }
  std::vector<TileKey> keys() const { return tile_cache.tiles_in(agent_type(), scene_.bounds(), 1000).value(); }
  /// Every corner, and both ends of every link.
  std::vector<Point> places() {
    std::vector<Point> all;
    NavMeshQuery view = navmesh();
    for (const TileKey key : keys()) {
      for (const Polygon& polygon : view.tile(key).polygons)
        all.insert(all.end(), polygon.corners.begin(), polygon.corners.end());
      for (const Link& link : view.links(key).links) all.insert(all.end(), {link.from, link.to.place});
    }
    return all;
  }
  std::vector<Attempt> attempts(Attempt::Outcome outcome) {
    std::vector<Attempt> found;
    NavMeshQuery view = navmesh();
    for (const TileKey key : keys()) {
      for (const LinkTrial& trial : view.links(key).trials) {
        std::ranges::copy_if(trial.attempts, std::back_inserter(found),
                             [&](const Attempt& one) { return one.outcome == outcome; });
      }
    }
    return found;
  }

  ControllerSettings body;
  std::shared_ptr<const MoveTable> moves = std::make_shared<const MoveTable>(default_move_table());
  Markup markup;
  std::shared_ptr<const ModeSet> modes = std::make_shared<const ModeSet>();
  NavTileCache tile_cache;
  Search search;

 private:
  const Scene& scene_;
};

MeshScene scene_of(const Mesh& mesh) {
  MeshScene scene;
  scene.add_body(mesh).value();
  return scene;
}

TEST(Mesh, FindsEachPolygonAndItsNearestPoint) {
  const auto floor_at = [](double x, double z) { return Point(x, 0.5 * std::sin(x) + 0.2 * z, z); };
  Mesh hills;
  for (int x = -8; x < 8; ++x) {
    for (int z = -8; z < 8; ++z) {
      hills.add_quad(floor_at(x, z), floor_at(x, z + 1), floor_at(x + 1, z + 1), floor_at(x + 1, z));
    }
  }
  const MeshScene scene = scene_of(hills);
  Map map(scene);
  NavMeshQuery view = map.navmesh();
  const Tile& tile = view.tile({0, 0});
  ASSERT_FALSE(tile.polygons.empty());
  for (std::uint16_t index = 0; index < static_cast<std::uint16_t>(tile.polygons.size()); ++index) {
    const Polygon& polygon = tile.polygons[index];
    for (std::size_t edge = 0; edge < polygon.size; ++edge) {
      const Vec3 along = polygon.corner_after(edge) - polygon.corners[edge];
      const Vec3 middle = polygon.corners[edge] + along / 2.0F;
      const Vec3 out = glm::normalize(Vec3(-along.z, 0, along.x));
      EXPECT_LT(glm::length(flat(tile.nearest_on(index, middle + 3.0F * out) - middle)), 1e-4);
      const Vec3 inside = tile.nearest_on(index, middle - 0.01F * out + 5.0F * world_up);
      EXPECT_EQ(flat(inside), flat(middle - 0.01F * out));
      EXPECT_NEAR(inside.y, floor_at(inside.x, inside.z).y, map.body.step_height);
      std::array<std::uint16_t, 64> found{};
      EXPECT_EQ(std::ranges::count(tile.polygons_near(inside, Vec3(0.0F), found), index), 1);
      EXPECT_TRUE(tile.polygons_near(inside + 9.0F * world_up, Vec3(1.0F), found).empty());
    }
  }
}

TEST(Mesh, DoesNotDependOnTheOrderOfTrianglesOrOfBuilding) {
  Random random(3);
  const MeshScene scene = scene_of(clutter(random, 25));
  const Contrary contrary(scene);
  Map backward(contrary);
  std::vector<TileKey> keys = backward.keys();
  std::ranges::reverse(keys);
  backward.tile_cache.build(backward.agent_type(), keys, true);
  const std::vector<Point> places = Map(scene).places();
  EXPECT_GT(places.size(), 500U);
  EXPECT_EQ(backward.places(), places);
}

TEST(Mesh, RemakesOnlyWhatHasChangedAndEndsAsAFreshOneWould) {
  Mesh level = box(1, 37, -1, 0, 1, 18);
  for (int i = 0; i < 8; ++i) level = level + box(3 + 4 * i, 3.4 + 4 * i, 0, 1, 3, 16);
  MeshScene scene = scene_of(level);
  Map map(scene);
  const std::vector<Point> before = map.places();
  const NavWorker& nav_worker = map.tile_cache.nav_worker(0);
  const std::size_t tiles = nav_worker.tiles_made;
  const std::size_t trials = nav_worker.trials_made;

  const BodyId crate = scene.add_body(box(13, 14, 0, 1.5, 4, 5)).value();
  EXPECT_EQ(map.places(), Map(scene).places());
  EXPECT_NE(map.places(), before);
  EXPECT_EQ(nav_worker.tiles_made, tiles + 1);
  EXPECT_LT(nav_worker.trials_made - trials, trials / 3);
  ASSERT_TRUE(scene.remove_body(crate));
  EXPECT_EQ(map.places(), before);
}

TEST(Mesh, IsTheSameWhenItIsMadeInSmallSteps) {
  Random random(5);
  const MeshScene scene = scene_of(clutter(random, 25));
  Map map(scene);
  NavTileSet tiles;
  NavTileSet superseded;
  NavBuildQueue queue;
  Builder builder(map.tile_cache, tiles, queue, superseded);
  const BuildItem piece = map.navmesh().piece({0, 0}, true);
  builder.order(map.agent_type(), piece, 0);
  Work total = 0;
  Work longest = 0;
  while (!queue.links.empty()) {
    const Work work =
        queue.meshes.empty() ? builder.advance_links(map.agent_type()) : builder.advance_mesh(map.agent_type());
    total += work;
    longest = std::max(longest, work);
  }
  EXPECT_LT(longest, total / 20);
  Map at_once(scene);
  const Vector<Link>& made = tiles.at(piece).links->links;
  EXPECT_GT(made.size(), 10U);
  EXPECT_TRUE(std::ranges::equal(made, at_once.navmesh().links({0, 0}).links, [](const Link& a, const Link& b) {
    return a.from == b.from && a.to.place == b.to.place && a.to.seconds == b.to.seconds;
  }));
}

TEST(Mesh, KeepsFloorsApartAndTakesEitherWinding) {
  const Mesh upside_down = sheet({-5, 3, -5}, {5, 3, -5}, {5, 3, 5}, {-5, 3, 5});
  const MeshScene scene =
      scene_of(sheet({-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}) + upside_down + box(-1, 1, 700, 701, -1, 1));
  Map map(scene);
  NavMeshQuery navmesh = map.navmesh();
  const NavPoint low = navmesh.locate({-3, 0.3, -3}, {1, 1, 1}).value();
  const NavPoint high = navmesh.locate({3, 2.8, 3}, {1, 1, 1}).value();
  EXPECT_NEAR(low.place.y, 0, 0.21);
  EXPECT_NEAR(high.place.y, 3, 0.21);
  EXPECT_TRUE(navmesh.is_straight(low, {3, 0, 3}));
  EXPECT_FALSE(navmesh.is_straight(low, high.place));
  EXPECT_FALSE(navmesh.locate({7, 0, 0}, {1, 1, 1}));
}

TEST(Mesh, RandomPlacesCanBeWalkedToAndAreSpreadOut) {
  const MeshScene scene = scene_of(box(-9, 9, -1, 0, -9, 9) + box(1, 1.2, 0, 1, -9, 9));
  Map map(scene);
  NavMeshQuery navmesh = map.navmesh();
  const NavPoint start = navmesh.locate(Point(0.0), {1, 1, 1}).value();
  Random random(1);
  int left = 0;
  int distant = 0;
  for (int i = 0; i < 400; ++i) {
    const Point place = map.search.random_place(navmesh, start, 5, random);
    EXPECT_LE(map_distance(place, start.place), 5.001);
    EXPECT_LT(place.z, 0.75);
    left += place.x > 0 ? 1 : 0;
    distant += map_distance(place, start.place) > 3.5 ? 1 : 0;
  }
  EXPECT_NEAR(left, 200, 35);
  EXPECT_NEAR(distant, 195, 35);
}

TEST(Links, KeepTheirRefusalsAndFalls) {
  const MeshScene scene = scene_of(box(-4, 6, -1, 0, -3, 3) + box(1, 6, 0, 2.64, -3, 3));
  Map map(scene);
  const std::vector<Attempt> refused = map.attempts(Attempt::Outcome::refused);
  EXPECT_TRUE(std::ranges::any_of(refused, [](const Attempt& one) {
    return one.refusal.check == Check::height && std::abs(one.refusal.measured - 2.64F) < 0.01F;
  }));
  const std::vector<Attempt> falls = map.attempts(Attempt::Outcome::fell);
  EXPECT_FALSE(falls.empty());
  EXPECT_TRUE(std::ranges::all_of(falls, [](const Attempt& one) { return one.fall == unlimited; }));
}

TEST(Links, AreOneWayWhereTheLevelIs) {
  const MeshScene scene = scene_of(box(-4, 0, -9, 0, -3, 3) + box(0, 9, -9, -6, -3, 3));
  Map map(scene);
  NavMeshQuery navmesh = map.navmesh();
  const NavPoint top = navmesh.locate({0, 0, -2}, {1, 1, 1}).value();
  const NavPoint pit = navmesh.locate({0, -6, 5}, {1, 1, 1}).value();
  const auto reaches = [&](const NavPoint& from, const NavPoint& to) {
    return std::ranges::count(map.search.explore(navmesh, from, true), to.on, &Search::Node::polygon) > 0;
  };
  EXPECT_TRUE(reaches(top, pit));
  EXPECT_FALSE(reaches(pit, top));

  DebugDraw lines;
  draw_mesh(navmesh, top.place, 20, lines);
  EXPECT_TRUE(std::ranges::any_of(lines.lines, [](const auto& line) { return line.from.y > -5 && line.from.y < -1; }));
}

}  // namespace
}  // namespace traceur::testing
