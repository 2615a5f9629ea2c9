#include "world/simulation.hpp"

namespace traceur {

std::vector<std::byte> World::save() const { return {}; }
Result<> World::load(std::span<const std::byte>, LevelState) { return fail("not built yet"); }
Result<std::vector<std::byte>> World::save_character(CharacterId) const { return fail("not built yet"); }
Result<> World::load_character(CharacterId, std::span<const std::byte>, LevelState) { return fail("not built yet"); }
Result<> World::declare(const CharacterDef&) { return fail("not built yet"); }
Result<> World::declare(MontageRef) { return fail("not built yet"); }

}  // namespace traceur
