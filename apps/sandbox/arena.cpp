// The station where enemies fight. Lengths are in metres, from the middle of its gate.
#include "sandbox/playground.hpp"

namespace traceur::sandbox {
namespace {

constexpr double half = 13;
constexpr double length = 26;
constexpr double terrace = 2.2;
constexpr double tower = 4.2;

void add_fence(Lane& lane) {
  constexpr double height = 1.1;
  constexpr double thickness = 0.4;
  lane.block(length, thickness, 0, height, half + thickness);
  for (const double side : {-1.0, 1.0}) {
    const auto between = [&](double a, double b, double top, double from, double to) {
      lane.box({{std::min(side * a, side * b), 0, from}, {std::max(side * a, side * b), top, to}});
    };
    between(half, half + thickness, height, 0, length);
    between(2.8, half + thickness, height, -thickness, 0);
    between(2, 2.8, 2.6, -0.6, 0.2);
  }
}

void add_obstacles(Lane& lane) {
  // A long wall to vault, a rail to hurdle, crates and cover from arrows.
  lane.box({{-6, 0, 6}, {6, 1, 6.6}});
  lane.box({{-4, 0, 20}, {4, 0.6, 20.2}});
  lane.box({{-1.2, 0, 12.3}, {1.2, 1.1, 14.7}});
  for (const Point foot : {Point(8.5, 0, 4), Point(-9.5, 0, 4), Point(-8, 0, 19)})
    lane.box({foot, foot + Point(1, 2.9, 1)});
  // A wall with a gap to slide through.
  lane.box({{6.5, 1, 9}, {half, 2.9, 9.4}});
  lane.box({{6.5, 0, 9}, {7, 1, 9.4}});
  // Two terraces to climb, with a leap between them.
  lane.box({{7, 0, 13}, {half, terrace, 18}});
  lane.box({{7, 0, 20.5}, {half, terrace, length}});
  // A tower with no way up but its ladder.
  lane.box({{-half, 0, 10}, {-8, tower, 15}});
  lane.path({"ladder", {{-10.5, 0, 10}, {-10.5, tower, 10}}, {0, 1}});
}

std::vector<Enemy> enemies() {
  return {{"guard", "melee", {{-4, 0, 10}, 90}, {{-4, 0, 10}, {4, 0, 10}, {4, 0, 17}, {-4, 0, 17}}, true},
          {"sentry", "melee", {{4, 0, 23}, -90}, {{4, 0, 23}, {-5, 0, 23}, {-6, 0, 16}}},
          {"archer", "ranged", {{8, terrace, 14}, -120}},
          {"sniper", "ranged", {{-10.5, 0, 23}, 150}}};
}

}  // namespace

Station build_arena(Point gate, Level& level, Box& used) {
  Station arena{
      .name = "Arena", .colour = 0x6C8EA6, .start = {gate - Point(0, 0, 4)}, .sign = gate + Point(0, 3.3, -0.4)};
  const auto surface = static_cast<SurfaceTag>(level.materials.size());
  level.materials.push_back({arena.name, arena.colour});
  level.materials.push_back({"sand", 0xBDB08F});
  level.mesh.add_box({gate - Point(half, 0.04, 6), gate + Point(half, 0, length)}, surface + 1);
  Lane lane(level.mesh, gate, surface);
  add_fence(lane);
  add_obstacles(lane);
  arena.paths = lane.paths();
  arena.enemies = enemies();
  for (Enemy& enemy : arena.enemies) {
    enemy.start.position += gate;
    for (Point& point : enemy.patrol) point += gate;
  }
  used = joined(used, {gate - Point(half, 0, 0), gate + Point(half, 0, length)});
  return arena;
}

}  // namespace traceur::sandbox
