#include <algorithm>

#include "world/saving/fields.hpp"
#include "world/saving/records.hpp"

namespace traceur {
namespace {

// No game has run for so long, and so sums of ticks cannot overflow.
constexpr std::uint64_t last_tick = std::uint64_t{1} << 48U;
// Metres a second, m/s² and metres: far past the limits of any weapon.
constexpr float fastest_arrow = 1e4F;
constexpr float most_arrow_gravity = 1e3F;
constexpr float widest_arrow = 100;

void transfer_path(Archive& archive, Markup& markup, Markup::Slot& slot, std::uint32_t place) {
  auto& [id, path, kind, entries] = slot;
  id.index = place;
  bool present = path != nullptr;
  archive(id.generation, present);
  if (!present) return;
  PathDef def = path ? path->def : PathDef{};
  kind = static_cast<std::size_t>(archive.number(kind, 4));
  archive(def, entries[0], entries[1]);
  if (!archive.reading()) return;
  const bool valid = id && kind < markup.kinds.size() && validate(def, markup.kinds[kind]->style);
  if (!archive.expect(valid && (def.body ? !entries[0] && !entries[1] : entries[0] != entries[1]),
                      "a path is not valid"))
    return;
  if (def.body) markup.carried_paths.push_back(place);
  path = std::make_shared<const Path>(std::move(def));
}

// Each fixed path has two entries, and each entry has its path.
bool are_joined(const Markup& markup) {
  std::size_t entries = 0;
  markup.volumes.for_each([&](const Volume& volume) { entries += volume.path ? 1 : 0; });
  return entries == 2 * (markup.paths.size() - markup.vacancies.size() - markup.carried_paths.size()) &&
         std::ranges::all_of(markup.paths, [&](const Markup::Slot& slot) {
           return !slot.path || slot.path->def.body || std::ranges::all_of(slot.entries, [&](VolumeId id) {
             const Volume* entry = markup.volumes.find(id);
             return entry != nullptr && entry->path == slot.id;
           });
         });
}

void transfer_markup(Record& record, Markup& markup) {
  // Those that are carried are noted as they are read.
  [[maybe_unused]] auto& [kinds, paths, vacancies, carried_paths, volumes, surfaces] = markup;
  Archive& archive = record.archive;
  transfer_list(archive, kinds, World::max_volumes, [&](auto& kind) { record.references.require(kind); });
  std::uint32_t place = 0;
  transfer_list(archive, paths, World::max_volumes,
                [&](Markup::Slot& slot) { transfer_path(archive, markup, slot, place++); });
  transfer_list(archive, vacancies);
  expect_vacancies(archive, vacancies, paths.size(),
                   [&](std::uint32_t at) { return markup.paths[at].path != nullptr; });
  archive(volumes);
  if (archive.version() >= 2) archive(surfaces);
  if (archive.reading() && archive.ok()) archive.expect(are_joined(markup), "a path and its entries do not agree");
}

void transfer_characters(Record& record, MovementState& world, CombatWorld& combat, NavigationState& navigation,
                         AiState& ai, Vector<PoseControls>& controls) {
  Archive& archive = record.archive;
  const Vector<TreeInstance>& before = record.simulation.ai.state.instances;
  if (archive.reading()) world.characters.reserve(before.size());
  std::uint32_t count = 0;
  transfer_list(archive, world.characters, World::max_characters, [&](Character& character) {
    const std::uint32_t index = character.id.index = count++;
    if (archive.reading()) {
      world.mode_memory.resize(count * world.modes->words());
      combat.fighters.emplace_back();
      navigation.agents.emplace_back();
      ai.instances.emplace_back();
      controls.emplace_back();
    }
    archive(character.id.generation, character.present);
    if (!character.present || !archive.expect(character.id.generation != 0, "a character has no handle")) return;
    const TreeRef usual = index < before.size() ? before[index].behavior.tree : nullptr;
    transfer_character(record, parts_of(index, world, combat, navigation, ai, controls), world.markup, usual, false);
    if (ai.instances[index].mind.period != 0) ai.has_thinkers = true;
  });
  transfer_list(archive, world.vacancies);
  expect_vacancies(archive, world.vacancies, world.characters.size(),
                   [&](std::uint32_t at) { return world.characters[at].present; });
}

void transfer_arrows(Record& record, CombatWorld& world) {
  Archive& archive = record.archive;
  std::size_t place = 0;
  transfer_list(archive, world.arrows, 64 + 5 * world.fighters.size(), [&](Arrow& arrow) {
    auto& [flight, reaction] = archive.reading() ? world.arrow_loads.emplace_back() : world.arrow_loads[place++];
    archive(arrow, flight);
    record.references.transfer(reaction);
    archive.expect(arrow.shooter.index < world.fighters.size(), "an arrow has no shooter");
    archive.expect(glm::length(arrow.velocity) <= fastest_arrow && glm::length(arrow.direction) < 2 &&
                       std::abs(flight.gravity) <= most_arrow_gravity && flight.radius >= 0 &&
                       flight.radius <= widest_arrow && flight.damage >= 0 && std::abs(flight.push) <= widest_arrow,
                   "an arrow's numbers are out of range");
  });
}

// Those of the pose are left out with it, so that a posed client and an unposed server save the same bytes.
template <typename Item, typename EventOf>
void transfer_events(Archive& archive, Vector<Item>& items, std::size_t characters, const EventOf& event_of) {
  Vector<Item> kept(items.get_allocator());
  for (Item& item : items) {
    if (!is_pose_event(event_of(item).kind)) kept.push_back(item);
  }
  transfer_list(archive, archive.reading() ? items : kept, ~0U, [&](Item& item) {
    archive(event_of(item));
    archive.expect(event_of(item).character.index < characters, "an event has no character");
  });
}

}  // namespace

void transfer_world(Record& record, MovementState& movement, CombatWorld& combat, NavigationState& navigation,
                    AiState& ai, Vector<PoseControls>& controls) {
  // What is in step with the characters goes with each, and `has_thinkers` follows from them. Modes are named where
  // used.
  [[maybe_unused]] auto& [tick, characters, vacancies, modes, mode_memory, markup, bodies, events, raised_by_calls] =
      movement;
  [[maybe_unused]] auto& [fighters, arrows, arrow_loads, arrows_shot] = combat;
  [[maybe_unused]] auto& [seed, has_thinkers, instances] = ai;
  Archive& archive = record.archive;
  archive(tick, seed, arrows_shot, bodies);
  const std::vector<bool> is_implied =
      archive.reading() ? std::vector<bool>() : record.simulation.navigation.find_implied();
  transfer_navigation(archive, navigation, *modes, is_implied, record.implied);
  archive.expect(tick < last_tick, "the tick is out of range");
  transfer_markup(record, markup);
  transfer_characters(record, movement, combat, navigation, ai, controls);
  transfer_arrows(record, combat);
  transfer_events(archive, events, characters.size(), [](Event& event) -> Event& { return event; });
  transfer_events(archive, raised_by_calls, characters.size(),
                  [](RaisedEvent& raised) -> Event& { return raised.event; });
}

}  // namespace traceur
