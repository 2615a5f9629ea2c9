// A scenario is a level, characters, and what they are told to do. docs/reference/scenarios.md describes the file.
// Metres, seconds and degrees. These are plain values, and any thread may call the functions.
#pragma once

#include <optional>

#include "traceur/io/animations.hpp"
#include "traceur/io/level.hpp"
#include "traceur/io/rig.hpp"
#include "traceur/world/world.hpp"

namespace traceur {

/// A change to a character's input. What it leaves empty stays as it was.
struct InputChange {
  /// Seconds. It applies from the first tick that starts at or after this time.
  double at = 0;
  std::optional<Vec2> move;
  std::optional<Vec2> face;
  std::optional<Gait> gait;
  std::optional<bool> crouch;
  std::optional<bool> traverse;
  /// Presses: each counts for one tick.
  bool jump = false;
  bool drop = false;
  bool attack = false;
  bool backstep = false;
  Name equip;
  std::optional<bool> draw;
  /// One that holds nothing takes the aim away.
  std::optional<std::optional<Point>> aim;
  std::optional<bool> cut_jump;

  friend bool operator==(const InputChange&, const InputChange&) = default;
};

/// One [[character]] table.
struct ScenarioCharacter {
  /// Unique in its scenario.
  std::string name;
  /// Its tuning is complete: whatever it inherits from the scenario is already in it.
  CharacterDef def;
  /// In order of time.
  std::vector<InputChange> input;
  /// What it wears; the same in memory, or null for the mannequin; and how to pose that. load_rigs() fills in the two.
  RigFile rig_file;
  RigRef rig;
  Posing posing;
  /// Its animation set, if any, and the same in memory, which load_rigs() fills in. `def` has none of its montages.
  std::filesystem::path animations_file;
  std::shared_ptr<const Animations> animations;
  /// In the file, for messages; 0 if it came from none.
  std::uint32_t line = 0;
  /// Where it runs to by its own way, from the first tick.
  std::optional<Point> goal;
  /// The name of a LevelStart, or empty. ScenarioPlayer puts it there, and adds the start's yaw to its own.
  std::string start;
};

/// One [[event]] table.
struct ScenarioEvent {
  enum class Kind : std::uint8_t {
    teleport,
    damage,
    tune,
    level,
    heal,
    launch,
    impulse,
    wind,
    montage,
    layer,
    look_at,
    knock_down
  };

  /// Seconds, as InputChange::at.
  double at = 0;
  Kind kind = Kind::teleport;
  /// An index into Scenario::characters. A change of level has none.
  std::size_t target = 0;
  /// For a teleport.
  Point position{0.0};
  std::optional<float> yaw;
  /// For healing and damage; and who did it, if anyone, as an index like `target`.
  float amount = 0;
  std::optional<std::size_t> attacker;
  /// For a change of tuning. It is complete: whatever it leaves as it was is already in it.
  Tuning tuning;
  /// For a change of level: what takes the place of Scenario::levels, and the same in memory. load_stage() loads them.
  std::vector<LevelFile> level_files;
  std::shared_ptr<const std::vector<Level>> levels;
  /// For a change of level: false removes the paths and the volumes too.
  bool keep_markup = true;
  /// In the file, for messages; 0 if it came from none.
  std::uint32_t line = 0;
  /// For a launch, an impulse, a knock-down or wind: metres a second.
  Vec3 velocity{0.0F};
  /// For a montage or a clip of the target's animation set, as in MontageOptions.
  Name montage;
  Name section;
  float rate = 1;
  std::vector<WarpTarget> targets;
  /// For a layer. One with no clip stops the slot.
  std::size_t slot = 0;
  AnimationLayer layer;
  /// For look_at. Empty stops it.
  std::optional<LookAt> look;
};

/// One [[surface]] table.
struct ScenarioSurface {
  /// Of any of the levels.
  std::string material;
  /// Its tag and its body are not used.
  SurfaceDef def;
  /// In the file, for messages; 0 if it came from none.
  std::uint32_t line = 0;
};

/// A kind of path that has the style and the montages of a built-in one.
struct ScenarioPathKind {
  Name name;
  PathStyle like = PathStyle::ledge;
  float speed = 0;
  float slide_speed = 0;
  decltype(PathKind::locks) locks;

  friend bool operator==(const ScenarioPathKind&, const ScenarioPathKind&) = default;
};

/// A whole file.
struct Scenario {
  static constexpr double max_seconds = 86400;
  static constexpr std::size_t max_characters = 10000;
  static constexpr std::size_t max_levels = 4096;

  /// What it was read from, for messages; empty if it was built in code.
  std::filesystem::path file;
  /// The level, then any further bodies. Relative paths start at the working directory.
  std::vector<LevelFile> levels;
  /// The files that its move tables and weapons were read from.
  std::vector<std::filesystem::path> table_files;
  double seconds = 0;
  float tick_rate = WorldDef{}.tick_rate;
  float kill_depth = WorldDef{}.kill_depth;
  std::int64_t seed = 1;
  bool friendly_fire = false;
  /// As WorldDef's. A scenario need not keep up with a clock, so by default nobody waits for the mesh.
  float navigation_work = 0;
  std::vector<ScenarioCharacter> characters;
  /// In order of time.
  std::vector<ScenarioEvent> events;
  /// Those that it adds or changes.
  std::vector<ScenarioPathKind> path_kinds;
  /// The index of a path's body, if it has one, is a place in `levels`.
  std::vector<PathDef> paths;
  std::vector<VolumeDef> volumes;
  std::vector<ScenarioSurface> surfaces;
};

/// The style of a kind of path, if that is built in or one of the scenario's.
std::optional<PathStyle> style_of(const Scenario& scenario, const Name& kind);

/// Whether `file` is the scenario's own, or one that it names.
bool is_read_from(const Scenario& scenario, const std::filesystem::path& file);

/// Reads the scenario and the move tables and weapons that it names, but not its levels.
Result<Scenario> read_scenario(const std::filesystem::path& file);
/// Writes the whole file or nothing. It reads back with the same bits, and needs no other file but its levels, rigs and
/// animation sets.
Result<> write_scenario(const Scenario& scenario, const std::filesystem::path& file);

}  // namespace traceur
