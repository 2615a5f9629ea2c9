// What a game asks of navigation between ticks. Each call checks everything before it changes anything.
#include "core/ranges.hpp"
#include "navigation/drawing.hpp"
#include "world/saving/navigation_record.hpp"
#include "world/simulation.hpp"

namespace traceur {
namespace {

// Metres.
constexpr float widest_goal = 1000;
constexpr float widest_reach = 50;
constexpr float widest_drawing = 200;

Result<> check_place(Point place) {
  if (is_in_world(place)) return {};
  return fail("the place must be finite, and within 10,000 km of the origin");
}

Result<> check(const Goal& goal) {
  return check_place(goal.place).and_then([&] { return check_range("radius", goal.radius, 0, widest_goal, "m"); });
}

Result<> check(const std::optional<Box>& region) {
  if (region && !(is_finite(region->low) && is_finite(region->high))) return fail("the region is not finite");
  return {};
}

}  // namespace

Result<> World::go_to(CharacterId id, const Goal& goal) {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (character->dead) return fail("the character is dead");
  return check(goal).map([&] { set_goal(simulation_->navigation.of(*character), goal); });
}

Result<> World::move_goal(CharacterId id, Point place) {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (simulation_->navigation.of(*character).status == GoalStatus::none) return fail("the character has no goal");
  return check_place(place).map([&] { traceur::move_goal(simulation_->navigation.of(*character), place); });
}

Result<> World::stop(CharacterId id) {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  traceur::stop(simulation_->navigation.of(*character));
  return {};
}

std::optional<Point> World::nearest_place(CharacterId id, Point place, float reach) const {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr || !check_place(place) || !(reach >= 0)) return std::nullopt;
  reach = std::min(reach, widest_reach);
  const std::optional<NavPoint> spot =
      simulation_->navigation.fresh_navmesh(*character).locate(place, {reach, reach, reach});
  return spot ? std::optional(spot->place) : std::nullopt;
}

Result<std::vector<RoutePoint>> World::find_route(CharacterId id, Point from, const Goal& goal) const {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (Result<> checked = check_place(from).and_then([&] { return check(goal); }); !checked)
    return fail(checked.error().message);
  return simulation_->navigation.find_route(*character, from, goal);
}

Result<> World::build_navigation(CharacterId id, std::optional<Box> region) {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (Result<> checked = check(region); !checked) return checked;
  return simulation_->navigation.build(*character, region.value_or(simulation_->movement.world.scene.bounds()),
                                       simulation_->level_has_changed());
}

Result<std::vector<std::byte>> World::save_navigation(CharacterId id, std::optional<Box> region) const {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  const Box box = region.value_or(simulation_->movement.world.scene.bounds());
  return check(region)
      .and_then([&] { return simulation_->navigation.pieces_in(*character, box); })
      .map([&](NavTileSet pieces) {
        Archive archive(Archive::Content::navmesh);
        transfer_pieces(archive, pieces, *simulation_->movement.state.modes, nullptr);
        return archive.seal();
      });
}

Result<> World::load_navigation(CharacterId id, std::span<const std::byte> bytes) {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  Archive archive(Archive::Content::navmesh, bytes);
  NavTileSet pieces;
  transfer_pieces(archive, pieces, *simulation_->movement.state.modes, simulation_->def.allocator);
  return archive.finish().and_then(
      [&] { return simulation_->navigation.adopt(*character, pieces, simulation_->level_has_changed()); });
}

void World::draw_navigation(CharacterId id, Point place, float range, DebugDraw& out) const {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr || !check_place(place) || !(range >= 0)) return;
  NavMeshQuery navmesh = simulation_->navigation.fresh_navmesh(*character);
  draw_mesh(navmesh, place, std::min(range, widest_drawing), out);
}

}  // namespace traceur
