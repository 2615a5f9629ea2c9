// Adding and removing paths, volumes and surfaces. Each call checks everything before it changes anything.
#include <algorithm>

#include "traceur/core/text.hpp"
#include "world/simulation.hpp"

namespace traceur {
namespace {

auto kind_named(Markup& markup, const Name& name) {
  return std::ranges::find_if(markup.kinds, [&](const auto& kind) { return kind->name == name; });
}

Result<> check_room_for_volumes(const Markup& markup, std::size_t count) {
  if (markup.volumes.size() + count <= World::max_volumes) return {};
  return fail("a world holds " + std::to_string(World::max_volumes) + " volumes at most, and each path has two");
}

void remove_from(Simulation& simulation, VolumeId id) {
  for (Character& character : simulation.movement.state.characters) {
    if (!character.volumes.empty()) simulation.movement.context(character).leave_volumes(id);
  }
  simulation.movement.state.markup.volumes.remove(id);
}

}  // namespace

Result<> World::set_surfaces(std::span<const SurfaceDef> surfaces) {
  return simulation_->movement.state.markup.surfaces.assign(surfaces);
}

Result<> World::define_path_kind(const PathKind& kind) {
  if (Result<> checked = validate(kind); !checked) return checked;
  Markup& markup = simulation_->movement.state.markup;
  const auto known = kind_named(markup, kind.name);
  if (known == markup.kinds.end()) {
    markup.kinds.push_back(std::make_shared<const PathKind>(kind));
    return {};
  }
  // Paths of the kind were checked, and given their entries, for its style.
  if ((*known)->style != kind.style) return fail("style may not change, and " + quoted_text(kind.name) + " has one");
  simulation_->navigation.note_new_rules();
  *known = std::make_shared<const PathKind>(kind);
  return {};
}

Result<PathId> World::add_path(const PathDef& def) {
  Markup& markup = simulation_->movement.state.markup;
  const auto kind = kind_named(markup, def.kind);
  if (kind == markup.kinds.end()) return fail("kind " + quoted_text(def.kind) + " has not been defined");
  const PathStyle style = (*kind)->style;
  for (const Result<>& checked : {validate(def, style), check_room_for_volumes(markup, 2)}) {
    if (!checked) return fail(checked.error().message);
  }
  const std::span<const MovableBody> bodies = simulation_->movement.world.scene.movable_bodies();
  if (def.body && std::ranges::find(bodies, def.body, &MovableBody::id) == bodies.end())
    return fail("body is not a movable body of the scene");
  if (markup.vacancies.empty()) {
    markup.vacancies.push_back(static_cast<std::uint32_t>(markup.paths.size()));
    markup.paths.emplace_back();
  }
  Markup::Slot& slot = markup.paths[markup.vacancies.back()];
  slot.id = {markup.vacancies.back(), slot.id.generation + 1};
  markup.vacancies.pop_back();
  slot.path = std::make_shared<const Path>(def);
  slot.kind = static_cast<std::size_t>(kind - markup.kinds.begin());
  if (def.body) {
    slot.entries = {};
    markup.carried_paths.insert(std::ranges::lower_bound(markup.carried_paths, slot.id.index), slot.id.index);
    return slot.id;
  }
  slot.entries = {markup.volumes.add(slot.path->entry_volume(style, true), slot.id, true),
                  markup.volumes.add(slot.path->entry_volume(style, false), slot.id, false)};
  simulation_->navigation.note_markup_change();
  return slot.id;
}

Result<> World::remove_path(PathId id) {
  Markup& markup = simulation_->movement.state.markup;
  if (id.index >= markup.paths.size() || markup.paths[id.index].id != id || !markup.paths[id.index].path) {
    return fail("the path was removed, or never added");
  }
  Markup::Slot& slot = markup.paths[id.index];
  for (Character& character : simulation_->movement.state.characters) {
    if (character.path && character.path->path == slot.path) simulation_->movement.context(character).cancel();
  }
  for (const VolumeId entry : slot.entries) {
    if (entry) remove_from(*simulation_, entry);
  }
  std::erase(markup.carried_paths, id.index);
  simulation_->navigation.note_markup_change();
  slot.path.reset();
  markup.vacancies.push_back(id.index);
  return {};
}

Result<VolumeId> World::add_volume(const VolumeDef& def) {
  Markup& markup = simulation_->movement.state.markup;
  for (const Result<>& checked : {validate(def), check_room_for_volumes(markup, 1)}) {
    if (!checked) return fail(checked.error().message);
  }
  if (simulation_->movement.state.modes->bears_on_links(def.type)) simulation_->navigation.note_markup_change();
  return markup.volumes.add(def);
}

Result<> World::remove_volume(VolumeId id) {
  const Volume* volume = simulation_->movement.state.markup.volumes.find(id);
  if (volume == nullptr) return fail("the volume was removed, or never added");
  if (volume->path) return fail("the volume is the entry of a path, and goes when the path does");
  if (simulation_->movement.state.modes->bears_on_links(volume->def.type)) simulation_->navigation.note_markup_change();
  remove_from(*simulation_, id);
  return {};
}

void World::handle_volumes(const Name& type, VolumeHandlers handlers) {
  auto& all = simulation_->volume_handlers;
  std::erase_if(all, [&](const auto& entry) { return entry.first == type; });
  if (handlers.start || handlers.end)
    all.emplace_back(type, std::make_shared<const VolumeHandlers>(std::move(handlers)));
}

}  // namespace traceur
