// Proves a link along a winding way, such as a spiral stair, where the mesh is only scraps.
#include <algorithm>

#include "movement/context.hpp"
#include "navigation/links/open_way.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

// Seconds that a winding way is followed for.
constexpr float longest_winding = 60;
// The steps between two choices of the way, and the work of one choice.
constexpr int steps_in_a_turn = 3;
constexpr Work turning_work = 14;
// One that set out for stairs gives up after so many choices on the level.
constexpr int most_level_turns = 11;

// Whether the mesh is only a strip there.
bool is_on_scrap(const LinkTrial::Start& start, const ControllerSettings& body) {
  return start.run_up < 1.5F * body.radius;
}

}  // namespace

Attempt try_winding(NavMeshQuery& navmesh, LinkTrial& trial, MotionState state) {
  const ControllerSettings& body = navmesh.body;
  // Degrees. The edges of a scrap of mesh on a stair face its sides.
  const float turn = static_cast<float>(trial.start.side) * (is_on_scrap(trial.start, body) ? 80.0F : 30.0F);
  const LinkTrial::Manner manner = trial.start.manner;
  const float rise = manner == LinkTrial::Manner::winding_up     ? 1.0F
                     : manner == LinkTrial::Manner::winding_down ? -1.0F
                                                                 : 0.0F;
  Vec3 way = from_frame(on_ground(trial.start.heading), direction_of_yaw(turn));
  Attempt attempt{Attempt::Outcome::arrived,
                  state.position,
                  {.passage = Passage::squeeze,
                   .gait = Gait::walk,
                   .heading = {way.x, way.z},
                   .run_up = turn == 0 ? trial.start.run_up : 0.0F,
                   .winds = true}};
  const auto walks_on = [&](int steps) {
    TrackedLevel level(navmesh.surroundings_at(state.position), &trial.box);
    for (int i = 0; i < steps; ++i)
      step_controller(body, {.move = {way.x, way.z}, .gait = Gait::walk}, trial_step, level, state);
    navmesh.work += static_cast<Work>(steps);
    attempt.way.seconds += static_cast<float>(steps) * trial_step;
    return state.grounded && glm::length(state.velocity) >= 0.1F * body.walk_speed &&
           attempt.way.seconds < longest_winding;
  };
  const auto has_mesh_at = [&](float radii, Reach reach) {
    return has_mesh(navmesh, trial, state.position + Point(way * (radii * body.radius)), reach);
  };
  while (glm::dot(Vec3(state.position - attempt.from), way) < attempt.way.run_up) {
    if (!walks_on(1)) return {};
  }
  Attempt furthest{.way = {attempt.from}};
  Point beside_mesh_since = state.position;
  for (int turns = 0;; ++turns) {
    const bool has_climbed = (state.position.y - attempt.from.y) * rise > body.step_height;
    if (turns == most_level_turns && rise != 0 && !has_climbed) break;
    // Scraps of mesh on the way are passed, unless it finds nothing better.
    if (turns > 2 && has_mesh_at(0, landing_reach(body))) {
      attempt.way.place = state.position;
      if (turns > 6) furthest = attempt;
      const Reach ahead{body.radius / 2, body.height / 2, body.height / 2};
      if (has_mesh_at(4, ahead) && has_mesh_at(2, ahead)) break;
    }
    // Along the edge of the mesh there is no need of a link.
    if (std::abs(state.position.y - beside_mesh_since.y) > body.step_height ||
        !has_mesh_at(0, {2 * body.radius, body.step_height, body.step_height}))
      beside_mesh_since = state.position;
    if (map_distance(state.position, beside_mesh_since) > 3 * body.radius) break;
    {
      TrackedLevel level(navmesh.surroundings_at(state.position), &trial.box);
      navmesh.work += rise == 0 ? turning_work : 2 * turning_work;
      if (const Vec3 open = winding_way(level, body, state, way, rise); open != Vec3(0.0F)) way = open;
    }
    // A way that has led nowhere in so long goes round in a ring.
    if (!walks_on(steps_in_a_turn) || (turns > 30 && glm::distance(state.position, attempt.from) < body.height / 2))
      break;
  }
  return glm::distance(furthest.way.place, attempt.from) > trial.start.run_up + body.height ? furthest : Attempt{};
}

bool faces_stairs(NavMeshQuery& navmesh, const LinkTrial::Start& start, float rise) {
  const ControllerSettings& body = navmesh.body;
  Surroundings level = navmesh.surroundings_at(start.place);
  const Vec3 heading = on_ground(start.heading);
  const Vec3 edge = level.to_local(start.place) + heading * start.run_up;
  const float range = 2 * body.step_height;
  const auto floor_at = [&](Vec3 from) { return level.ray(from + world_up * range, -world_up * (2 * range)); };
  const std::optional<Hit> own = floor_at(edge);
  // In body radii from the edge. The last two are along it.
  constexpr std::array<Vec3, 8> places{{{0, 0, 1.2F},
                                        {0, 0, 2.3F},
                                        {-1, 0, 1.5F},
                                        {1, 0, 1.5F},
                                        {-1.7F, 0, 3},
                                        {1.7F, 0, 3},
                                        {-1.3F, 0, 0},
                                        {1.3F, 0, 0}}};
  return own && std::ranges::any_of(std::span(places).first(is_on_scrap(start, body) ? 8 : 6), [&](Vec3 place) {
           const std::optional<Hit> floor = floor_at(own->point + from_frame(heading, place) * body.radius);
           return floor && floor->normal.y > 0.98F && (floor->point.y - own->point.y) * rise > body.step_height / 3;
         });
}

}  // namespace traceur
