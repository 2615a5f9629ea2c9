// Plays a scenario, tick by tick.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "traceur/io/scenario.hpp"

namespace traceur {

/// A scenario with its levels in memory.
struct Stage {
  Scenario scenario;
  /// One for each body. A stage built in code may leave Scenario::levels empty.
  std::vector<Level> levels;
};

/// Reads a scenario and loads its levels.
Result<Stage> load_stage(const std::filesystem::path& scenario_file);
/// A course that takes one character through every move, and then up to obstacles that it must refuse.
Stage demo_stage();

/// Owns the scene and the world of a stage.
class ScenarioPlayer {
 public:
  /// Spawns the characters. The scenario replaces the tick rate and the kill depth of `def`.
  static Result<ScenarioPlayer> create(Stage stage, WorldDef def = {});

  /// Applies the inputs and events that are due, and advances one tick. It may be called after the end. Fails if an
  /// event is impossible, such as a teleport into solid rock.
  Result<> step();
  bool finished() const { return world_.tick() >= tick_count(); }
  /// The scenario's length; at least 1.
  std::uint64_t tick_count() const;
  /// Seconds played.
  double time() const;

  const Scenario& scenario() const { return stage_.scenario; }
  std::span<const Level> levels() const { return stage_.levels; }
  const MeshScene& scene() const { return *scene_; }
  const World& world() const { return world_; }
  World& world() { return world_; }

  /// In the order of Scenario::characters, which `id.index` indexes.
  std::span<const CharacterId> characters() const { return ids_; }
  /// Empty for a character that the scenario did not spawn.
  std::string_view name_of(CharacterId id) const;
  /// The material of a surface, or null for a body that is not the stage's.
  const Material* material_of(BodyId body, SurfaceTag surface) const;

 private:
  /// How far a character has got in its list of input.
  struct Script {
    std::size_t next = 0;
    Input input;
  };

  ScenarioPlayer(Stage stage, std::unique_ptr<MeshScene> scene, std::vector<BodyId> bodies, World world);
  bool due(double at) const;
  Result<> apply_input(std::size_t character);
  Result<> apply(const ScenarioEvent& event);
  Error error_at(std::uint32_t line, std::size_t character, std::string_view action, const Error& cause) const;

  Stage stage_;
  /// On the heap, because the world points to it.
  std::unique_ptr<MeshScene> scene_;
  std::vector<BodyId> bodies_;
  World world_;
  std::vector<CharacterId> ids_;
  std::vector<Script> scripts_;
  std::size_t next_event_ = 0;
};

}  // namespace traceur
