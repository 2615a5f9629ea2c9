// Where the benchmark's characters run.
#include <algorithm>

#include "bench.hpp"
#include "traceur/core/random.hpp"

namespace traceur::bench {
namespace {

// Metres from the middle of the generated yard to its walls.
constexpr int yard_reach = 40;

// Flat at negative x, and rolling at positive x.
Point ground_at(int x, int z) {
  const auto east = static_cast<float>(x);
  const float swell = sin_degrees(23 * east) * sin_degrees(17 * static_cast<float>(z));
  return {x, 0.6F * ease(east / 10) * swell, z};
}

void add_stairs(Mesh& mesh, Point foot) {
  constexpr int steps = 8;
  for (int step = 0; step < steps; ++step) {
    mesh.add_box({foot + Point(0, -1, 0.3 * step), foot + Point(2, 0.18 * (step + 1), 0.3 * steps + 1.5)});
  }
}

// The running total of the area of each triangle that is flat enough to stand on.
std::vector<double> floor_areas(const Mesh& mesh, double facing) {
  const double least_rise = cos_degrees(ControllerSettings{}.max_slope);
  std::vector<double> totals;
  double total = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Point normal = glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
    if (facing * normal.y >= least_rise * glm::length(normal)) total += glm::length(normal) / 2;
    totals.push_back(total);
  }
  return totals;
}

Point random_floor_point(const Mesh& mesh, const std::vector<double>& areas, Random& random) {
  const auto chosen = std::ranges::upper_bound(areas, areas.back() * random.between(0, 1));
  const auto& [a, b, c] = mesh.triangles[chosen - areas.begin()];
  const double outward = std::sqrt(random.between(0, 1));
  const double along = random.between(0, 1);
  return glm::mix(mesh.vertices[a], glm::mix(mesh.vertices[b], mesh.vertices[c], along), outward);
}

}  // namespace

void add_fence(Mesh& mesh, const Box& round) {
  const auto [low, high] = round;
  for (const double x : {low.x, high.x}) {
    mesh.add_quad({x, low.y, low.z}, {x, high.y, low.z}, {x, high.y, high.z}, {x, low.y, high.z});
  }
  for (const double z : {low.z, high.z}) {
    mesh.add_quad({low.x, low.y, z}, {low.x, high.y, z}, {high.x, high.y, z}, {high.x, low.y, z});
  }
}

Level generated_level() {
  Level level;
  Mesh& mesh = level.mesh;
  for (int x = -yard_reach; x < yard_reach; x += 2) {
    for (int z = -yard_reach; z < yard_reach; z += 2) {
      mesh.add_quad(ground_at(x, z), ground_at(x, z + 2), ground_at(x + 2, z + 2), ground_at(x + 2, z));
    }
  }
  add_fence(mesh, {{-yard_reach, -1, -yard_reach}, {yard_reach, 6, yard_reach}});
  Random random;
  for (int x = 4 - yard_reach; x < yard_reach - 4; x += 6) {
    for (int z = 4 - yard_reach; z < yard_reach - 4; z += 6) {
      const Point foot = ground_at(x, z);
      const Point size{random.between(0.2F, 3), random.between(0.4F, 2.8F), random.between(0.2F, 3)};
      if (random.chance(0.15F)) {
        add_stairs(mesh, foot);
      } else {
        mesh.add_box({foot - Point(0, 1, 0), foot + size});
      }
    }
  }
  return level;
}

Level generated_scan() {
  constexpr std::uint32_t side = 800;
  constexpr double cell = 0.01;
  Level level;
  Mesh& mesh = level.mesh;
  Random random;
  for (std::uint32_t z = 0; z <= side; ++z) {
    for (std::uint32_t x = 0; x <= side; ++x) {
      const float swell = sin_degrees(1.7F * static_cast<float>(x)) * sin_degrees(1.3F * static_cast<float>(z));
      mesh.vertices.emplace_back(x * cell, 0.08F * swell + random.between(-0.001F, 0.001F), z * cell);
      if (x == side || z == side) continue;
      const std::uint32_t corner = z * (side + 1) + x;
      mesh.triangles.push_back({corner, corner + side + 1, corner + 1});
      mesh.triangles.push_back({corner + 1, corner + side + 1, corner + side + 2});
    }
  }
  add_fence(mesh, {{0, -1, 0}, {side * cell, 6, side * cell}});
  return level;
}

Result<std::vector<Point>> find_starts(const Mesh& mesh, const Scene& scene, std::size_t count, std::uint64_t seed) {
  // Metres. A character that had to be moved further was not on an open floor.
  constexpr double max_nudge = 0.2;
  constexpr int max_misses_in_a_row = 2000;
  Result<World> world = World::create(scene);
  if (!world) return tl::unexpected(world.error());
  Random random(seed);
  std::vector<Point> starts;
  // A face that is wound downward is the underside of something, unless the whole level is inside out.
  for (const double facing : {1.0, -1.0}) {
    const std::vector<double> areas = floor_areas(mesh, facing);
    for (int misses = 0; areas.back() > 0 && misses < max_misses_in_a_row; ++misses) {
      const Point wanted = random_floor_point(mesh, areas, random);
      const Result<CharacterId> id = world->spawn({.position = wanted});
      if (!id) continue;
      const MotionState placed = world->character(*id)->motion;
      (void)world->remove(*id);
      if (!placed.grounded || placed.crouched || glm::distance(placed.position, wanted) > max_nudge) continue;
      starts.push_back(placed.position);
      if (starts.size() == count) return starts;
      misses = 0;
    }
  }
  return fail("it has no floor with room for a character to stand; --scale and --up correct its units and axes");
}

}  // namespace traceur::bench
