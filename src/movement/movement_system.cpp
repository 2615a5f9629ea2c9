#include "movement/movement_system.hpp"

#include <algorithm>

namespace traceur {

MovementSystem::MovementSystem(const Scene& scene, const Def& definition, MovementListener& listener)
    : def(definition), world{scene,    state.modes, state.markup,      state.bodies,
                             listener, state.tick,  1 / def.tick_rate, def.kill_depth} {
  state.modes = std::make_shared<const ModeSet>();
  for (PathKind& kind : default_path_kinds())
    state.markup.kinds.push_back(std::make_shared<const PathKind>(std::move(kind)));
  const std::size_t count = def.tasks != nullptr ? std::max<std::size_t>(def.tasks->worker_count(), 1) : 1;
  for (std::size_t i = 0; i < count; ++i) workers.emplace_back(def.kernels, def.allocator);
}

Character* MovementSystem::find(CharacterId id) {
  if (id.index >= state.characters.size()) return nullptr;
  Character& character = state.characters[id.index];
  return character.present && character.id == id ? &character : nullptr;
}

void MovementSystem::reserve() {
  state.mode_memory.resize(state.characters.size() * state.modes->words());
  caches.provide_for(state.characters.size(), def.kernels);
  // Enough for every character to strike, and to be struck in the middle of its swing, on the same tick.
  const std::size_t events = 64 + 8 * state.characters.capacity();
  state.events.reserve(events);
  state.raised_by_calls.reserve(64 + state.characters.capacity());
  for (Worker& worker : workers) worker.raised.reserve(events);
  // Enough for every character to be pushing two bodies.
  pushes.reserve(64 + 2 * state.characters.capacity());
  for (Worker& worker : workers) worker.pushes.reserve(pushes.capacity());
}

Result<> MovementSystem::add_mode(const MovementMode& mode) {
  return state.modes->with(mode).map([this](ModeSet modes) {
    // A new mode's memory goes after the others'.
    Vector<std::uint64_t> memory(state.characters.size() * modes.words(), def.allocator);
    for (const Character& character : state.characters) {
      std::copy_n(state.memory_of(character), state.modes->words(), memory.data() + character.id.index * modes.words());
    }
    state.mode_memory = std::move(memory);
    state.modes = std::make_shared<const ModeSet>(std::move(modes));
  });
}

void MovementSystem::prefetch_character(std::size_t index) const {
  if (index >= state.characters.size()) return;
  constexpr std::size_t usually_read = 1024;  // bytes
  const Character& character = state.characters[index];
  prefetch(&character, usually_read);
  prefetch(&character.volumes);
  world.listener.prefetch_character(index);
}

void MovementSystem::publish_pushes() {
  auto& all = workers.front().pushes;
  for (Worker& worker : std::span(workers).subspan(1)) {
    all.insert(all.end(), worker.pushes.begin(), worker.pushes.end());
    worker.pushes.clear();
  }
  std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  pushes.clear();
  for (const auto& entry : all) pushes.push_back(entry.second);
  all.clear();
}

void MovementSystem::publish_events() {
  Vector<RaisedEvent>& all = workers.front().raised;
  for (Worker& worker : std::span(workers).subspan(1)) {
    all.insert(all.end(), worker.raised.begin(), worker.raised.end());
    worker.raised.clear();
  }
  std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.order < b.order; });
  state.events.clear();
  for (Vector<RaisedEvent>* some : {&state.raised_by_calls, &all}) {
    for (const RaisedEvent& raised : *some) {
      state.events.push_back(raised.event);
      state.characters[raised.event.character.index].events_raised = 0;
    }
    some->clear();
  }
}

}  // namespace traceur
