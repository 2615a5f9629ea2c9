// What a game does to a character's behaviour between ticks.
#include "core/ranges.hpp"
#include "world/simulation.hpp"

namespace traceur {

Result<> World::set_behavior(CharacterId id, const Behavior& behavior) {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (Result<> checked = validate(behavior); !checked) return checked;
  simulation_->ai.add_weapons_for(behavior, simulation_->combat.of(*character).loadout.weapons);
  simulation_->ai.give_behavior(*character, behavior);
  return {};
}

Result<> World::make_noise(const Noise& noise) {
  if (!is_in_world(noise.place)) return fail("the noise's place must be finite, and within 10,000 km of the origin");
  return check_range("radius", noise.radius, 0, 1000, "m")
      .and_then([&] { return check_range("muffled", noise.muffled, 0, 1, ""); })
      .map([&] { simulation_->ai.hear(noise); });
}

Result<> World::set_key(CharacterId id, std::string_view key, const TreeValue& value) {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  TreeInstance& instance = simulation_->ai.of(*character);
  const TreeRef& tree = instance.behavior.tree;
  const std::optional<std::size_t> index = tree ? tree->find_key(key) : std::nullopt;
  if (!index) return fail("the character has no tree with the key \"" + std::string(key) + "\"");
  if (index == instance.activity && instance.mind.reeling) return {};
  if (!tree->set(instance.tree_state, *index, value)) {
    return fail("the key \"" + std::string(key) + "\" has another type");
  }
  return {};
}

}  // namespace traceur
