// A world's navigation: its state, its stage of the tick, and the questions that any stage may ask of the navmesh.
#pragma once

#include "combat/combat_system.hpp"
#include "navigation/mesh/builder.hpp"
#include "navigation/query/search.hpp"
#include "navigation/steering/path_follower.hpp"
#include "traceur/core/random.hpp"

namespace traceur {

/// A snapshot copies it.
struct NavigationState {
  /// A body that has moved lately, or is a door or a lift, and is no part of the mesh before the tick `until`.
  struct Unrest {
    BodyId body;
    std::uint64_t until = 0;
  };

  explicit NavigationState(Allocator* host = nullptr)
      : agents(host), unrest(host), tiles(host), build_queue(host), long_searches(host), superseded(host) {}

  /// In step with the characters.
  Vector<Agent> agents;
  Vector<Unrest> unrest;
  NavTileSet tiles;
  NavBuildQueue build_queue;
  /// The tile set has been told of the change that the next tick will find in the scene.
  bool knows_of_change = false;
  /// The oldest first; and the pieces that have been replaced since that one began.
  Vector<LongSearch> long_searches;
  NavTileSet superseded;
  /// Polygons that searches may still visit; below 0 after a long one.
  std::int64_t search_credit = 0;
  /// The index of the character whose turn to search comes first.
  std::uint32_t search_turn = 0;
};

struct ImpliedPiece {
  BuildItem piece;
  bool has_trials = true;
};

class NavigationSystem {
 public:
  /// `work_rate` is WorldDef::navigation_work.
  NavigationSystem(const CombatSystem& combat, float work_rate);

  Agent& of(const Character& character) { return state.agents[character.id.index]; }
  const Agent& of(const Character& character) const { return state.agents[character.id.index]; }
  /// Makes the working memory for every character, so that ticks need not allocate.
  void reserve();
  /// After a path, or a volume that bears on links, may have changed; and after a kind of path or a mode has.
  void note_markup_change();
  void note_new_rules();
  /// After the state has been replaced.
  void resume();

  /// Once in a tick, after the bodies' motions and the volumes' index, and before any of the functions below.
  void refresh(bool level_changed);
  /// The stage: after thinking, and before planning. For each agent that is under way it writes `move`, `gait`,
  /// `traverse`, `jump`, `drop` and `crouch` of the input, and clears them once when it ends. It leaves every other
  /// field alone.
  void navigate();

  // Any thread may ask these, with its own worker and character. Each uses the mesh for the character's size. Where
  // that has yet to be built, the answer is empty, and the character's agent `lacks` the piece.

  /// The nearest place on the mesh, within `reach` metres of `place` to the side, above and below.
  std::optional<Point> nearest_on_mesh(const Character& character, std::size_t worker, Point place, float reach);
  /// A place within `radius` metres of `around` that can be walked to from there. Empty if `around` is off the mesh.
  std::optional<Point> random_on_mesh(const Character& character, std::size_t worker, Point around, float radius,
                                      Random& random);

  // Between ticks. These build at once whatever they need.
  NavMeshQuery fresh_navmesh(const Character& character);
  Result<std::vector<RoutePoint>> find_route(const Character& character, Point from, const Goal& goal);
  /// `level_changed` says whether the next tick will find that it has.
  Result<> build(const Character& character, const Box& region, bool level_changed);

  // For snapshots and saved meshes, in mesh/storing.cpp.
  /// The state, in memory that outlives the host's allocator.
  NavigationState copy_state();
  /// Which of the tile set's pieces are what building them now would give, so that a snapshot can leave them out.
  std::vector<bool> find_implied();
  /// Builds those that a snapshot has left out, if anybody can use them.
  void build_implied(std::span<const ImpliedPiece> pieces);
  /// The character's pieces in `region`, with the meshes that their links depend on and without their trials.
  Result<NavTileSet> pieces_in(const Character& character, const Box& region);
  /// Takes those, unless they are for another character or another level.
  Result<> adopt(const Character& character, const NavTileSet& pieces, bool level_changed);

  NavigationState state;

 private:
  void update_tile_cache();
  NavMeshQuery navmesh_for(const Character& character, std::size_t worker);
  std::uint64_t ticks_in(float seconds) const;
  bool is_due(const Character& character, std::uint64_t thoughts) const;
  AgentContext::Activity activity_of(const MovementContext& context, const ModeStatus& status) const;
  AgentContext context_of(Character& character, std::size_t worker);
  CrowdAgent crowd_agent_of(Character& character);
  void note_unrest();
  void report_end(Character& character, std::size_t worker);

  // Searching, in query/search_scheduling.cpp.
  bool can_search(Character& character);
  void choose_searchers();
  void build_ahead(const Character& character);
  std::size_t search_for(Character& character, std::size_t worker, std::size_t most_polygons);
  void take_outcome(Character& character, std::size_t worker, NavMeshQuery& navmesh, GoalStatus outcome,
                    const Search& search, const std::optional<BuildItem>& doubt);
  void drop_stray_searches();
  /// Returns whether the first long search is over.
  bool advance_long_search(std::int64_t polygons);
  void run_searches();

  // Spreading the building of the navmesh over ticks, in mesh/scheduling.cpp. Agents say what they lack, and wait.
  bool spreads() const { return work_rate_ > 0; }
  /// For use in a tick. Where building is spread, this has only what has been made so far.
  NavMeshQuery navmesh_so_far(const Character& character, std::size_t worker);
  /// Whether the query lacked something, so that what it answered is void. The agent then waits for that piece.
  bool must_wait(const NavMeshQuery& navmesh, Agent& agent) const;
  /// Before the searches: orders what agents lack, does the tick's share of the building, and ends the waits of those
  /// whose pieces are made. Returns whether a long step took twice that share, and then the searches wait a tick.
  bool build_share();
  bool is_for(const Character& character, const BuildItem& piece);
  /// Any character whose piece it is, or null.
  const Character* user_of(const BuildItem& piece);
  void drop_unused_agent_types();
  void order_lacks();
  void order_checks();
  Work advance_job(bool links);
  bool do_jobs();
  void note_level_change(bool level_changed);
  Result<std::vector<TileKey>> build_in_cache(const Character& character, const Box& region);

  const CombatSystem& combat_;
  MovementSystem& movement_;
  float work_rate_;
  Allocator* host_;
  // Working memory, which never changes a result.
  NavTileCache tile_cache_;
  Builder builder_{tile_cache_, state.tiles, state.build_queue, state.superseded};
  /// One for each worker.
  Vector<Search> searches_{host_};
  Vector<Vector<LongSearch>> unfinished_{host_};
  /// The first long search, as far as it has gone.
  Search long_search_{host_};
  Crowd crowd_{host_};
  Vector<BodyId> moving_{host_};
  /// The indices of the characters that steer on this tick, of those that wait for building, and of those that search.
  Vector<std::uint32_t> agents_{host_};
  Vector<std::uint32_t> waiters_{host_};
  Vector<std::uint32_t> searchers_{host_};
  /// In step with `searchers_`.
  Vector<std::size_t> work_{host_};
  Vector<TileKey> tiles_wanted_{host_};
  /// The last copy of the tile set that was made on the heap, and what it was copied from.
  NavTileSet on_heap_;
  NavTileSet copied_;
};

/// Seconds between an agent's looks at the others; and the looks between two at the level.
inline constexpr float thinking_interval = 0.1F;
inline constexpr std::uint64_t thoughts_per_check = 4;

inline AgentType agent_type_of(const Character& character) {
  return {character.tuning.controller, character.tuning.moves, character.filter, &character.tuning};
}

}  // namespace traceur
