#include "sandbox/start.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "traceur/core/random.hpp"

namespace traceur::sandbox {
namespace {

constexpr std::size_t floors_tried = 12;
constexpr int samples_on_a_floor = 48;
constexpr int directions = 16;
/// Body heights of open floor that are enough for a run-up and for the camera.
constexpr float ample_room = 2.5F;
/// What a floor's area counts for when it is wound downward, and so likely to be a ceiling or an underside.
constexpr double underside_weight = 0.4;
/// A floor this much smaller still wins if it is lower, since a building's roof is as large as the ground inside it.
constexpr double near_enough_share = 0.7;

/// Walkable triangles that are joined at their corners.
struct Floor {
  std::vector<std::array<Point, 3>> triangles;
  /// The running total.
  std::vector<double> areas;
  double weight = 1;
  Point moment{0.0};

  double worth() const { return weight * areas.back(); }
  Point middle() const { return moment / areas.back(); }
};

std::size_t root_of(std::vector<std::size_t>& parents, std::size_t item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

// Adds those that are wound toward `facing`, which is 1 for up or -1 for down.
void add_floors(const Mesh& mesh, double facing, float max_slope, std::vector<Floor>& floors) {
  const double least_rise = cos_degrees(max_slope);
  std::vector<std::array<Point, 3>> walkable;
  std::vector<std::size_t> parents;
  std::map<std::array<double, 3>, std::size_t> first_at;
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::array corners{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
    const Point normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (!(facing * normal.y > least_rise * glm::length(normal))) continue;
    const std::size_t index = walkable.size();
    walkable.push_back(corners);
    parents.push_back(index);
    for (const Point corner : corners) {
      const Point millimetres = glm::round(corner * 1000.0);
      const std::size_t other =
          first_at.try_emplace({millimetres.x, millimetres.y, millimetres.z}, index).first->second;
      parents[root_of(parents, index)] = root_of(parents, other);
    }
  }
  std::map<std::size_t, Floor> by_root;
  for (std::size_t i = 0; i < walkable.size(); ++i) {
    const auto& [a, b, c] = walkable[i];
    const double area = glm::length(glm::cross(b - a, c - a)) / 2;
    Floor& floor = by_root[root_of(parents, i)];
    floor.triangles.push_back(walkable[i]);
    floor.areas.push_back(area + (floor.areas.empty() ? 0 : floor.areas.back()));
    floor.moment += (a + b + c) * (area / 3);
    floor.weight = facing > 0 ? 1 : underside_weight;
  }
  for (auto& [root, floor] : by_root) floors.push_back(std::move(floor));
}

Point random_point(const Floor& floor, Random& random) {
  const auto chosen = std::ranges::lower_bound(floor.areas, floor.areas.back() * random.between(0, 1));
  const auto& [a, b, c] = floor.triangles[chosen - floor.areas.begin()];
  const double outward = std::sqrt(random.between(0, 1));
  return glm::mix(a, glm::mix(b, c, static_cast<double>(random.between(0, 1))), outward);
}

bool stands(Surroundings& level, const ControllerSettings& body, Point feet) {
  const Result<MotionState> placed = place_character(body, feet, 0, body.step_height, level);
  return placed && placed->grounded && !placed->crouched &&
         glm::distance(placed->position, feet) <= body.radius + body.step_height;
}

struct Outlook {
  /// From 0 to 1: how far the nearest wall or drop is.
  float room = 1;
  float yaw = 0;
  /// It has the back of a face overhead, and so is probably inside something solid.
  bool buried = false;
};

Outlook look_round(Surroundings& level, const ControllerSettings& body, Point feet) {
  const float enough = ample_room * body.height;
  const float sight = 4 * enough;
  const Vec3 waist = level.to_local(feet) + world_up * (0.35F * body.height);
  Outlook outlook;
  float best = -1;
  for (int i = 0; i < directions; ++i) {
    const float yaw = wrap_degrees(360.0F * static_cast<float>(i) / directions);
    const Vec3 way = direction_of_yaw(yaw);
    const std::optional<Hit> wall = level.ray(waist, way * sight);
    const float open = wall ? wall->fraction * sight : sight;
    const bool drops = open > enough / 2 && !level.ray(waist + way * (enough / 2), -world_up * body.height);
    outlook.room = std::min(outlook.room, (drops ? enough / 4 : open) / enough);
    // Best is a face that is low enough to get over, square on, and a run-up away. Next is the longest view.
    const bool low = wall && !level.ray(waist + world_up * (1.15F * body.height), way * (open + body.radius));
    const float inviting = low ? 1 + std::min(open / enough, enough / open) * -glm::dot(wall->normal, way) : 0;
    const float appeal = drops ? 0 : std::max(inviting, open / sight);
    if (appeal > best) std::tie(best, outlook.yaw) = std::pair(appeal, yaw);
  }
  const std::optional<Hit> overhead = level.ray(waist, world_up * sight);
  outlook.buried = overhead && overhead->from_behind;
  return outlook;
}

struct Candidate {
  Spot spot;
  /// Square metres of its floor on which a character can stand.
  double area = 0;
};

Candidate survey(const Scene& scene, const ControllerSettings& body, const Floor& floor) {
  constexpr double buried_weight = 0.05;
  TriangleCache cache(TriangleCache::overflow_capacity);
  Random random;
  Candidate candidate;
  double best = -std::numeric_limits<double>::infinity();
  for (int sample = 0; sample < samples_on_a_floor; ++sample) {
    const Point feet = random_point(floor, random);
    Surroundings level(scene, {}, feet, cache, cache);
    if (!stands(level, body, feet)) continue;
    const Outlook outlook = look_round(level, body, feet);
    candidate.area += (outlook.buried ? buried_weight : 1) * floor.worth() / samples_on_a_floor;
    const double off_centre = glm::distance(feet, floor.middle()) / std::sqrt(floor.areas.back());
    const double score = outlook.room - 0.5 * off_centre - (outlook.buried ? 10 : 0);
    if (score > best) std::tie(best, candidate.spot) = std::pair(score, Spot{feet, outlook.yaw});
  }
  return candidate;
}

}  // namespace

bool can_stand(const Scene& scene, const ControllerSettings& body, Point feet) {
  TriangleCache cache;
  Surroundings level(scene, {}, feet, cache, cache);
  return stands(level, body, feet);
}

Result<Spot> find_start(const Level& level, const ControllerSettings& body) {
  MeshScene scene;
  if (const Result<BodyId> added = scene.add_body(level.mesh); !added) return tl::unexpected(added.error());
  std::vector<Floor> floors;
  for (const double facing : {1.0, -1.0}) add_floors(level.mesh, facing, body.max_slope, floors);
  std::ranges::stable_sort(floors, std::greater(), &Floor::worth);

  std::vector<Candidate> candidates;
  double largest = 0;
  for (const Floor& floor : std::span(floors).first(std::min(floors.size(), floors_tried))) {
    if (floor.worth() < near_enough_share * largest) break;
    largest = std::max(largest, candidates.emplace_back(survey(scene, body, floor)).area);
  }
  if (largest == 0)
    return fail("it has no floor with room for a character to stand; --scale and --up correct its units and axes");
  std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.area < near_enough_share * largest; });
  return std::ranges::min(candidates, {}, [](const Candidate& candidate) { return candidate.spot.position.y; }).spot;
}

}  // namespace traceur::sandbox
