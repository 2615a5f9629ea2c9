#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/behavior_tables.hpp"
#include "formats/rig_map.hpp"
#include "formats/scenario_format.hpp"
#include "formats/toml_text.hpp"
#include "formats/weapon_tables.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur {
namespace io {
namespace {

namespace fs = std::filesystem;

// Its keys, with `separator` between them.
std::string level_text(const LevelFile& level, const fs::path& scenario_file, std::string_view separator) {
  std::string text = "file = " + path_text(level.file, scenario_file);
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("{}{} = {}", separator, key, value);
  };
  if (level.scale != 1 || level.scale_confirmed) add("scale", toml_text(level.scale));
  if (level.up != UpAxis::y || level.up_confirmed) add("up", level.up == UpAxis::y ? "\"y\"" : "\"z\"");
  add("climbable", level.climbable);
  for (const auto& [key, list] : {std::pair("no_collision", &level.no_collision), {"rooms", &level.rooms}}) {
    std::string names;
    for (const std::string& name : *list) names += (names.empty() ? "" : ", ") + quoted_string(name);
    if (!names.empty()) add(key, '[' + names + ']');
  }
  if (level.marked_only) add("marked_only", true);
  return text + track_text(level.track, separator);
}

std::string input_text(const InputChange& change) {
  std::string text = "  { at = " + toml_text(change.at);
  if (change.move) text += ", move = " + toml_text(*change.move);
  if (change.face) text += ", face = " + toml_text(*change.face);
  if (change.gait) text += fmt::format(", gait = \"{}\"", enum_name(*change.gait));
  if (change.crouch) text += fmt::format(", crouch = {}", *change.crouch);
  if (change.traverse) text += fmt::format(", traverse = {}", *change.traverse);
  if (change.aim) text += ", aim = " + (*change.aim ? toml_text(**change.aim) : "[]");
  if (change.draw) text += fmt::format(", draw = {}", *change.draw);
  if (change.cut_jump) text += fmt::format(", cut_jump = {}", *change.cut_jump);
  std::string lead = ", press = ";
  const auto press = [&](bool pressed, std::string_view name) {
    // An entry has room for one press.
    if (pressed)
      text += std::exchange(lead, " },\n  { at = " + toml_text(change.at) + ", press = ") + quoted_string(name);
  };
  press(change.jump, "jump");
  press(change.drop, "drop");
  press(change.attack, "attack");
  press(change.backstep, "backstep");
  press(!change.equip.empty(), fmt::format("equip:{}", change.equip.view()));
  return text + " },\n";
}

std::string character_text(const ScenarioCharacter& character, const fs::path& file, WeaponWriter& weapons,
                           BehaviorWriter& behaviors) {
  const CharacterDef& def = character.def;
  std::string text = fmt::format("\n[[character]]\nname = {}\nposition = {}\nyaw = {}\nteam = {}\nhealth = {}\n",
                                 quoted_string(character.name),
                                 character.start.empty() ? toml_text(def.position) : quoted_string(character.start),
                                 toml_text(def.yaw), quoted_string(def.team.view()), toml_text(def.health));
  text += weapons.carried_text(def.weapons);
  text += behaviors.keys_text(def.behavior);
  if (!character.rig_file.file.empty()) text += "rig = " + rig_text(character.rig_file, file) + "\n";
  if (!character.animations_file.empty()) text += "animations = " + path_text(character.animations_file, file) + "\n";
  if (character.goal) text += fmt::format("goto = {}\n", toml_text(*character.goal));
  if (character.input.empty()) return text;
  text += "input = [\n";
  for (const InputChange& change : character.input) text += input_text(change);
  return text + "]\n";
}

// Empty unless every character has the same tuning.
std::string shared_tuning_text(const Scenario& scenario) {
  std::string shared;
  for (const ScenarioCharacter& character : scenario.characters) {
    std::string own = tuning_tables_text(character.def.tuning, "", Detail::changes);
    if (&character != scenario.characters.data() && own != shared) return {};
    shared = std::move(own);
  }
  return shared;
}

}  // namespace

std::string levels_text(std::span<const LevelFile> levels, const fs::path& file, std::string_view prefix) {
  if (levels.empty()) throw BadInput("it names no level file");
  std::string text = fmt::format("level = {{ {} }}\n", level_text(levels.front(), file, ", "));
  for (const LevelFile& body : levels.subspan(1)) {
    text += fmt::format("\n[[{}body]]\n{}\n", prefix, level_text(body, file, "\n"));
  }
  return text;
}

std::string scenario_text(const Scenario& scenario, const fs::path& file) {
  std::string text = fmt::format(
      "version = {}\nseconds = {}\ntick_rate = {}\nseed = {}\nkill_depth = {}\n{}{}{}", format_version,
      toml_text(scenario.seconds), toml_text(scenario.tick_rate), scenario.seed, toml_text(scenario.kill_depth),
      scenario.friendly_fire ? "friendly_fire = true\n" : "",
      scenario.navigation_work > 0 ? fmt::format("navigation_work = {}\n", toml_text(scenario.navigation_work)) : "",
      levels_text(scenario.levels, file, ""));
  text += markup_text(scenario);
  const std::string shared = shared_tuning_text(scenario);
  text += shared;
  std::vector<Tuning> tunings;
  WeaponWriter weapons;
  BehaviorWriter behaviors;
  for (const ScenarioCharacter& character : scenario.characters) {
    text += character_text(character, file, weapons, behaviors);
    text += WeaponWriter::reactions_text(character.def.reactions, "character.");
    if (shared.empty()) text += tuning_tables_text(character.def.tuning, "character.", Detail::changes);
    tunings.push_back(character.def.tuning);
  }
  for (const ScenarioEvent& event : scenario.events) text += event_text(event, scenario, file, tunings);
  return text + weapons.tables_text() + behaviors.tables_text();
}

}  // namespace io

Result<> write_scenario(const Scenario& scenario, const std::filesystem::path& file) {
  const Result<std::string> text = io::guarded({}, [&] {
    std::string whole = io::scenario_text(scenario, file);
    // The reader has every limit, so it judges whether this is a file worth keeping.
    if (whole.size() > io::Value::max_file_size) throw io::BadInput("it is larger than a scenario file may be");
    io::scenario_from(io::Value::parse({}, whole));
    return whole;
  });
  if (!text) return fail(io::located(file, 0, "cannot write the scenario: " + text.error().message));
  return write_file(file, *text);
}

}  // namespace traceur
