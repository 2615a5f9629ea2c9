#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "ai/character_nodes.hpp"
#include "formats/behavior_tables.hpp"
#include "formats/rig_map.hpp"
#include "formats/scenario_format.hpp"
#include "formats/weapon_tables.hpp"

namespace traceur {
namespace io {
namespace {

constexpr auto max_extent = static_cast<float>(MeshScene::max_coordinate);

// Two keys held at once make [1, 1], which the controller shortens. Much more is a speed, written by mistake.
Vec2 read_move(const Value& value) {
  constexpr float longest = 1.5F;
  const Vec2 move = read_direction(value, max_extent);
  if (glm::length(move) > longest) {
    value.refuse(fmt::format("move has length {:g}, and must have 0 to 1; gait sets the speed", glm::length(move)));
  }
  return move;
}

LevelFile read_level(const Value& value) {
  if (!value.is_table()) return {value.path()};
  value.allow_keys(
      {"file", "scale", "up", "climbable", "no_collision", "rooms", "marked_only", "keys", "loop", "ease"});
  LevelFile level{value.require("file", "a level").path()};
  if (const Value* scale = value.find("scale")) level.scale = scale->number(1e-6, 1e6);
  if (const Value* up = value.find("up")) level.up = read_enum<UpAxis>(*up, enum_names<UpAxis>);
  level.scale_confirmed = value.find("scale") != nullptr && level.scale == 1;
  level.up_confirmed = value.find("up") != nullptr && level.up == UpAxis::y;
  if (const Value* climbable = value.find("climbable")) level.climbable = climbable->boolean();
  if (const Value* marked = value.find("marked_only")) level.marked_only = marked->boolean();
  for (auto [key, list] : {std::pair("no_collision", &level.no_collision), {"rooms", &level.rooms}}) {
    constexpr std::size_t max_names = 1024;
    const Value* names = value.find(key);
    if (names == nullptr) continue;
    for (const Value& name : names->list_up_to(max_names)) list->push_back(name.text(max_name_bytes));
  }
  level.track = read_track(value);
  return level;
}

void read_press(const Value& press, std::span<const WeaponRef> carried, InputChange& change) {
  constexpr std::string_view equip = "equip:";
  constexpr std::array presses{&InputChange::jump, &InputChange::drop, &InputChange::attack, &InputChange::backstep};
  const std::string_view text = press.text(max_name_bytes);
  if (!text.starts_with(equip)) {
    change.*presses.at(press.choice({"jump", "drop", "attack", "backstep", "equip:NAME"})) = true;
    return;
  }
  const std::string_view name = text.substr(equip.size());
  if (!Name::fits(name) || (name != "none" && !find_weapon(carried, name))) {
    press.refuse(fmt::format("press = {} names no weapon in this character's weapons", excerpt(text)));
  }
  change.equip = name;
}

InputChange read_input(const Value& entry, std::span<const WeaponRef> carried) {
  entry.allow_keys({"at", "move", "face", "gait", "crouch", "traverse", "press", "aim", "draw", "cut_jump"});
  InputChange change{read_time(entry, "an entry of input")};
  if (const Value* move = entry.find("move")) change.move = read_move(*move);
  if (const Value* face = entry.find("face")) change.face = read_direction(*face, max_extent);
  if (const Value* gait = entry.find("gait")) change.gait = read_enum<Gait>(*gait, enum_names<Gait>);
  if (const Value* crouch = entry.find("crouch")) change.crouch = crouch->boolean();
  if (const Value* traverse = entry.find("traverse")) change.traverse = traverse->boolean();
  if (const Value* press = entry.find("press")) read_press(*press, carried, change);
  if (const Value* draw = entry.find("draw")) change.draw = draw->boolean();
  if (const Value* cut = entry.find("cut_jump")) change.cut_jump = cut->boolean();
  if (const Value* aim = entry.find("aim")) {
    change.aim.emplace();
    if (!aim->list_up_to(SIZE_MAX).empty()) change.aim = read_point(*aim);
  }
  return change;
}

// The world would add the built-in weapons that the tree equips, but a scenario may have its own of those names.
void arm_for_behavior(CharacterDef& def, const WeaponReader& weapons) {
  if (!def.behavior.tree) return;
  for (const Name& name : weapons_used_by(*def.behavior.tree)) {
    const WeaponRef weapon = weapons.named(name.view());
    if (!weapon || find_weapon(def.weapons, weapon->name) || def.weapons.size() == Weapon::max_carried) continue;
    def.weapons.push_back(weapon);
  }
}

ScenarioCharacter read_character(const Value& entry, const CharacterDef& shared, TuningReader& tuning,
                                 WeaponReader& weapons, BehaviorReader& behaviors) {
  refuse_stray_top_keys(entry);
  entry.allow_keys(with_tuning_keys({"name", "position", "yaw", "team", "health", "rig", "animations", "input",
                                     "weapons", "reactions", "goto", "behavior", "patrol", "think_interval"}));
  ScenarioCharacter character;
  character.line = entry.line();
  character.name = entry.require("name", "a character").text(max_name_bytes);
  const Value& position = entry.require("position", "a character");
  if (position.is_text()) character.start = position.text(max_name_bytes);
  if (!position.is_text()) character.def.position = read_point(position);
  if (const Value* yaw = entry.find("yaw")) character.def.yaw = yaw->single(-max_yaw, max_yaw, "degrees");
  if (const Value* team = entry.find("team")) character.def.team = read_name(*team);
  if (const Value* health = entry.find("health")) character.def.health = health->single(0.001F, max_health);
  if (const Value* rig = entry.find("rig")) character.rig_file = read_rig(*rig);
  if (const Value* set = entry.find("animations")) character.animations_file = set->path();
  character.def.tuning = tuning.read(entry, shared.tuning);
  character.def.reactions = weapons.read_reactions(entry, shared.reactions);
  if (const Value* carried = entry.find("weapons")) character.def.weapons = weapons.read_carried(*carried);
  character.def.behavior = behaviors.read(entry);
  arm_for_behavior(character.def, weapons);
  if (const Value* input = entry.find("input")) {
    for (const Value& change : input->tables()) character.input.push_back(read_input(change, character.def.weapons));
  }
  if (const Value* goal = entry.find("goto")) character.goal = read_point(*goal);
  std::ranges::stable_sort(character.input, {}, &InputChange::at);
  return character;
}

void read_characters(const Value& root, TuningReader& tuning, WeaponReader& weapons, Scenario& scenario) {
  weapons.define(root);
  const CharacterDef shared{.tuning = tuning.read(root, {}), .reactions = weapons.read_reactions(root, {})};
  const Value* characters = root.find("character");
  if (characters == nullptr) return;
  BehaviorReader behaviors(root);
  std::map<std::string, std::uint32_t> first_lines;
  for (const Value& entry : characters->tables(Scenario::max_characters)) {
    const std::string& name =
        scenario.characters.emplace_back(read_character(entry, shared, tuning, weapons, behaviors)).name;
    const auto [first, is_new] = first_lines.emplace(name, entry.find("name")->line());
    if (!is_new) {
      entry.find("name")->refuse(fmt::format("duplicate name {}: line {} has it too", excerpt(name), first->second));
    }
  }
  scenario.table_files = behaviors.files();
}

}  // namespace

double read_time(const Value& entry, std::string_view owner) {
  return entry.require("at", owner).number(0, Scenario::max_seconds, "s");
}

std::vector<LevelFile> read_levels(const Value& owner, std::string_view what) {
  std::vector<LevelFile> levels{read_level(owner.require("level", what))};
  if (const Value* bodies = owner.find("body")) {
    for (const Value& entry : bodies->tables(Scenario::max_levels - 1)) levels.push_back(read_level(entry));
  }
  return levels;
}

Point read_point(const Value& value) {
  const std::span<const Value> parts = value.list(3, "[x, y, z]");
  Point point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = parts[axis].number(-max_extent, max_extent, "m");
  return point;
}

Vec2 read_direction(const Value& value, float limit) {
  const std::span<const Value> parts = value.list(2, "[x, z]");
  return {parts[0].single(-limit, limit), parts[1].single(-limit, limit)};
}

void refuse_stray_top_keys(const Value& table, std::string_view except) {
  for (const std::string_view key :
       {"version", "level", "seconds", "tick_rate", "seed", "kill_depth", "friendly_fire", "navigation_work"}) {
    if (const Value* stray = table.find(key); stray != nullptr && key != except) {
      stray->refuse(fmt::format("{} belongs at the top of the file, above the first [table]", excerpt(key)));
    }
  }
}

Scenario scenario_from(const Value& root) {
  root.allow_keys(with_tuning_keys({"version", "level", "body", "seconds", "tick_rate", "seed", "kill_depth",
                                    "character", "event", "path_kind", "path", "volume", "weapon", "reactions",
                                    "friendly_fire", "navigation_work", "tree", "surface"}));
  Scenario scenario{root.file()};
  TuningReader tuning;
  WeaponReader weapons;
  read_characters(root, tuning, weapons, scenario);
  if (const Value* events = root.find("event")) read_events(*events, tuning, scenario);
  for (const std::filesystem::path& file : tuning.files()) scenario.table_files.push_back(file);
  for (const std::filesystem::path& file : weapons.files()) scenario.table_files.push_back(file);
  read_markup(root, scenario);

  // After the tables, so that a key that has strayed into one is not reported as missing.
  scenario.levels = read_levels(root, "a scenario");
  scenario.seconds = root.require("seconds", "a scenario").number(0.001, Scenario::max_seconds, "s");
  if (const Value* rate = root.find("tick_rate")) scenario.tick_rate = rate->single(20, 240, "a second");
  if (const Value* seed = root.find("seed")) scenario.seed = seed->whole_number();
  if (const Value* fire = root.find("friendly_fire")) scenario.friendly_fire = fire->boolean();
  if (const Value* work = root.find("navigation_work"))
    scenario.navigation_work = work->single(0, WorldDef::most_navigation_work, "links a second");
  if (const Value* depth = root.find("kill_depth")) scenario.kill_depth = depth->single(0, max_extent, "m");
  return scenario;
}

}  // namespace io

bool is_read_from(const Scenario& scenario, const std::filesystem::path& file) {
  std::vector<std::filesystem::path> inputs = scenario.table_files;
  inputs.push_back(scenario.file);
  for (const LevelFile& level : scenario.levels) inputs.push_back(level.file);
  for (const ScenarioEvent& event : scenario.events) {
    for (const LevelFile& level : event.level_files) inputs.push_back(level.file);
  }
  for (const ScenarioCharacter& character : scenario.characters) {
    inputs.insert(inputs.end(), {character.rig_file.file, character.animations_file});
    if (character.animations) std::ranges::copy(character.animations->files, std::back_inserter(inputs));
  }
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && std::ranges::any_of(inputs, [&](const auto& input) {
           return std::filesystem::equivalent(input, file, ignored);
         });
}

Result<Scenario> read_scenario(const std::filesystem::path& file) {
  return io::guarded(file, [&] {
    const std::string extension = io::lower_case(file.extension().string());
    if (extension == ".obj" || extension == ".gltf" || extension == ".glb" || extension == ".fbx") {
      io::refuse(file, 0, "this is a level; a scenario is a TOML file that names one, with level = \"...\"");
    }
    return io::scenario_from(io::Value::read(file));
  });
}

}  // namespace traceur
