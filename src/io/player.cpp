#include "traceur/io/player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/input_file.hpp"

namespace traceur {
namespace {

// Ticks. A time such as 0.1 s is not exactly six sixtieths, and must not slip to the tick after.
constexpr double rounding_allowance = 1e-6;

// The number of ticks that start before `seconds`.
double ticks_before(double seconds, float tick_rate) { return std::ceil(seconds * tick_rate - rounding_allowance); }

}  // namespace

Result<Stage> load_stage(const std::filesystem::path& scenario_file) {
  Result<Scenario> scenario = read_scenario(scenario_file);
  if (!scenario) return tl::unexpected(scenario.error());
  Stage stage{std::move(*scenario)};
  for (const LevelFile& source : stage.scenario.levels) {
    Result<Level> level = load_level(source);
    if (!level) return tl::unexpected(level.error());
    stage.levels.push_back(std::move(*level));
  }
  return stage;
}

ScenarioPlayer::ScenarioPlayer(Stage stage, std::unique_ptr<MeshScene> scene, std::vector<BodyId> bodies, World world)
    : stage_(std::move(stage)),
      scene_(std::move(scene)),
      bodies_(std::move(bodies)),
      world_(std::move(world)),
      scripts_(stage_.scenario.characters.size()) {}

Result<ScenarioPlayer> ScenarioPlayer::create(Stage stage, WorldDef def) {
  const auto refuse = [&](std::string_view cause) { return fail(io::located(stage.scenario.file, 0, cause)); };
  if (!(stage.scenario.seconds >= 0 && stage.scenario.seconds <= Scenario::max_seconds)) {
    return refuse(fmt::format("seconds must be from 0 to {}", Scenario::max_seconds));
  }
  for (const ScenarioEvent& event : stage.scenario.events) {
    if (event.target >= stage.scenario.characters.size()) return refuse("the target of an event is no character");
  }
  auto scene = std::make_unique<MeshScene>();
  std::vector<BodyId> bodies;
  for (const Level& level : stage.levels) {
    const Result<BodyId> body = scene->add_body(level.mesh, level.body);
    if (!body) return refuse(fmt::format("cannot use level {}: {}", bodies.size() + 1, body.error().message));
    bodies.push_back(*body);
  }
  def.tick_rate = stage.scenario.tick_rate;
  def.kill_depth = stage.scenario.kill_depth;
  Result<World> world = World::create(*scene, def);
  if (!world) return refuse(world.error().message);

  ScenarioPlayer player(std::move(stage), std::move(scene), std::move(bodies), std::move(*world));
  for (const ScenarioCharacter& character : player.scenario().characters) {
    const Result<CharacterId> id = player.world_.spawn(character.def);
    if (!id) return tl::unexpected(player.error_at(character.line, player.ids_.size(), "place", id.error()));
    player.ids_.push_back(*id);
  }
  return player;
}

Result<> ScenarioPlayer::step() {
  const std::vector<ScenarioEvent>& events = scenario().events;
  while (next_event_ < events.size() && due(events[next_event_].at)) {
    if (Result<> applied = apply(events[next_event_++]); !applied) return applied;
  }
  for (std::size_t character = 0; character < ids_.size(); ++character) {
    if (Result<> applied = apply_input(character); !applied) return applied;
  }
  world_.step();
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
  const auto found = std::ranges::find(bodies_, body);
  if (found == bodies_.end()) return nullptr;
  const std::vector<Material>& materials = stage_.levels[found - bodies_.begin()].materials;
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
  input.jump = false;
  for (; script.next < source.input.size() && due(source.input[script.next].at); ++script.next) {
    const InputChange& change = source.input[script.next];
    input.move = change.move.value_or(input.move);
    input.face = change.face.value_or(input.face);
    input.gait = change.gait.value_or(input.gait);
    input.crouch = change.crouch.value_or(input.crouch);
    input.traverse = change.traverse.value_or(input.traverse);
    input.jump = input.jump || change.jump;
  }
  if (script.next == first) return {};
  return world_.set_input(ids_[character], input).map_error([&](const Error& cause) {
    return error_at(source.line, character, "steer", cause);
  });
}

Result<> ScenarioPlayer::apply(const ScenarioEvent& event) {
  const CharacterId id = ids_[event.target];
  const bool teleport = event.kind == ScenarioEvent::Kind::teleport;
  const Result<> applied = teleport ? world_.teleport(id, event.position, event.yaw) : world_.damage(id, event.amount);
  if (applied) return {};
  return tl::unexpected(error_at(event.line, event.target, teleport ? "teleport" : "damage", applied.error()));
}

Error ScenarioPlayer::error_at(std::uint32_t line, std::size_t character, std::string_view action,
                               const Error& cause) const {
  const std::string name = io::excerpt(scenario().characters[character].name);
  return {io::located(scenario().file, line, fmt::format("cannot {} {}: {}", action, name, cause.message))};
}

}  // namespace traceur
