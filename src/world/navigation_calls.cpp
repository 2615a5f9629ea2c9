// What a game asks of navigation between ticks. Each call checks everything before it changes anything.
#include "core/ranges.hpp"
#include "navigation/drawing.hpp"
#include "world/charting.hpp"
#include "world/navigating.hpp"
#include "world/navigation_memory.hpp"

namespace traceur {
namespace {

// Metres.
constexpr float widest_goal = 1000;
constexpr float widest_reach = 50;
constexpr float widest_drawing = 200;
// For the default body, about 3 km square.
constexpr std::size_t most_tiles_at_once = 100000;

Result<> check_place(Point place) {
  if (is_in_world(place)) return {};
  return fail("the place must be finite, and within 10,000 km of the origin");
}

Result<> check(const Goal& goal) {
  return check_place(goal.place).and_then([&] { return check_range("radius", goal.radius, 0, widest_goal, "m"); });
}

NavMeshQuery fresh_navmesh(Simulation& simulation, const Character& character) {
  update_tile_cache(simulation);
  return navmesh_for(simulation, character, 0);
}

}  // namespace

Result<> World::go_to(CharacterId id, const Goal& goal) {
  Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  if (character->state.dead) return fail("the character is dead");
  return check(goal).map([&] { set_goal(character->state.agent, goal); });
}

Result<> World::move_goal(CharacterId id, Point place) {
  Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  if (character->state.agent.status == GoalStatus::none) return fail("the character has no goal");
  return check_place(place).map([&] { traceur::move_goal(character->state.agent, place); });
}

Result<> World::stop(CharacterId id) {
  Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  traceur::stop(character->state.agent);
  return {};
}

std::optional<Point> World::nearest_place(CharacterId id, Point place, float reach) const {
  const Character* character = simulation_->find(id);
  if (character == nullptr || !check_place(place) || !(reach >= 0)) return std::nullopt;
  reach = std::min(reach, widest_reach);
  const std::optional<NavPoint> spot = fresh_navmesh(*simulation_, *character).locate(place, {reach, reach, reach});
  return spot ? std::optional(spot->place) : std::nullopt;
}

Result<std::vector<RoutePoint>> World::find_route(CharacterId id, Point from, const Goal& goal) const {
  const Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  if (Result<> checked = check_place(from).and_then([&] { return check(goal); }); !checked)
    return fail(checked.error().message);
  NavMeshQuery navmesh = fresh_navmesh(*simulation_, *character);
  Search& search = simulation_->navigation->searches.front();
  const GoalStatus outcome = search.find_route(navmesh, query_for(*character, from, goal));
  if (outcome != GoalStatus::moving) return fail(std::string(name_of(outcome)));
  return std::vector(search.route().begin(), search.route().end());
}

Result<> World::build_navigation(CharacterId id, std::optional<Box> region) {
  const Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  if (region && !(is_finite(region->low) && is_finite(region->high))) return fail("the region is not finite");
  update_tile_cache(*simulation_);
  NavTileCache& tile_cache = simulation_->navigation->tile_cache;
  const AgentType agent_type = agent_type_of(*character);
  const auto keys = tile_cache.tiles_in(agent_type, region.value_or(simulation_->scene->bounds()), most_tiles_at_once);
  if (!keys) return fail("that is more than " + std::to_string(most_tiles_at_once) + " tiles; build a smaller region");
  if (simulation_->def.navigation_work > 0) {
    simulation_->navigation->builder.build(agent_type, *keys, simulation_->state.navigation.build_queue, tick());
  } else {
    tile_cache.build(agent_type, *keys, true);
  }
  return {};
}

void World::draw_navigation(CharacterId id, Point place, float range, DebugDraw& out) const {
  const Character* character = simulation_->find(id);
  if (character == nullptr || !check_place(place) || !(range >= 0)) return;
  NavMeshQuery navmesh = fresh_navmesh(*simulation_, *character);
  draw_mesh(navmesh, place, std::min(range, widest_drawing), out);
}

}  // namespace traceur
