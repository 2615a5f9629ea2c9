// What a World holds: state, which a snapshot copies, and working memory, which never changes a result.
#pragma once

#include <type_traits>
#include <vector>

#include "animation/runtime/poser.hpp"
#include "core/memory.hpp"
#include "movement/markup/markup.hpp"
#include "movement/parkour/follower.hpp"
#include "navigation/steering/agent.hpp"
#include "timeline/playhead.hpp"
#include "timeline/warp.hpp"
#include "traceur/world/world.hpp"
#include "world/cache_pool.hpp"
#include "world/diagnostics.hpp"
#include "world/fighting.hpp"
#include "world/riding.hpp"
#include "world/separation.hpp"
#include "world/thinking.hpp"

namespace traceur {

/// The error for an id that Simulation::find() does not know.
inline constexpr const char* no_character = "the character was removed, or never spawned";

/// What moves a character.
enum class Driver : std::uint8_t { controller, move, montage, path, game };

/// A game's own montage under way.
struct MontageRun {
  float rate = 1;
  /// It has been cancelled, and goes on only until the body has room to unfold.
  bool leaving = false;
  WarpedRoot root;
  /// Degrees that moving ground has turned it since it began.
  float turned = 0;
};

/// What a hanging character remembers of its input.
struct HangMemory {
  /// The direction of the stick when it last changed, and what that meant: 1 for left, -1 for right, or 0.
  Vec3 push{0.0F};
  float side = 0;
  /// The stick has changed since the hang began.
  bool is_new = false;
  /// The first tick on which it may catch an edge again.
  std::uint64_t catch_from = 0;
};

/// Plain data. What every tick reads comes first, so that a crowd's working set is small.
struct CharacterState {
  Driver driver = Driver::controller;
  bool dead = false;
  /// It is dead and below the world, so it is no longer simulated.
  bool lost = false;
  /// Whether `locks` has any.
  bool has_locks = false;
  /// It has been loaded into a level that has changed, and is to be checked against it on the next tick.
  bool unchecked = false;
  /// Ticks that its own clock is ahead of the world's, modulo 2^64. It is 0 unless it was loaded on another tick than
  /// it was saved on.
  std::uint64_t clock_lead = 0;
  /// Staggers the work that it does only on some ticks. It is the index that it was spawned with.
  std::uint32_t turn = 0;
  Filter filter;
  Input input;
  MotionState motion;
  /// What the last tick's step of the controller, or of a move, reported.
  MotionReport report;
  bool landed_hard = false;
  /// Relative to the feet, in the world's axes.
  Capsule shape;
  float health = 0;
  /// What a revival restores.
  float full_health = 0;
  /// Counts the ticks' events, to keep them in order.
  std::uint32_t events_raised = 0;
  Riding riding;
  CombatState combat;
  MindState mind;

  Playhead playhead;
  Progress progress;
  HangMemory hang;
  /// Given by the game while a cancelled move had no room to end.
  std::optional<Vec3> velocity_after;
  std::uint64_t refused_on = 0;
  Refusals refusals;
  std::optional<Obstacle> obstacle;
  MontageRun run;
  Plan plan;

  /// The game's own; a name is there once for each time that it was locked.
  InlineList<Name, 16> locks;
  VolumeList volumes;
  /// The first tick on which it may enter a path again.
  std::uint64_t no_path_until = 0;
  PathRun path;
  /// Where on its path it began this tick.
  PathMark path_before;

  Agent agent;
};
static_assert(std::is_trivially_copyable_v<CharacterState>);

struct Character {
  /// Its generation stays when the character is removed, so that the next one's differs.
  CharacterId id;
  bool present = false;
  /// The level may not be the one that it was saved in. Every load sets this, so it is not saved.
  bool just_loaded = false;
  Tuning tuning;
  /// Waits for the end of a move, and for room.
  std::optional<Tuning> next_tuning;
  /// Of the move or the path, or the game's own; null when none plays.
  MontageRef montage;
  CharacterState state;
  /// Null unless it is on a path.
  std::shared_ptr<const Path> path;
  std::shared_ptr<const PathKind> path_kind;
  Loadout loadout;
  TreeInstance tree_instance;
};

/// A character's body. The simulation never reads it.
struct PoseInstance {
  /// Null while the character is not posed.
  AnimationSetRef animations;
  Poser poser;
};

/// What navigation remembers for the world as a whole.
struct NavigationState {
  /// A body that has moved lately, and is no part of the mesh before the tick `until`.
  struct Unrest {
    BodyId body;
    std::uint64_t until = 0;
  };
  Vector<Unrest> unrest;
  NavBuildQueue build_queue;
  /// Polygons that searches may still visit; below 0 after a long one.
  std::int64_t search_credit = 0;
  /// The index of the character whose turn to search comes first.
  std::uint32_t search_turn = 0;
};

struct WorldState {
  explicit WorldState(Allocator* host = nullptr)
      : characters(host),
        pose_instances(host),
        vacancies(host),
        markup(host),
        bodies(host),
        arrows(host),
        arrow_loads(host),
        navigation{Vector<NavigationState::Unrest>(host), NavBuildQueue(host)},
        events(host) {}

  float tick_rate = 0;
  std::uint64_t tick = 0;
  std::uint64_t seed = 0;
  /// Some character has, or has had, a behaviour.
  bool has_thinkers = false;
  Vector<Character> characters;
  /// In step with `characters`, as far as the last one that has been posed.
  Vector<PoseInstance> pose_instances;
  /// Places in `characters` to reuse.
  Vector<std::uint32_t> vacancies;
  Markup markup;
  /// The movable bodies, as the last step found them.
  BodyMotions bodies;
  /// In step with one another; and how many have ever been shot.
  Vector<Arrow> arrows;
  Vector<ArrowLoad> arrow_loads;
  std::uint64_t arrows_shot = 0;
  NavigationState navigation;
  /// Of the last step.
  Vector<Event> events;
};

struct RaisedEvent {
  /// The character's index, then its count of events.
  std::uint64_t order = 0;
  Event event;
};

/// What one thread works with.
struct Worker {
  Worker(Kernels kernels, Allocator* host)
      : overflow(TriangleCache::overflow_capacity, kernels, host), raised(host), pushes(host), strikers(host) {}

  TriangleCache overflow;
  Vector<RaisedEvent> raised;
  /// Each with its character's index, then its place among that character's.
  Vector<std::pair<std::uint64_t, Push>> pushes;
  /// Its characters who swing, shoot or warp on this tick.
  Vector<std::uint32_t> strikers;
  Diagnostics diagnostics;
};

struct Simulation : Hosted {
  Simulation(const Scene& level, const WorldDef& definition) : scene(&level), def(definition) {}

  const Scene* scene;
  WorldDef def;
  float tick_seconds = 0;
  WorldState state{def.allocator};
  /// Raised by calls since the last step. A snapshot holds them too.
  Vector<RaisedEvent> raised_by_calls{def.allocator};

  /// One for each place in `state.characters`.
  CachePool caches{def.allocator};
  Vector<Worker> workers{def.allocator};
  Separation separation{def.allocator};
  Battlefield battlefield{def.allocator};
  Reactions default_reactions;
  /// Made when a behaviour first wants one.
  std::vector<WeaponRef> default_weapons;
  Roster roster{def.allocator};
  /// The meshes, and what searches work with.
  std::shared_ptr<struct NavigationMemory> navigation;
  std::shared_ptr<const MoveTable> default_moves;
  /// Baked when it is first wanted.
  AnimationSetRef mannequin;
  /// The scene's revision when characters were last checked against it.
  std::optional<std::uint64_t> checked_revision;
  /// The definitions that saved bytes may name. Made when it is first wanted.
  std::shared_ptr<class DefinitionRegistry> registry;
  DiagnosticLog log;
  TickCost cost;
  /// Of the last step.
  Vector<Push> pushes{def.allocator};
  /// By type. They are shared so that one may replace itself while it runs.
  std::vector<std::pair<Name, std::shared_ptr<const VolumeHandlers>>> volume_handlers;

  /// Null for a stale handle.
  Character* find(CharacterId id);
  /// Makes working memory for every character, so that ticks need not allocate.
  void reserve_for_characters();
  /// Whether the next step will take the level to have changed, because of the scene's revision.
  bool level_has_changed() const { return checked_revision != scene->revision(); }
  /// Call it when `state` has been replaced. `level_changed` says what level_has_changed() is to answer.
  void resume(bool level_changed);
  /// The tick by a character's own clock, which all its memories of ticks go by.
  std::uint64_t tick_of(const CharacterState& character) const { return state.tick + character.clock_lead; }
};

/// The definitions of a CharacterDef, checked, and with the built-in ones for those that it leaves out.
struct Outfit {
  Tuning tuning;
  Loadout loadout;
};
Result<Outfit> outfit_of(const CharacterDef& def, Simulation& simulation);
/// `moves`, which are for the default body, scaled to one of `height` metres.
std::shared_ptr<const MoveTable> moves_for_height(const std::shared_ptr<const MoveTable>& moves, float height);

struct SavedWorld {
  WorldState state;
  Vector<RaisedEvent> raised_by_calls;
  bool level_changed = false;
  /// Only to compare.
  const Scene* scene = nullptr;
  std::uint64_t revision = 0;
};

}  // namespace traceur
