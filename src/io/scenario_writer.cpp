#include <fmt/format.h>

#include <algorithm>

#include "io/scenario_format.hpp"
#include "io/toml_text.hpp"
#include "io/tuning_tables.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur {
namespace io {
namespace {

namespace fs = std::filesystem;

// Its keys, with `separator` between them.
std::string level_text(const LevelFile& level, const fs::path& scenario_file, std::string_view separator) {
  std::error_code error;
  const fs::path folder = fs::absolute(scenario_file, error).parent_path();
  const fs::path absolute = fs::absolute(level.file, error);
  const fs::path relative = fs::proximate(absolute, folder, error);
  return fmt::format("file = {1}{0}scale = {2}{0}up = \"{3}\"{0}climbable = {4}", separator,
                     quoted_string((error ? absolute : relative).generic_string()), toml_text(level.scale),
                     up_axis_names.at(static_cast<std::size_t>(level.up)), level.climbable);
}

std::string input_text(const InputChange& change) {
  std::string text = "  { at = " + toml_text(change.at);
  if (change.move) text += ", move = " + toml_text(*change.move);
  if (change.face) text += ", face = " + toml_text(*change.face);
  if (change.gait) text += fmt::format(", gait = \"{}\"", gait_names.at(static_cast<std::size_t>(*change.gait)));
  if (change.crouch) text += fmt::format(", crouch = {}", *change.crouch);
  if (change.traverse) text += fmt::format(", traverse = {}", *change.traverse);
  if (change.jump) text += ", press = \"jump\"";
  return text + " },\n";
}

std::string character_text(const ScenarioCharacter& character) {
  const CharacterDef& def = character.def;
  std::string text = fmt::format("\n[[character]]\nname = {}\nposition = {}\nyaw = {}\nteam = {}\nhealth = {}\n",
                                 quoted_string(character.name), toml_text(def.position), toml_text(def.yaw),
                                 quoted_string(character.team), toml_text(def.health));
  if (character.input.empty()) return text;
  text += "input = [\n";
  for (const InputChange& change : character.input) text += input_text(change);
  return text + "]\n";
}

std::string event_text(const ScenarioEvent& event, const Scenario& scenario) {
  if (event.target >= scenario.characters.size()) throw BadInput("the target of an event is no character");
  std::string text = fmt::format("\n[[event]]\nat = {}\nkind = \"{}\"\ntarget = {}\n", toml_text(event.at),
                                 event_kind_names.at(static_cast<std::size_t>(event.kind)),
                                 quoted_string(scenario.characters[event.target].name));
  if (event.kind == ScenarioEvent::Kind::damage) return text + fmt::format("amount = {}\n", toml_text(event.amount));
  text += fmt::format("position = {}\n", toml_text(event.position));
  return event.yaw ? text + fmt::format("yaw = {}\n", toml_text(*event.yaw)) : text;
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

std::string scenario_text(const Scenario& scenario, const fs::path& file) {
  if (scenario.levels.empty()) throw BadInput("it names no level file");
  std::string text =
      fmt::format("version = {}\nlevel = {{ {} }}\nseconds = {}\ntick_rate = {}\nseed = {}\nkill_depth = {}\n",
                  format_version, level_text(scenario.levels.front(), file, ", "), toml_text(scenario.seconds),
                  toml_text(scenario.tick_rate), scenario.seed, toml_text(scenario.kill_depth));
  for (const LevelFile& body : std::span(scenario.levels).subspan(1)) {
    text += fmt::format("\n[[body]]\n{}\n", level_text(body, file, "\n"));
  }
  const std::string shared = shared_tuning_text(scenario);
  text += shared;
  for (const ScenarioCharacter& character : scenario.characters) {
    text += character_text(character);
    if (shared.empty()) text += tuning_tables_text(character.def.tuning, "character.", Detail::changes);
  }
  for (const ScenarioEvent& event : scenario.events) text += event_text(event, scenario);

  // The reader has every limit, so it judges whether this is a file worth keeping.
  if (text.size() > Value::max_file_size) throw BadInput("it is larger than a scenario file may be");
  scenario_from(Value::parse({}, text));
  return text;
}

}  // namespace
}  // namespace io

Result<> write_scenario(const Scenario& scenario, const std::filesystem::path& file) {
  const Result<std::string> text = io::guarded({}, [&] { return io::scenario_text(scenario, file); });
  if (!text) return fail(io::located(file, 0, "cannot write the scenario: " + text.error().message));
  return write_file(file, *text);
}

}  // namespace traceur
