// The characters of one world, as far as they move: their state, which a snapshot copies, and working memory, which
// never changes a result.
#pragma once

#include <cstddef>

#include "collision/cache_pool.hpp"
#include "core/parallel.hpp"
#include "core/prefetch.hpp"
#include "movement/context.hpp"
#include "traceur/core/task_runner.hpp"

namespace traceur {

struct MovementState {
  explicit MovementState(Allocator* host = nullptr)
      : characters(host),
        vacancies(host),
        mode_memory(host),
        markup(host),
        bodies(host),
        events(host),
        raised_by_calls(host) {}

  std::uint64_t* memory_of(const Character& character) {
    return mode_memory.data() + character.id.index * modes->words();
  }

  std::uint64_t tick = 0;
  Vector<Character> characters;
  /// Places in `characters` to reuse.
  Vector<std::uint32_t> vacancies;
  std::shared_ptr<const ModeSet> modes;
  /// ModeSet::words() for each place in `characters`.
  Vector<std::uint64_t> mode_memory;
  Markup markup;
  /// The movable bodies, as the last step found them.
  BodyMotions bodies;
  /// Of the last step; and those that calls have raised since.
  Vector<Event> events;
  Vector<RaisedEvent> raised_by_calls;
};

/// What one thread works with.
struct Worker {
  Worker(Kernels kernels, Allocator* host)
      : overflow(TriangleCache::overflow_capacity, kernels, host), raised(host), pushes(host) {}

  TriangleCache overflow;
  Vector<RaisedEvent> raised;
  /// Each with its character's index, then its place among that character's.
  Vector<std::pair<std::uint64_t, Push>> pushes;
  Diagnostics diagnostics;
};

class MovementSystem {
 public:
  /// As in WorldDef.
  struct Def {
    float tick_rate;
    float kill_depth;
    TaskRunner* tasks;
    Kernels kernels;
    Allocator* allocator;
  };

  MovementSystem(const Scene& scene, const Def& definition, MovementListener& listener);
  MovementSystem(const MovementSystem&) = delete;
  MovementSystem& operator=(const MovementSystem&) = delete;

  /// Null for a stale handle.
  Character* find(CharacterId id);
  /// Makes working memory for every character, so that ticks need not allocate.
  void reserve();
  Result<> add_mode(const MovementMode& mode);
  /// The tick by a character's own clock, which all its memories of ticks go by.
  std::uint64_t tick_of(const Character& character) const { return state.tick + character.clock_lead; }

  /// For a stage of a tick; and for a call between ticks.
  MovementContext context(Character& character, std::size_t worker) { return context(character, worker, false); }
  MovementContext context(Character& character) { return context(character, 0, true); }

  /// Whether most characters query the level in a stage.
  enum class Queries : std::uint8_t { seldom, mostly };
  /// Calls `work(character, worker)` for those who are awake, on all the threads.
  template <typename Work>
  void for_each_character(Queries queries, const Work& work) {
    for_each_range(def.tasks, state.characters.size(), [&](std::size_t begin, std::size_t end, std::size_t worker) {
      for (std::size_t index = begin; index < end; ++index) {
        prefetch_character(index + 1);
        // Past `end`, another thread may be writing to them.
        if (queries == Queries::mostly && index + 3 < end) caches.prefetch_after(index);
        if (is_awake(state.characters[index])) work(state.characters[index], worker);
      }
    });
  }
  /// Starts to fetch what most stages read of the character at `index`, if there is one.
  void prefetch_character(std::size_t index) const;
  /// Each gathers what the workers have, in order of character.
  void publish_pushes();
  void publish_events();

  const Def def;
  MovementState state{def.allocator};
  const MovementWorld world;
  /// One for each place in `state.characters`.
  CachePool caches{def.allocator};
  Vector<Worker> workers{def.allocator};
  /// Of the last step.
  Vector<Push> pushes{def.allocator};

 private:
  MovementContext context(Character& character, std::size_t worker, bool between_ticks) {
    Worker& own = workers[worker];
    return {world,
            character,
            {state.memory_of(character), caches[character.id.index], own.overflow,
             between_ticks ? state.raised_by_calls : own.raised, own.diagnostics, between_ticks},
            character.mode};
  }
};

}  // namespace traceur
