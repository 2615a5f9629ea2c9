// Plays a scenario, tick by tick. Metres and seconds. One thread uses a ScenarioPlayer at a time, and any may call the
// free functions.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "traceur/io/scenario.hpp"

namespace traceur {

/// A scenario with its levels in memory.
struct Stage {
  Scenario scenario;
  /// One for each file. A stage built in code may leave Scenario::levels empty.
  std::vector<Level> levels;
  /// The game's own, which no file can hold.
  std::vector<MovementMode> modes;
};

/// Loads each rig and animation set that is not in memory yet, and fits the clips to the rig. Characters share them.
Result<> load_rigs(Scenario& scenario);
/// Reads a scenario and loads its levels and its rigs.
Result<Stage> load_stage(const std::filesystem::path& scenario_file);
/// Those of its levels, rigs, animation sets and trees, each with the name of its file.
std::vector<std::string> warnings_of(const Stage& stage);
/// A course that takes one character through every move, and then up to obstacles that it must refuse.
Stage demo_stage();

/// Owns the scene and the world of a stage.
class ScenarioPlayer {
  /// The levels of one stretch of time, and the scene made of them.
  struct Set {
    std::shared_ptr<const std::vector<Level>> levels;
    /// The places of its bodies depend on the time alone, so bookmarks share it.
    mutable MeshScene scene;
    std::vector<BodyId> bodies;
    std::size_t changes = 0;
    bool has_markup = true;
    /// The levels' own, which are added to the world once, as the set is first used.
    mutable std::vector<PathId> paths;
    mutable std::vector<VolumeId> volumes;
  };
  /// How far a character has got in its list of input.
  struct Script {
    std::size_t next = 0;
    Input input;
  };

 public:
  /// A moment of play, to come back to.
  class Bookmark {
    friend class ScenarioPlayer;
    Snapshot world_;
    std::uint64_t tick_ = 0;
    std::shared_ptr<const Set> set_;
    std::vector<Script> scripts_;
    std::size_t next_event_ = 0;
  };

  /// Spawns the characters. The scenario replaces the tick rate, the kill depth and the friendly fire of `def`.
  static Result<ScenarioPlayer> create(Stage stage, WorldDef def = {});

  /// Has every character posed from now on, each with its own rig's proportions.
  Result<> pose_characters();

  /// Applies the inputs and events that are due, and advances one tick. It may be called after the end. Fails if an
  /// event is impossible, such as a teleport into solid rock.
  Result<> step();
  bool finished() const { return world_.tick() >= tick_count(); }
  /// The scenario's length; at least 1.
  std::uint64_t tick_count() const;
  /// Seconds played.
  double time() const;

  const Scenario& scenario() const { return scenario_; }
  /// The present ones, with their moving parts after them, and how many events have changed them.
  /// These two hold until the next change.
  std::span<const Level> levels() const { return *set_->levels; }
  const MeshScene& scene() const { return set_->scene; }
  std::size_t level_changes() const { return set_->changes; }
  /// False once a change of level has removed the scenario's paths and volumes.
  bool has_markup() const { return set_->has_markup; }
  const World& world() const { return world_; }
  World& world() { return world_; }

  /// In the order of Scenario::characters, which `id.index` indexes.
  std::span<const CharacterId> characters() const { return ids_; }
  /// Empty for a character that the scenario did not spawn.
  std::string_view name_of(CharacterId id) const;
  /// The material of a surface, or null for a body that is not the stage's.
  const Material* material_of(BodyId body, SurfaceTag surface) const;

  // Live play. Each of these edits the scenario, so that playing it from the start repeats what happened.

  /// Gives a character its input from the next tick on, in place of the rest of its list.
  void steer(std::size_t character, const Input& input);
  /// Applies an event now, whatever its `at`. One that fails is not kept.
  Result<> perform(ScenarioEvent event);
  /// Takes out the events to come for which `unwanted` holds, and returns them.
  std::vector<ScenarioEvent> cancel_events(const std::function<bool(const ScenarioEvent&)>& unwanted);
  Bookmark bookmark() const;
  /// Backward or forward. An edit spoils the bookmarks that are later than it.
  Result<> go_to(const Bookmark& bookmark);

  /// Writes the first `ticks` as a scenario, with copies of its levels beside it, since they may be edited or may have
  /// no file. Returns the seconds written, which are fewer if the whole would be too large to read.
  Result<double> write_recording(const std::filesystem::path& file, std::uint64_t ticks) const;

 private:
  static Result<std::shared_ptr<const Set>> make_set(std::shared_ptr<const std::vector<Level>> levels,
                                                     std::size_t changes, bool has_markup);

  ScenarioPlayer(Scenario scenario, const WorldDef& def, const std::shared_ptr<const Set>& set, World world);
  Result<> place_bodies(std::uint64_t tick);
  bool due(double at) const;
  Result<> apply_input(std::size_t character);
  Result<> apply_due_events();
  Result<> apply(const ScenarioEvent& event);
  Result<> change_level(const ScenarioEvent& event);
  Result<> move_to(const std::shared_ptr<const Set>& set, const Bookmark& bookmark);
  Error error_at(std::uint32_t line, std::size_t character, std::string_view action, const Error& cause) const;

  Scenario scenario_;
  WorldDef def_;
  std::shared_ptr<const std::vector<Level>> first_levels_;
  /// The world points to its scene.
  std::shared_ptr<const Set> set_;
  World world_;
  std::vector<CharacterId> ids_;
  std::vector<PathId> paths_;
  std::vector<VolumeId> volumes_;
  std::vector<Script> scripts_;
  std::size_t next_event_ = 0;
};

}  // namespace traceur
