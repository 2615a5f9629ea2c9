// Weapons as TOML files. docs/guides/combat.md describes the format. Any thread may call these functions.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "traceur/combat/weapon.hpp"

namespace traceur {

/// The one weapon of a file, or each of its [[weapon]] tables. What one leaves out comes from the built-in weapon of
/// its kind.
Result<std::vector<WeaponRef>> read_weapons(const std::filesystem::path& file);
/// The same from text. `origin` begins each message.
Result<std::vector<WeaponRef>> parse_weapons(std::string_view text, std::string_view origin = {});
/// With comments for whoever edits it. It reads back with the same bits, but for the parts of a montage that no
/// action uses: its pace, sections, warp windows, holds and tuck.
Result<std::string> weapons_text(std::span<const WeaponRef> weapons);

}  // namespace traceur
