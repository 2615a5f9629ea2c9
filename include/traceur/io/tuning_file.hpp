// Move tables and tuning as TOML files. docs/reference/scenarios.md describes both. Any thread may call these
// functions.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "traceur/world/character.hpp"

namespace traceur {

/// What the file leaves out comes from default_move_table(), whose montages its rows name.
Result<MoveTable> read_move_table(const std::filesystem::path& file);
/// The same from text. `origin` begins each message.
Result<MoveTable> parse_move_table(std::string_view text, std::string_view origin = {});
/// With comments for whoever edits it. It reads back with the same bits. Fails if a row names a montage that is not
/// built in.
Result<std::string> move_table_text(const MoveTable& table);

/// A file that holds a scenario's tuning tables alone. What it leaves out keeps its default.
Result<Tuning> read_tuning(const std::filesystem::path& file);
/// The same from text, which may name no file. What it leaves out is as in `inherited`.
Result<Tuning> parse_tuning(std::string_view text, std::string_view origin = {}, const Tuning& inherited = {});
/// Every setting, with its unit and limits. It reads back with the same bits.
Result<std::string> tuning_text(const Tuning& tuning);
/// Every setting with its default, its limits and what it does, as Markdown.
std::string settings_reference();

}  // namespace traceur
