// Nobody is left sealed in a solid, and nobody is put out of a room.
#include <gmock/gmock.h>

#include <random>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Mesh block(Point low, Point high) {
  Mesh mesh;
  mesh.add_box({low, high});
  return mesh;
}
Mesh ground() { return block({-900, -1, -900}, {900, 0, 900}); }
Mesh hall() { return block({-6, 0, -8}, {6, 5, 8}); }

Mesh inside_out(Mesh mesh) {
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  return mesh;
}

Mesh without_faces(Mesh mesh, Point toward) {
  std::erase_if(mesh.triangles, [&](const auto& t) {
    const std::vector<Point>& at = mesh.vertices;
    return glm::dot(glm::cross(at[t[1]] - at[t[0]], at[t[2]] - at[t[0]]), toward) > 0;
  });
  mesh.surfaces.resize(mesh.triangles.size());
  return mesh;
}

Mesh turned(Mesh mesh, float yaw) {
  for (Point& vertex : mesh.vertices) vertex = glm::dquat(rotation_about(world_up, yaw)) * vertex;
  return mesh;
}

// The hall, with a doorway 1 m wide in the corner of its +Z wall.
Mesh hall_with_a_door() {
  Mesh mesh = without_faces(hall(), {0, 0, 1});
  mesh.add_quad({-6, 0, 8}, {5, 0, 8}, {5, 5, 8}, {-6, 5, 8});
  mesh.add_quad({5, 2.1, 8}, {6, 2.1, 8}, {6, 5, 8}, {5, 5, 8});
  return mesh;
}

MotionState spawned(const Mesh& level, Point place = {0, 0.5, 0}) {
  MeshScene scene;
  EXPECT_TRUE(scene.add_body(level));
  World world = World::create(scene).value();
  const Result<CharacterId> id = world.spawn({.position = place});
  EXPECT_TRUE(id);
  return id ? world.character(*id)->motion : MotionState{};
}

bool is_outside(Point feet, Point half_size) {
  return std::abs(feet.x) > half_size.x || std::abs(feet.z) > half_size.z || feet.y > half_size.y - 0.01;
}

TEST(Solid, IsLeftAtAnySizeAndTurn) {
  std::minstd_rand random(3);  // NOLINT(bugprone-random-generator-seed): every run tries the same cases
  const auto share = [&] { return static_cast<double>(random() % 1000) / 1000; };
  for (int i = 0; i < 60; ++i) {
    const double size = std::pow(400.0, i / 60.0);
    const Point half(size * (0.5 + share()), 2 + size * share(), size * (0.5 + share()));
    Mesh solid = block({-half.x, i % 3 == 0 ? -0.4 : 0, -half.z}, half);
    if (i % 4 == 1) solid = without_faces(solid, {0, -1, 0});
    const auto yaw = static_cast<float>(i % 2 * 360 * share());
    const glm::dquat turn(rotation_about(world_up, yaw));
    const Point place = half * Point(1.6 * share() - 0.8, i % 5 == 0 ? 0.5 : 0, 1.6 * share() - 0.8);
    const MotionState found = spawned(ground() + turned(solid, yaw), turn * place);
    EXPECT_TRUE(found.grounded && is_outside(glm::conjugate(turn) * found.position, half)) << i;
  }
}

TEST(Solid, IsOneWhenItIsSunkOnItsCorner) {
  Mesh cube = block({-2, -2, -2}, {2, 2, 2});
  const glm::dquat turn(rotation_about(glm::normalize(Vec3(-1, 0, 1)), 54.7F));
  for (Point& vertex : cube.vertices) vertex = turn * vertex + Point(0, 2.9, 0);
  const Point feet = glm::conjugate(turn) * (spawned(ground() + cube).position + Point(0, 0.9 - 2.9, 0));
  EXPECT_GT(std::max({std::abs(feet.x), std::abs(feet.y), std::abs(feet.z)}), 2);
}

TEST(Solid, IsOneWhenAFaceHidesAFarRoof) {
  Mesh sheet;
  sheet.add_quad({-9, 2.4, -9}, {-9, 2.4, 9}, {9, 2.4, 9}, {9, 2.4, -9});
  EXPECT_TRUE(is_outside(spawned(ground() + block({-1, 0, -1}, {1, 12, 1}) + sheet).position, {1, 12, 1}));
}

TEST(Solid, IsStillOneAmongOthers) {
  Mesh grid;
  for (int x = -1; x <= 1; ++x) {
    for (int z = -1; z <= 1; ++z) grid.add_box({{8 * x - 4, 0, 8 * z - 4}, {8 * x + 4, 5, 8 * z + 4}});
  }
  Mesh sheet;
  sheet.add_quad({-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50});
  const std::vector<Mesh> levels{
      ground() + grid,
      sheet + hall(),
      inside_out(sheet) + hall(),
      ground() + hall() + block({5, 0, -1}, {7, 1, 1}),
      ground() + hall() + block({-20, 0, 3}, {20, 3, 3.3}),
      ground() + hall() + block({-3, 0, -3}, {3, 9, 3}),
      ground() + hall() + block({-6, 5, -8}, {6, 7, 8}),
      ground() + hall() + inside_out(block({-40, -2, -40}, {40, 40, 40})),
      ground() + without_faces(hall(), {1, 0, 0}) + block({6, 0, -20}, {6.3, 9, 20}),
      ground() + block({-6, 0.3, -8}, {6, 5, 8}),
  };
  for (const Mesh& level : levels) {
    SCOPED_TRACE(&level - levels.data());
    const MotionState found = spawned(level);
    EXPECT_TRUE(found.grounded && found.position.y > -0.01 && is_outside(found.position, {6, 5, 8}));
  }
}

// One or two faces, each turned any way, that pass within a metre or so of the origin and out of the hall.
Mesh sheets(std::minstd_rand& random) {
  const auto any = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  Mesh mesh;
  for (auto count = 1 + random() % 2; count > 0; --count) {
    const Point normal = glm::normalize(Point{any(), 0.4 * any(), any()});
    const Point across = glm::normalize(glm::cross(normal, Point(0, 1, 0)));
    const Point up = glm::cross(across, normal) * 8.0;
    const Point middle = Point(0, 1, 0) + normal * std::copysign(1.2 + 0.5 * any(), any());
    const Point end = middle - across * (1 + 0.8 * any());
    mesh.add_quad(end - up, middle + across * 14.0 - up, middle + across * 14.0 + up, end + up);
  }
  return mesh;
}

TEST(Solid, IsStillOneWhenOneSidedFacesCutThroughIt) {
  std::minstd_rand random(5);  // NOLINT(bugprone-random-generator-seed): every run tries the same cases
  for (int i = 0; i < 100; ++i)
    EXPECT_TRUE(is_outside(spawned(ground() + hall() + sheets(random)).position, {6, 5, 8})) << i;
}

TEST(Room, IsStillOneWhenOneSidedFacesCutThroughIt) {
  std::minstd_rand random(5);  // NOLINT(bugprone-random-generator-seed): every run tries the same cases
  const std::vector<Mesh> rooms{inside_out(hall()), hall() + block({4, 0, 6}, {5, 1, 7}), hall_with_a_door(),
                                inside_out(hall()) + block({-6.3, -0.3, -8.3}, {6.3, 5.3, 8.3})};
  for (std::size_t i = 0; i < 100; ++i) {
    const Point found = spawned(ground() + rooms[i % rooms.size()] + sheets(random)).position;
    EXPECT_LT(glm::length(found), 0.5) << i;
  }
}

TEST(Room, KeepsWhoeverIsPutInIt) {
  Mesh walls = block({-6, 4, -8}, {6, 4.3, 8});
  for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) walls = walls + turned(block({-6, 0, 5}, {6, 4, 5.3}), yaw);
  const std::vector<Mesh> levels{
      ground() + inside_out(hall()),
      hall(),
      block({-1, 0, -20}, {1, 3, 20}),
      ground() + hall() + block({4, 0, 6}, {5, 1, 7}),
      ground() + turned(hall() + block({5, -0.05, 7}, {6, 1, 8}), 30),
      ground() + hall() + block({-6, 0, 3}, {6, 5, 3.3}),
      ground() + block({-900, -5, -900}, {900, 400, 900}),
      ground() + walls,
      inside_out(ground() + walls),
      ground() + hall() + inside_out(hall()),
      ground() + hall_with_a_door(),
      ground() + without_faces(hall(), {0, 1, 0}),
  };
  for (const Mesh& level : levels) {
    const Point found = spawned(level).position;
    EXPECT_LT(glm::length(found), 0.01) << &level - levels.data();
  }
}

struct Diary final : Logger {
  void log(LogLevel /*level*/, std::string_view message) override { lines.emplace_back(message); }
  std::vector<std::string> lines;
};

class SealedIn : public ::testing::Test {
 protected:
  Point place_after_a_step() {
    world.step();
    return world.character(id)->motion.position;
  }

  MeshScene scene;
  BodyId floor = scene.add_body(ground()).value();
  Diary diary;
  World world = World::create(scene, {.logger = &diary}).value();
  CharacterId id = world.spawn({}).value();
};

TEST_F(SealedIn, ByATeleportItIsMovedOutAndTheGameIsTold) {
  ASSERT_TRUE(scene.add_body(block({20, 0, -8}, {40, 9, 8})));
  ASSERT_TRUE(world.teleport(id, {25, 0, 0}));
  EXPECT_NEAR(place_after_a_step().x, 19.7, 0.01);
  EXPECT_THAT(diary.lines, ElementsAre(HasSubstr("(25.00, 0.00, 0.00): that place is inside the level")));
}

TEST_F(SealedIn, ByABodyThatAppearsItIsMovedOut) {
  world.step();
  ASSERT_TRUE(scene.add_body(hall()));
  EXPECT_TRUE(is_outside(place_after_a_step(), {6, 5, 8}));
  EXPECT_THAT(diary.lines, ElementsAre(HasSubstr("the level closed round it")));
}

TEST_F(SealedIn, NotByADoorThatShuts) {
  ASSERT_TRUE(scene.add_body(hall_with_a_door()));
  ASSERT_TRUE(scene.add_body(block({4.9, 0, 8}, {6.1, 2.2, 8.1}), {.placement = BodyPlacement{}}));
  EXPECT_EQ(place_after_a_step(), Point(0.0));
}

TEST_F(SealedIn, ByALoadIntoAPatchedLevelItIsMovedOut) {
  world.step();
  const Snapshot snapshot = world.snapshot();
  const std::vector<std::byte> all = world.save();
  const std::vector<std::byte> one = world.save_character(id).value();
  for (const Point half : {Point(6, 5, 8), Point(0.1, 3, 4)}) {
    const BodyId patch = scene.add_body(block({-half.x, 0, -half.z}, half)).value();
    world.step();
    ASSERT_TRUE(world.load(all));
    EXPECT_TRUE(is_outside(place_after_a_step(), half));
    ASSERT_TRUE(world.load_character(id, one));
    EXPECT_TRUE(is_outside(place_after_a_step(), half));
    ASSERT_TRUE(world.restore(snapshot));
    EXPECT_TRUE(is_outside(place_after_a_step(), half));
    ASSERT_TRUE(scene.remove_body(patch));
  }
}

}  // namespace
}  // namespace traceur::testing
