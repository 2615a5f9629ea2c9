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
  /// A body that has moved lately, and is no part of the mesh before the tick `until`.
  struct Unrest {
    BodyId body;
    std::uint64_t until = 0;
  };

  explicit NavigationState(Allocator* host = nullptr) : agents(host), unrest(host), build_queue(host) {}

  /// In step with the characters.
  Vector<Agent> agents;
  Vector<Unrest> unrest;
  NavBuildQueue build_queue;
  /// Polygons that searches may still visit; below 0 after a long one.
  std::int64_t search_credit = 0;
  /// The index of the character whose turn to search comes first.
  std::uint32_t search_turn = 0;
};

class NavigationSystem {
 public:
  /// `work_rate` is WorldDef::navigation_work.
  NavigationSystem(const CombatSystem& combat, float work_rate);

  Agent& of(const Character& character) { return state.agents[character.id.index]; }
  const Agent& of(const Character& character) const { return state.agents[character.id.index]; }
  /// Makes the working memory for every character, so that ticks need not allocate.
  void reserve();
  /// After a path, a kind of path, a mode, or a volume that bears on links may have changed.
  void note_markup_change() { tile_cache_.note_markup_change(); }

  /// Once in a tick, after the bodies' motions and the volumes' index, and before any of the functions below.
  void refresh();
  /// The stage: after thinking, and before planning. For each agent that is under way it writes `move`, `gait`,
  /// `traverse`, `jump` and `drop` of the input, and clears them once when it ends. It leaves every other field alone.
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
  Result<> build(const Character& character, const Box& region);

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

  // Searching.
  bool can_search(Character& character);
  void choose_searchers();
  void build_ahead(const Character& character);
  void report_end(Character& character, std::size_t worker);
  std::size_t search_for(Character& character, std::size_t worker);
  void run_searches();

  // Spreading the building of the navmesh over ticks, in mesh/scheduling.cpp. Agents say what they lack, and wait.
  bool spreads() const { return work_rate_ > 0; }
  /// For use in a tick. Where building is spread, this has only what has been made so far.
  NavMeshQuery navmesh_so_far(const Character& character, std::size_t worker);
  /// Whether the query lacked something, so that what it answered is void. The agent then waits for that piece.
  bool must_wait(const NavMeshQuery& navmesh, Agent& agent) const;
  /// Before the searches: orders what agents lack, does the tick's share of the building, and ends the waits of those
  /// whose pieces are made.
  void build_share();
  bool is_for(const Character& character, const BuildItem& piece);
  void order_lacks();
  void do_jobs();

  const CombatSystem& combat_;
  MovementSystem& movement_;
  float work_rate_;
  Allocator* host_;
  // Working memory, which never changes a result.
  NavTileCache tile_cache_;
  Builder builder_{tile_cache_, host_};
  /// One for each worker.
  Vector<Search> searches_{host_};
  Crowd crowd_{host_};
  Vector<BodyId> moving_{host_};
  /// The indices of the characters that steer on this tick, of those that wait for building, and of those that search.
  Vector<std::uint32_t> agents_{host_};
  Vector<std::uint32_t> waiters_{host_};
  Vector<std::uint32_t> searchers_{host_};
  /// In step with `searchers_`.
  Vector<std::size_t> work_{host_};
  Vector<TileKey> tiles_wanted_{host_};
};

inline AgentType agent_type_of(const Character& character) {
  return {character.tuning.controller, character.tuning.moves, character.filter, &character.tuning};
}

}  // namespace traceur
