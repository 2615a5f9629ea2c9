#include "render/film.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <numeric>
#include <utility>

#include "pictures.hpp"

namespace traceur::render {
namespace {

constexpr int width = 160;
constexpr int height = 200;

// Far from the origin and turned, a runner climbs a wall that is 80 m wide, beside another that hides it.
Stage climb() {
  const Point centre(5000, -4, 5000);
  constexpr float yaw = -50;
  Level level;
  level.mesh = open_ground();
  level.mesh.add_box({{-40, 0, 3}, {40, 2.2, 40}});
  level.mesh.add_box({{-2, 0, -40}, {-1, 9, 40}});
  for (Point& vertex : level.mesh.vertices) vertex = centre + Point(from_frame(direction_of_yaw(yaw), Vec3(vertex)));
  const Vec3 way = direction_of_yaw(yaw);
  Stage stage{.levels = {level}};
  stage.scenario.seconds = 3;
  stage.scenario.characters = {{.name = "runner",
                                .def = {.position = centre, .yaw = yaw},
                                .input = {{.move = Vec2(way.x, way.z), .traverse = true}}}};
  return stage;
}

// The `index`th of a single row.
Image frame_of(const Image& sheet, int index) {
  Image frame{width, height};
  for (int at = 0; at < width * height; ++at)
    frame.pixels.push_back(sheet.at(index * (width + 2) + at % width, at / width));
  return frame;
}

void expect_figure_in(const Image& frame) {
  EXPECT_GE(count_pixels(frame, is_orange), 8);
  for (int y = 0; y < frame.height; ++y)
    EXPECT_FALSE(is_orange(frame.at(0, y)) || is_orange(frame.at(frame.width - 1, y)));
}

TEST(Film, ShowsWeaponsArrowsTeamsAndHealth) {
  Stage stage{.levels = {{open_ground()}}};
  stage.scenario.seconds = 3;
  stage.scenario.characters = {{.name = "archer"}};
  const auto picture = [&] {
    const Result<std::string> png =
        film(stage, {.from = 2.9, .frames = 1, .width = 240, .height = 160, .captions = false});
    EXPECT_TRUE(png) << png.error().message;
    return decode_png(png.value_or(""));
  };
  Image before = picture();
  const auto change = [&] {
    const Image now = picture();
    return count_differences(std::exchange(before, now), now);
  };
  std::vector<ScenarioCharacter>& cast = stage.scenario.characters;
  cast[0].def.weapons = default_weapons();
  EXPECT_GT(change(), 15) << "stowed weapons";
  cast[0].input = {{.equip = "bow"}};
  change();
  cast[0].input.push_back({.at = 0.7, .attack = true, .aim = Point(0, 0, 1.2)});
  EXPECT_GT(change(), 15) << "an arrow in the ground";
  cast.push_back({.name = "other", .def = {.position = {0, 0, -1}}});
  change();
  cast[1].def.team = "enemies";
  EXPECT_GT(change(), 300) << "a tint";
  const auto is_green = [](Colour colour) { return colour == 0x5BD16A; };
  const int whole_bar = count_pixels(before, is_green);
  stage.scenario.events = {{.at = 2.2, .kind = ScenarioEvent::Kind::damage, .amount = 50}};
  EXPECT_GT(whole_bar, 20);
  EXPECT_NEAR(count_pixels(picture(), is_green), whole_bar / 2.0, 5);
}

TEST(Film, EveryFrameOfEveryViewShowsTheCharacter) {
  for (const View view : {View::side, View::front, View::follow, View::top}) {
    const FilmOptions options{.view = view, .to = 2, .frames = 6, .width = width, .height = height};
    const Image sheet = decode_png(film(climb(), options).value());
    ASSERT_EQ(sheet.width, 6 * width + 5 * 2);
    ASSERT_EQ(sheet.height, height);
    for (int i = 0; i < 6; ++i) {
      SCOPED_TRACE(testing::Message() << "view " << static_cast<int>(view) << ", frame " << i);
      expect_figure_in(frame_of(sheet, i));
    }
  }
}

TEST(Film, GifLastsAsLongAsWhatItShowsAndFollowsATeleport) {
  Stage stage = climb();
  stage.scenario.events = {{.at = 0.7, .position = stage.scenario.characters[0].def.position + Point(30, 0, -9)}};
  const FilmOptions options{
      .kind = FilmKind::animation, .from = 0.5, .to = 1, .width = width, .height = height, .fps = 15, .speed = 0.5};
  const Animation animation = decode_gif(film(stage, options).value());
  EXPECT_TRUE(animation.loops);
  EXPECT_EQ(animation.frames.size(), 15U);
  EXPECT_EQ(std::reduce(animation.centiseconds.begin(), animation.centiseconds.end()), 100);
  for (const Image& frame : animation.frames) expect_figure_in(frame);
}

TEST(Film, OptionsChangeWhatIsDrawn) {
  const auto picture = [](FilmOptions options) {
    options.width = 2 * width;
    options.height = height;
    return decode_png(film(climb(), options).value());
  };
  const Image plain = picture({.from = 0.7, .frames = 1});
  EXPECT_GT(count_differences(plain, picture({.from = 0.7, .frames = 1, .debug = true})), 200);
  EXPECT_GT(count_differences(plain, picture({.from = 0.7, .frames = 1, .captions = false})), 500);
  EXPECT_EQ(count_pixels(picture({.from = 0.7, .frames = 1, .cut = false}), is_orange), 0);
  EXPECT_EQ(picture({.kind = FilmKind::moves}).width, 2 * width);
  EXPECT_GT(count_differences(picture({.kind = FilmKind::strip, .to = 1, .frames = 2}),
                              picture({.kind = FilmKind::strip, .to = 1, .frames = 5})),
            500);
}

TEST(Film, RefusesWhatItCannotDrawAndNamesTheOption) {
  const std::vector<std::pair<FilmOptions, std::string>> cases{
      {{.from = 4}, "--from 4 is after the scenario's end, at 3 s"},
      {{.from = 2, .to = 1}, "--from 2 is after --to 1"},
      {{.from = std::numeric_limits<double>::quiet_NaN()}, "--from must be"},
      {{.character = "walker"}, "\"runner\""},
      {{.width = 9000}, "--size"},
      {{.frames = 400, .width = 4000, .height = 4000}, "pixels"},
      {{.kind = FilmKind::animation, .speed = 0.01}, "7500 frames"},
      {{.kind = FilmKind::moves, .to = 0.02}, "no parkour move"},
      {{.progress = [](double) { return false; }}, "stopped"}};
  for (const auto& [options, words] : cases) {
    const Result<std::string> result = film(climb(), options);
    ASSERT_FALSE(result) << words;
    EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
  }
  EXPECT_FALSE(film({}, {}));
}

}  // namespace
}  // namespace traceur::render
