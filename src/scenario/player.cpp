#include "traceur/io/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/scenario_format.hpp"
#include "scenario/character_factory.hpp"

namespace traceur {

using io::ticks_before;

Result<Stage> load_stage(const std::filesystem::path& scenario_file) {
  Result<Scenario> scenario = read_scenario(scenario_file);
  if (!scenario) return tl::unexpected(scenario.error());
  if (const Result<> loaded = load_rigs(*scenario); !loaded) return tl::unexpected(loaded.error());
  for (ScenarioEvent& event : scenario->events) {
    if (event.kind != ScenarioEvent::Kind::level) continue;
    Result<std::vector<Level>> levels = load_levels(event.level_files);
    if (!levels) return tl::unexpected(levels.error());
    event.levels = std::make_shared<const std::vector<Level>>(std::move(*levels));
  }
  return load_levels(scenario->levels).map([&](std::vector<Level>&& levels) {
    return Stage{std::move(*scenario), std::move(levels)};
  });
}

std::vector<std::string> warnings_of(const Stage& stage) {
  std::vector<std::string> warnings;
  const auto add_of_levels = [&](std::span<const Level> levels, std::span<const LevelFile> files) {
    for (std::size_t i = 0; i < std::min(levels.size(), files.size()); ++i) {
      for (const std::string& warning : levels[i].warnings) warnings.push_back(io::located(files[i].file, 0, warning));
    }
  };
  add_of_levels(stage.levels, stage.scenario.levels);
  for (const ScenarioEvent& event : stage.scenario.events) {
    if (event.levels) add_of_levels(*event.levels, event.level_files);
  }
  std::set<const Rig*> seen;
  for (const ScenarioCharacter& character : stage.scenario.characters) {
    if (!character.rig || !seen.insert(character.rig.get()).second) continue;
    for (const std::string& warning : character.rig->warnings) {
      warnings.push_back(io::located(character.rig_file.file, 0, warning));
    }
  }
  const auto add_once = [&](std::span<const std::string> more) {
    for (const std::string& warning : more) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  };
  for (const ScenarioCharacter& character : stage.scenario.characters) {
    if (character.animations) add_once(character.animations->warnings);
    if (character.def.behavior.tree) add_once(character.def.behavior.tree->warnings());
    const TreeRef& tree = character.def.behavior.tree;
    const auto is_hostile = [&](const ScenarioCharacter& other) { return other.def.team != character.def.team; };
    const bool fights = tree && std::ranges::count(tree->nodes(), "Perceive", &Tree::Node::kind) > 0;
    if (fights && stage.scenario.characters.size() > 1 && std::ranges::none_of(stage.scenario.characters, is_hostile)) {
      add_once(std::array{io::located(
          stage.scenario.file, 0,
          fmt::format(
              "every character is on the team \"{}\", so those with a behavior have nobody to fight; give them a team",
              character.def.team.view()))});
    }
  }
  return warnings;
}

ScenarioPlayer::ScenarioPlayer(Scenario scenario, const WorldDef& def, const std::shared_ptr<const Set>& set,
                               World world)
    : scenario_(std::move(scenario)),
      def_(def),
      first_levels_(set->levels),
      set_(set),
      world_(std::move(world)),
      scripts_(scenario_.characters.size()) {}

auto ScenarioPlayer::make_set(std::shared_ptr<const std::vector<Level>> levels, std::size_t changes, bool has_markup)
    -> Result<std::shared_ptr<const Set>> {
  if (!levels) return fail("the levels of an event have not been loaded");
  if (std::ranges::any_of(*levels, [](const Level& level) { return !level.moving_parts.empty(); })) {
    levels = std::make_shared<const std::vector<Level>>(separate_moving_parts(*levels));
  }
  auto set = std::make_shared<Set>();
  for (const Level& level : *levels) {
    BodyDef def = level.body;
    if (!level.track.keys.empty()) def.placement = level.track.at(0).value_or(BodyPlacement{});
    const Result<BodyId> body = set->scene.add_body(level.mesh, def);
    if (!body) return fail(fmt::format("cannot use level {}: {}", set->bodies.size() + 1, body.error().message));
    set->bodies.push_back(*body);
  }
  set->levels = std::move(levels);
  set->changes = changes;
  set->has_markup = has_markup;
  return set;
}

Result<ScenarioPlayer> ScenarioPlayer::create(Stage stage, WorldDef def) {
  const auto refuse = [&](std::string_view cause) { return fail(io::located(stage.scenario.file, 0, cause)); };
  if (!(stage.scenario.seconds >= 0 && stage.scenario.seconds <= Scenario::max_seconds)) {
    return refuse(fmt::format("seconds must be from 0 to {}", Scenario::max_seconds));
  }
  for (const ScenarioEvent& event : stage.scenario.events) {
    if (event.kind != ScenarioEvent::Kind::level && event.target >= stage.scenario.characters.size()) {
      return refuse("the target of an event is no character");
    }
  }
  if (Result<> placed = io::place_at_starts(stage.levels, stage.scenario); !placed)
    return tl::unexpected(placed.error());
  const auto set = make_set(std::make_shared<const std::vector<Level>>(std::move(stage.levels)), 0, true);
  if (!set) return refuse(set.error().message);
  def.tick_rate = stage.scenario.tick_rate;
  def.kill_depth = stage.scenario.kill_depth;
  def.seed = static_cast<std::uint64_t>(stage.scenario.seed);
  def.friendly_fire = stage.scenario.friendly_fire;
  def.navigation_work = stage.scenario.navigation_work;
  Result<World> world = World::create((*set)->scene, def);
  if (!world) return refuse(world.error().message);
  for (const MovementMode& mode : stage.modes) {
    if (const Result<> added = world->add_mode(mode); !added) return refuse(added.error().message);
  }
  std::vector<PathId> paths;
  std::vector<VolumeId> volumes;
  if (const Result<> added = io::add_markup(stage.scenario, (*set)->bodies, *world, paths, volumes); !added)
    return refuse(added.error().message);
  if (const Result<> added = io::add_markup(*(*set)->levels, *world, (*set)->paths, (*set)->volumes); !added)
    return refuse(added.error().message);
  if (Result<> added = io::set_surfaces(stage.scenario, *(*set)->levels, (*set)->bodies, *world); !added)
    return tl::unexpected(added.error());

  ScenarioPlayer player(std::move(stage.scenario), def, *set, std::move(*world));
  player.paths_ = std::move(paths);
  player.volumes_ = std::move(volumes);
  if (const Result<> placed = player.place_bodies(0); !placed) return tl::unexpected(placed.error());
  io::CharacterFactory factory(player.scenario());
  for (const ScenarioCharacter& character : player.scenario().characters) {
    const Result<CharacterId> id = player.world_.spawn(factory.def_of(character));
    if (!id) return tl::unexpected(player.error_at(character.line, player.ids_.size(), "place", id.error()));
    if (const Result<> sent = character.goal ? player.world_.go_to(*id, {*character.goal}) : Result<>{}; !sent) {
      return tl::unexpected(player.error_at(character.line, player.ids_.size(), "send", sent.error()));
    }
    player.ids_.push_back(*id);
  }
  return player;
}

Result<> ScenarioPlayer::step() {
  if (Result<> applied = apply_due_events(); !applied) return applied;
  for (std::size_t character = 0; character < ids_.size(); ++character) {
    if (Result<> applied = apply_input(character); !applied) return applied;
  }
  return place_bodies(world_.tick() + 1).map([this] { world_.step(); });
}

// As they are at the end of `tick`.
Result<> ScenarioPlayer::place_bodies(std::uint64_t tick) {
  for (std::size_t i = 0; i < levels().size(); ++i) {
    const Level& level = levels()[i];
    if (level.track.keys.empty()) continue;
    const std::optional<BodyPlacement> place = level.track.at(static_cast<double>(tick) / scenario_.tick_rate);
    Result<> placed = set_->scene.set_layers(set_->bodies[i], place ? level.body.layers : 0);
    // One that is absent is put somewhere too, so that the scene's bounds do not depend on how this tick was reached.
    if (placed) placed = set_->scene.move_body(set_->bodies[i], place.value_or(BodyPlacement{}));
    if (!placed) {
      return fail(
          io::located(scenario_.file, 0, fmt::format("cannot move level {}: {}", i + 1, placed.error().message)));
    }
  }
  return {};
}

std::uint64_t ScenarioPlayer::tick_count() const {
  return static_cast<std::uint64_t>(std::max(1.0, ticks_before(scenario().seconds, scenario().tick_rate)));
}

double ScenarioPlayer::time() const { return static_cast<double>(world_.tick()) / scenario().tick_rate; }

std::string_view ScenarioPlayer::name_of(CharacterId id) const {
  if (id.index >= ids_.size() || ids_[id.index] != id) return {};
  return scenario().characters[id.index].name;
}

const Material* ScenarioPlayer::material_of(BodyId body, SurfaceTag surface) const {
  const auto found = std::ranges::find(set_->bodies, body);
  if (found == set_->bodies.end()) return nullptr;
  const std::vector<Material>& materials = levels()[found - set_->bodies.begin()].materials;
  return surface < materials.size() ? &materials[surface] : nullptr;
}

bool ScenarioPlayer::due(double at) const {
  return ticks_before(at, scenario().tick_rate) <= static_cast<double>(world_.tick());
}

Result<> ScenarioPlayer::apply_input(std::size_t character) {
  const ScenarioCharacter& source = scenario().characters[character];
  Script& script = scripts_[character];
  const std::size_t first = script.next;
  Input& input = script.input;
  input.jump = input.drop = input.attack = input.backstep = false;
  input.equip = {};
  for (; script.next < source.input.size() && due(source.input[script.next].at); ++script.next) {
    const InputChange& change = source.input[script.next];
    input.move = change.move.value_or(input.move);
    input.face = change.face.value_or(input.face);
    input.gait = change.gait.value_or(input.gait);
    input.crouch = change.crouch.value_or(input.crouch);
    input.traverse = change.traverse.value_or(input.traverse);
    input.jump = input.jump || change.jump;
    input.drop = input.drop || change.drop;
    input.attack = input.attack || change.attack;
    input.backstep = input.backstep || change.backstep;
    if (!change.equip.empty()) input.equip = change.equip;
    input.draw = change.draw.value_or(input.draw);
    input.cut_jump = change.cut_jump.value_or(input.cut_jump);
    input.aim = change.aim.value_or(input.aim);
  }
  if (script.next == first) return {};
  return world_.set_input(ids_[character], input).map_error([&](const Error& cause) {
    return error_at(source.line, character, "steer", cause);
  });
}

Result<> ScenarioPlayer::apply_due_events() {
  while (next_event_ < scenario_.events.size() && due(scenario_.events[next_event_].at)) {
    if (Result<> applied = apply(scenario_.events[next_event_++]); !applied) return applied;
  }
  return {};
}

Result<> ScenarioPlayer::change_level(const ScenarioEvent& event) {
  const auto set = make_set(event.levels, set_->changes + 1, set_->has_markup && event.keep_markup);
  if (!set) return tl::unexpected(set.error());
  const Bookmark before = bookmark();
  if (Result<> moved = move_to(*set, before); !moved) return moved;
  if (Result<> added = io::set_surfaces(scenario_, levels(), set_->bodies, world_); !added)
    return go_to(before).and_then([&] { return added; });
  const auto remove = [this](std::span<const PathId> paths, std::span<const VolumeId> volumes) {
    // An earlier event may have removed them.
    for (const PathId id : paths) (void)world_.remove_path(id);
    for (const VolumeId id : volumes) (void)world_.remove_volume(id);
  };
  if (!event.keep_markup) remove(paths_, volumes_);
  // An edit to the mesh alone leaves a character on its ladder.
  const auto alike = [](const Level& a, const Level& b) { return a.paths == b.paths && a.volumes == b.volumes; };
  if (std::ranges::equal(*before.set_->levels, levels(), alike)) {
    set_->paths = before.set_->paths;
    set_->volumes = before.set_->volumes;
    return {};
  }
  remove(before.set_->paths, before.set_->volumes);
  Result<> added = io::add_markup(levels(), world_, set_->paths, set_->volumes);
  return added ? added : go_to(before).and_then([&] { return added; });
}

// Another level gets a scene and a world of its own, so that its bodies' handles do not depend on what came before.
Result<> ScenarioPlayer::move_to(const std::shared_ptr<const Set>& set, const Bookmark& bookmark) {
  if (set != set_) {
    Result<World> world = World::create(set->scene, def_);
    // Tried first, so that a bookmark that is refused changes nothing.
    if (Result<> fits = world.and_then([&](World& made) { return made.restore(bookmark.world_); }); !fits) return fits;
    world_ = std::move(*world);
    set_ = set;
  }
  const LevelState level = set == bookmark.set_ ? LevelState::same : LevelState::changed;
  return place_bodies(bookmark.tick_).and_then([&] { return world_.restore(bookmark.world_, level); });
}

Error ScenarioPlayer::error_at(std::uint32_t line, std::size_t character, std::string_view action,
                               const Error& cause) const {
  const std::string name = io::excerpt(scenario().characters[character].name);
  return {io::located(scenario().file, line, fmt::format("cannot {} {}: {}", action, name, cause.message))};
}

}  // namespace traceur
