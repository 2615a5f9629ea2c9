#include <fmt/format.h>

#include <algorithm>

#include "formats/toml_text.hpp"
#include "formats/tuning_tables.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur {
namespace io {
namespace {

constexpr std::string_view row_guide = R"(
# Rows are tried in order: the first whose ranges hold, and whose path is clear, is taken. Several may serve one kind.
# A range is [low, high], ends included. "inf" is no limit, and so is a range that is left out.
#   kind         the move that it makes
#   distance     m from the feet to the face, along the heading
#   height       m: of the near edge above the floor; for a slide, of the gap; for a roll, of the fall
#   depth        m: of the top; for a slide, of the roof over the gap
#   speed        m/s of the character
#   room         m of free height over the top, at least
#   width        m of top from side to side, at least
#   montage      the motion that it plays
#   section      where the montage starts; its beginning, if left out
#   rate         how fast the montage plays
#   hold_camera  asks the camera to stay where it is during the move
# The montages, and their sections:
)";

void throw_if_failed(const Result<>& check) {
  if (!check) throw BadInput(check.error().message);
}

std::string guide_text(const MoveTable& built_in) {
  std::string text(row_guide);
  for (const MontageRef& montage : built_in.montages) {
    text.append("#   ").append(montage->name.view());
    for (const Marker& section : montage->sections) {
      text.append(&section == montage->sections.data() ? ": " : ", ").append(section.name.view());
    }
    text += '\n';
  }
  return text;
}

std::string row_text(const MoveRow& row) {
  std::string text = fmt::format("kind = {}\n", quoted_string(name_of(row.kind)));
  for (const RowRange& range : row_ranges) {
    const Range ends = row.*range.member;
    text += fmt::format("{} = {}\n", range.key, toml_text(Vec2(ends.low, ends.high)));
  }
  text += fmt::format("room = {}\nwidth = {}\nmontage = {}\n", toml_text(row.room), toml_text(row.width),
                      quoted_string(row.montage.view()));
  if (!row.section.empty()) text += fmt::format("section = {}\n", quoted_string(row.section.view()));
  return text + fmt::format("rate = {}\nhold_camera = {}\n", toml_text(row.rate), row.hold_camera);
}

std::string moves_text(const MoveTable& table, std::string_view prefix, Detail detail) {
  throw_if_failed(validate(table));
  const MoveTable built_in = default_move_table();
  std::string text = settings_text(table, {.numbers = move_table_settings()}, detail);
  if (table.rows.empty()) text += "row = []\n";
  if (detail == Detail::explained) text += guide_text(built_in);
  for (const MoveRow& row : table.rows) {
    if (!find_montage(built_in, row.montage)) {
      throw BadInput(
          fmt::format("the montage {} is not built in, so no file can name it", excerpt(row.montage.view())));
    }
    text += fmt::format("\n[[{}row]]\n{}", prefix, row_text(row));
  }
  return text;
}

}  // namespace

std::string setting_text(const StateNames& states) {
  std::string text;
  for (const Name& state : states) text.append(text.empty() ? "" : ", ").append(quoted_string(state.view()));
  return "[" + text + "]";
}

std::string tuning_tables_text(const Tuning& tuning, std::string_view prefix, Detail detail, const Tuning& inherited) {
  throw_if_failed(validate_settings(tuning));
  std::map<std::string_view, std::string> unchanged;
  for_each_settings(inherited, [&](const auto& settings) {
    unchanged[table_of(settings).key] = settings_text(settings, table_of(settings), detail);
  });
  std::string text;
  for_each_settings(tuning, [&](const auto& settings) {
    const std::string_view key = table_of(settings).key;
    const std::string table = settings_text(settings, table_of(settings), detail);
    if (detail == Detail::explained || table != unchanged[key]) text += fmt::format("\n[{}{}]\n{}", prefix, key, table);
  });
  // A table that is left out is inherited, and scaled to any new height.
  const float height = tuning.controller.height;
  if (tuning.moves != inherited.moves || (tuning.moves && height != inherited.controller.height)) {
    const MoveTable table =
        tuning.moves ? *tuning.moves : scaled(default_move_table(), height / ControllerSettings{}.height);
    text += fmt::format("\n[{}moves]\n{}", prefix, moves_text(table, fmt::format("{}moves.", prefix), detail));
  }
  return text;
}

}  // namespace io

Result<std::string> move_table_text(const MoveTable& table) {
  return io::guarded({}, [&] {
    return fmt::format(
        "# A Traceur move table. A scenario uses it with: moves = \"this-file.toml\"\n"
        "# look_ahead is how far ahead obstacles are seen, max_angle how far off square they are taken,\n"
        "# max_drop how far below the start a landing may lie, and max_obstacle_speed how fast an obstacle may move.\n"
        "# press_buffer is how long traverse counts after it is let go, and mount_depth how deep a top is got onto\n"
        "# with the stick at rest.\n"
        "version = {}\n{}",
        io::format_version, io::moves_text(table, "", io::Detail::explained));
  });
}

std::string settings_reference() {
  std::string text;
  const Tuning defaults;
  for_each_settings(defaults, [&](const auto& settings) {
    text += fmt::format("\n### `[{}]`\n\n| key | default | limits | |\n| --- | --- | --- | --- |\n",
                        table_of(settings).key);
    table_of(settings).for_each([&]<typename Settings, typename T>(const Setting<Settings, T>& setting) {
      const bool is_number = std::is_same_v<T, float> || std::is_same_v<T, int>;
      const std::string limits =
          fmt::format("{} to {}{}{}", setting.low, setting.high, setting.unit.empty() ? "" : " ", setting.unit);
      text += fmt::format("| `{}` | {} | {} | {} |\n", setting.key, io::setting_text(settings.*setting.member),
                          is_number ? limits : "", setting.help);
    });
  });
  return text;
}

Result<std::string> tuning_text(const Tuning& tuning) {
  return io::guarded({}, [&] {
    return fmt::format("# Tuning for a Traceur character. The same tables may stand in a scenario.\nversion = {}\n{}",
                       io::format_version, io::tuning_tables_text(tuning, "", io::Detail::explained));
  });
}

}  // namespace traceur
