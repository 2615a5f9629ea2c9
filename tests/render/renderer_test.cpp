#include <gtest/gtest.h>

#include <algorithm>

#include "pictures.hpp"
#include "render/camera_track.hpp"
#include "render/gif.hpp"
#include "render/offscreen_renderer.hpp"
#include "render/section.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::render {
namespace {

constexpr int size = 160;

WorldCapsule standing_at(Point feet) { return {feet + Point(0, 0.3, 0), feet + Point(0, 1.5, 0), 0.3F}; }

PosedModel mannequin_at(Point feet) {
  PosedModel figure{feet};
  for (const Vec3 rest : mannequin_skeleton().rest) figure.joints.push_back({rest});
  return figure;
}

class Drawing : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(studio_) << studio_.error().message; }
  Renderer& renderer() { return studio_->renderer(); }
  Image photograph(const Frame& frame) {
    return decode_png(encode_png(studio_->photograph(frame, size, size).value()).value());
  }

 private:
  Result<OffscreenRenderer> studio_ = OffscreenRenderer::open();
};

TEST_F(Drawing, ShadowFallsAwayFromTheSun) {
  renderer().set_level(open_ground());
  Frame frame{.camera = {.eye = {0, 20, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}}, .sun = {-1, 1, 0}};
  const Image empty = photograph(frame);
  frame.figures = {capsule_figure(standing_at({0, 0, 0}), 0)};
  const Image image = photograph(frame);
  constexpr int metre = 19;
  EXPECT_LT(brightness(image.at(size / 2 + metre, size / 2)), 0.8 * brightness(empty.at(size / 2 + metre, size / 2)));
  EXPECT_EQ(image.at(size / 2 - metre, size / 2), empty.at(size / 2 - metre, size / 2));
  EXPECT_TRUE(is_orange(image.at(size / 2, size / 2)));
}

TEST_F(Drawing, DistantShadowsGoWithTheLevelThatCastThem) {
  const Frame frame{.camera = {.eye = {0, 2, 6}, .target = {0, 1.5, 0}}, .sun = world_up};
  Mesh roofed = open_ground();
  roofed.add_box({{-20, 30, -25}, {20, 31, -10}});
  renderer().set_level(open_ground());
  const Image open = photograph(frame);
  renderer().set_level(roofed);
  EXPECT_GT(count_differences(open, photograph(frame)), 1000);
  Frame cut = frame;
  cut.cutaway = Cutaway{.base = {0, 9, 0}};
  EXPECT_EQ(count_differences(open, photograph(cut)), 0);
}

TEST_F(Drawing, NeitherWindingNorDistanceFromTheOriginChangesThePicture) {
  const auto picture = [&](Point centre, bool reversed) {
    Mesh level = open_ground(centre);
    level.add_box({centre + Point(0.5, 0, -1), centre + Point(2, 1, 0.3)}, 1);
    for (auto& triangle : level.triangles) std::swap(triangle[0], triangle[reversed ? 1 : 0]);
    renderer().set_level(level);
    // The sun is along an axis, so that the shadow maps' texels lie alike at both places.
    return photograph({.camera = {centre + Point(-1, 2, 6), centre + Point(0, 0.9, 0)},
                       .sun = world_up,
                       .figures = {mannequin_at(centre)}});
  };
  const Image near = picture(Point(0.0), false);
  EXPECT_GT(count_pixels(near, is_orange), 20);
  EXPECT_LT(count_differences(near, picture(Point(0.0), true)), 5);
  EXPECT_LT(count_differences(near, picture({5'000'000, 640, -5'000'000}, false)), 5);
}

TEST_F(Drawing, GridStaysWithTheWorldOnFloorsAndWalls) {
  Mesh level = open_ground();
  level.add_box({{-50, 0, -9}, {50, 20, -8}});
  renderer().set_level(level);
  for (const Point target : {Point(0, 0, 3), Point(0, 6, -8)}) {
    const auto shifted_by = [&](double x) {
      return photograph({.camera = {target + Point(x, 3, 4), target + Point(x, 0, 0)}});
    };
    EXPECT_GT(count_differences(shifted_by(0), shifted_by(0.1)), 200);
    EXPECT_LT(count_differences(shifted_by(0), shifted_by(2)), 5);
  }
}

TEST_F(Drawing, ShowsHiddenLinesAndKeepsLongLabelsInThePicture) {
  Mesh level = open_ground();
  level.add_box({{-9, 0, 1}, {9, 9, 2}});
  renderer().set_level(level);
  Frame frame;
  const Image plain = photograph(frame);
  frame.debug.line({-1, 1, 0}, {1, 1, 0}, 0xFF0000);
  frame.debug.line({0, 1, 0}, {0, 1, 90}, 0xFF0000);
  EXPECT_GT(count_differences(plain, photograph(frame)), size / 2);

  frame.debug.clear();
  frame.debug.label({1.2, 1, 0}, "no vault: the landing has 0.41 m of room, café \xFF", 0xFFFFFF);
  const Image labelled = photograph(frame);
  EXPECT_GT(count_pixels(labelled, [](Colour colour) { return brightness(colour) > 220; }), 100);
  for (int y = 0; y < size; ++y) ASSERT_EQ(labelled.at(size - 1, y), plain.at(size - 1, y));
}

TEST_F(Drawing, RefusesABrokenModelAndDrawsASoundOne) {
  SkinnedMesh mesh = mannequin_mesh();
  const Skeleton skeleton = mannequin_skeleton();
  EXPECT_FALSE(renderer().add_model(mesh, std::span(skeleton.rest).first(5)));
  for (SkinnedMesh::Vertex& vertex : mesh.vertices) vertex.colour = 0xF2661C;
  Frame frame{.figures = {mannequin_at({0, 0, 0})}};
  frame.figures[0].model = renderer().add_model(mesh, skeleton.rest).value();
  const int whole = count_pixels(photograph(frame), is_orange);
  frame.figures[0].scale = 0.5F;
  for (Transform& joint : frame.figures[0].joints) joint.position *= 0.5F;
  EXPECT_NEAR(count_pixels(photograph(frame), is_orange), whole / 4.0, whole / 20.0);
  mesh.indices.back() = 1'000'000;
  EXPECT_FALSE(renderer().add_model(mesh, skeleton.rest));
}

// One second's run that ends at `end`.
std::vector<Mark> run_to(Point end, float yaw) {
  std::vector<Mark> track;
  for (int tick = 1; tick <= 60; ++tick) {
    const Point feet = end - Point(direction_of_yaw(yaw)) * (60.0 - tick) / 15.0;
    track.push_back({.time = tick / 60.0, .feet = feet, .yaw = yaw, .capsule = standing_at(feet)});
  }
  return track;
}

TEST_F(Drawing, EveryViewSeesTheWholeCharacterAtTheEndOfATunnel) {
  const Point end(5000, -3, 5000);
  constexpr float yaw = 125;
  Mesh tunnel;
  tunnel.add_box({{-40, 0, 0.32}, {40, 9, 3}});
  tunnel.add_box({{-3, 0, -20}, {-0.33, 9, 1}});
  tunnel.add_box({{0.33, 0, -20}, {3, 9, 1}});
  tunnel.add_box({{-40, 1.9, -20}, {40, 2.5, 1}});
  for (Point& vertex : tunnel.vertices) vertex = end + Point(from_frame(direction_of_yaw(yaw), Vec3(vertex)));
  for (const View view : {View::side, View::front, View::follow, View::top}) {
    for (const bool animated : {false, true}) {
      SCOPED_TRACE(testing::Message() << "view " << static_cast<int>(view) << ", animated " << animated);
      renderer().set_level(tunnel);
      Frame frame =
          CameraTrack(run_to(end, yaw), renderer().level(), {.view = view, .to = 1, .animated = animated}).frame_at(1);
      frame.figures = {capsule_figure(standing_at(end), yaw)};
      const int seen = count_pixels(photograph(frame), is_orange);
      frame.cutaway.reset();
      EXPECT_EQ(count_pixels(photograph(frame), is_orange), 0);
      renderer().set_level({});
      const int whole = count_pixels(photograph(frame), is_orange);
      EXPECT_GT(whole, view == View::top ? 300 : 1500);
      EXPECT_GT(seen, 0.9 * whole);
    }
  }
}

TEST(CameraTrack, CutsAWallThatHidesOnlyHalfOfTheCharacter) {
  Mesh mesh;
  mesh.add_box({{-3, 0, 0.1}, {-0.4, 3, 3}});
  const LevelGeometry level(mesh);
  const std::vector<Mark> still{{.capsule = standing_at({0, 0, 0})}};
  EXPECT_GT(CameraTrack(still, level, {}).frame_at(0).cutaway.value().wall.x, -0.4);
  EXPECT_FALSE(CameraTrack(still, level, {.view = View::follow}).frame_at(0).cutaway);
}

TEST(CameraTrack, LooksAcrossTheWayOfTravelAndDoesNotShakeOnStairs) {
  const LevelGeometry nothing;
  for (const float yaw : {0.0F, 77.0F, -179.0F}) {
    std::vector<Mark> track = run_to({0, 0, 0}, yaw);
    for (std::size_t i = 0; i < track.size(); ++i) {
      const std::size_t stair = i / 5;
      track[i].feet.y = 0.18 * static_cast<double>(stair);
      track[i].capsule = standing_at(track[i].feet);
    }
    const CameraTrack camera_track(track, nothing, {.to = 1, .animated = true});
    const Camera camera = camera_track.frame_at(0.5).camera;
    const Vec3 right = glm::normalize(glm::cross(Vec3(camera.target - camera.eye), world_up));
    EXPECT_GT(glm::dot(right, direction_of_yaw(yaw)), 0.9999F);
    const auto height = [&](int tick) { return camera_track.frame_at(tick / 60.0).camera.eye.y; };
    for (int tick = 22; tick < 38; ++tick) EXPECT_NEAR(height(tick + 1) - height(tick), 0.18 / 5, 0.01);
  }
}

// As seen along each axis.
Point area_of(const Section& section) {
  Point area(0.0);
  for (std::size_t i = 0; i < section.faces.size(); i += 3) {
    area +=
        0.5 * glm::abs(glm::cross(section.faces[i + 1] - section.faces[i], section.faces[i + 2] - section.faces[i]));
  }
  return area;
}

double cut_area(const Mesh& mesh) {
  return area_of(section_of(LevelGeometry(mesh), {{0, 0.01, 0}, {0, 1, 0}, {1, 0, 0}})).x;
}

TEST(Section, FillsSolidsButNeitherRoomsNorSheets) {
  Mesh mesh = open_ground();
  mesh.add_box({{-9, -1, -9}, {9, 5, 9}});
  mesh.add_quad({-5, 3, -1}, {5, 3, -1}, {5, 3, 1}, {-5, 3, 1});
  EXPECT_NEAR(cut_area(mesh), 0, 1e-9);
  mesh.add_box({{-5, 1, 2}, {5, 2, 4}});
  EXPECT_NEAR(cut_area(mesh), 2, 1e-9);
  // A box with no bottom, whose faces are wound at odds.
  mesh.add_quad({-5, 0, 5}, {5, 0, 5}, {5, 1.01, 5}, {-5, 1.01, 5});
  mesh.add_quad({-5, 0, 8}, {5, 0, 8}, {5, 1.01, 8}, {-5, 1.01, 8});
  mesh.add_quad({-5, 1.01, 8}, {5, 1.01, 8}, {5, 1.01, 5}, {-5, 1.01, 5});
  EXPECT_NEAR(cut_area(mesh), 5, 1e-9);
}

TEST(Section, FillsTheEarthUnderAHillside) {
  Mesh hill;
  hill.add_quad({-4, -1, -3}, {4, 1, -3}, {4, 1, 3}, {-4, -1, 3});
  const Section section = section_of(LevelGeometry(hill), {{-2, 0, 0}, {2, 1.5, 0}, {1, 0, 0}});
  EXPECT_NEAR(area_of(section).x, 0.5 * 6, 1e-9);
  EXPECT_NEAR(area_of(section).y, 2 * 6, 1e-9);
}

TEST_F(Drawing, GifKeepsItsColoursAndStoresOnlyWhatChanged) {
  renderer().set_level(open_ground());
  std::vector<Image> pictures;
  for (const double x : {-0.5, 0.0, 0.0, 0.5}) pictures.push_back(photograph({.figures = {mannequin_at({x, 0, 0})}}));
  const auto encode = [&](int count) {
    GifEncoder gif(pictures);
    for (int i = 0; i < count; ++i) EXPECT_TRUE(gif.add(pictures[i], 3 + i));
    return gif.finish().value();
  };
  EXPECT_LT(encode(3).size() - encode(2).size(), 40U);
  const Animation animation = decode_gif(encode(4));
  EXPECT_TRUE(animation.loops);
  ASSERT_EQ(animation.centiseconds, (std::vector{3, 4, 5, 6}));
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    EXPECT_LT(count_differences(animation.frames[i], pictures[i]), 20);
    for (std::size_t at = 0; i > 0 && at < pictures[i].pixels.size(); ++at) {
      if (pictures[i].pixels[at] != pictures[i - 1].pixels[at]) continue;
      ASSERT_EQ(animation.frames[i].pixels[at], animation.frames[i - 1].pixels[at]);
    }
  }
}

}  // namespace
}  // namespace traceur::render
