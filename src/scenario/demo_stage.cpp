// The demo: a straight course along +Z, run with the stick held forward and traverse held down.
#include "traceur/io/player.hpp"

namespace traceur {
namespace {

enum Surface : SurfaceTag { paving, timber, concrete, brick, steel, roof };

// Metres from the middle of the lane to the side of an obstacle.
constexpr double half_width = 1.6;

// Across the lane: from `start` along it, and from `bottom` to `top` above the ground.
Box across(double start, double depth, double bottom, double top) {
  return {{-half_width, bottom, start}, {half_width, top, start + depth}};
}

// Two uprights, with `opening` metres between them.
void add_posts(Mesh& mesh, const Box& frame, double opening, Surface surface) {
  mesh.add_box({frame.low, {-opening / 2, frame.high.y, frame.high.z}}, surface);
  mesh.add_box({{opening / 2, frame.low.y, frame.low.z}, frame.high}, surface);
}

void add_hurdle(Mesh& mesh, double start) {
  add_posts(mesh, across(start, 0.15, 0, 0.45), 2.9, timber);
  mesh.add_box(across(start, 0.15, 0.45, 0.6), timber);
}

void add_window(Mesh& mesh, double start) {
  constexpr double sill = 0.9;
  constexpr double lintel = 2.2;
  mesh.add_box(across(start, 0.3, 0, sill), brick);
  add_posts(mesh, across(start, 0.3, sill, lintel), 1.5, brick);
  mesh.add_box(across(start, 0.3, lintel, 3.0), brick);
}

// Too high to climb, so the way on is under it.
void add_shutter(Mesh& mesh, double start) {
  add_posts(mesh, across(start, 0.6, 0, 1.0), 2.8, steel);
  mesh.add_box(across(start, 0.6, 1.0, 2.9), steel);
}

Level course() {
  Level level;
  level.materials = {{"paving", 0x9AA0A6}, {"timber", 0xD9A05B}, {"concrete", 0xC9C5BA},
                     {"brick", 0xB5624A},  {"steel", 0x4F7CA3},  {"roof", 0x7F9C6B}};
  Mesh& mesh = level.mesh;
  mesh.add_box({{-8, -0.5, -4}, {12, 0, 62}}, paving);
  add_hurdle(mesh, 5);
  mesh.add_box(across(11, 0.9, 0, 1.0), concrete);  // vault
  add_window(mesh, 17.5);
  add_shutter(mesh, 24);
  mesh.add_box(across(31, 0.3, 0, 1.7), brick);     // wall vault
  mesh.add_box(across(37, 4, 0, 1.1), concrete);    // mantle
  mesh.add_box(across(41, 4, 0, 3.3), roof);        // climb, then drop and roll
  mesh.add_box(across(56, 1.0, 0, 3.6), concrete);  // refused: too high

  // To the left of that, and refused too: a low wall with no room to land behind it.
  mesh.add_box({{4, 0, 53}, {4.3, 1.0, 58}}, brick);
  mesh.add_box({{4.55, 0, 53}, {4.8, 3.6, 58}}, concrete);
  return level;
}

// A case that is low enough to vault, but marked as not climbable.
Level showcase() {
  Level level;
  level.materials = {{"glass", 0x9FD3DC}};
  level.body.climbable = false;
  level.mesh.add_box({{2.2, 0, 50}, {5.2, 1.0, 50.8}});
  return level;
}

}  // namespace

Stage demo_stage() {
  ScenarioCharacter runner;
  runner.name = "runner";
  runner.input = {{.at = 0, .move = Vec2(0, 1), .gait = Gait::run, .traverse = true},
                  {.at = 16.5, .move = Vec2(0.96F, -0.28F)},
                  {.at = 17.7, .move = Vec2(-0.14F, -0.99F)},
                  {.at = 19, .move = Vec2(0, 0), .traverse = false}};
  Stage stage;
  stage.scenario.seconds = 19.5;
  stage.scenario.characters = {runner};
  stage.levels = {course(), showcase()};
  return stage;
}

}  // namespace traceur
