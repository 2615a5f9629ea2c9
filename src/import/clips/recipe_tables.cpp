#include "import/clips/recipe_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "traceur/pose/limbs.hpp"
#include "traceur/pose/pose.hpp"

namespace traceur::io {
namespace {

// Metres.
constexpr float furthest = 100;

bool has_obstacle(Role role) { return role == Role::over || role == Role::onto; }

void read_flag(const Value& entry, std::string_view key, bool& flag) {
  if (const Value* value = entry.find(key)) flag = value->boolean();
}

std::vector<Marker> read_markers(const Value* list, std::string_view owner, const Excerpt& excerpt) {
  std::vector<Marker> markers;
  for (const Value& entry : list != nullptr ? list->tables(Montage::max_notifies) : std::span<const Value>()) {
    entry.allow_keys({"name", "at"});
    markers.push_back({read_name(entry.require("name", owner)), excerpt.read_time(entry.require("at", owner))});
  }
  return markers;
}

template <typename Window>
void read_stretch(const Value& entry, std::string_view owner, const Excerpt& excerpt, Window& window) {
  const Value& end = entry.require("end", owner);
  const float first = excerpt.read_time(entry.require("begin", owner));
  const float second = excerpt.read_time(end);
  if (second <= first) end.refuse("end must come after begin, as the clip plays");
  window.begin = first;
  window.end = second;
}

template <typename Window>
void read_offset(const Value& entry, Recipe::Given<Window>& given) {
  const Value* offset = entry.find("offset");
  given.has_offset = offset != nullptr;
  if (offset == nullptr) return;
  const std::span<const Value> parts = offset->list(3, "[left, up, forward]");
  for (int axis = 0; axis < 3; ++axis) given.window.offset[axis] = parts[axis].single(-furthest, furthest, "m");
}

// A move or a path supplies only its own targets. A game's own montage may name any.
Name read_target(const Value& value, const Slot& slot) {
  if (slot.role == Role::action) return read_name(value);
  Words targets;
  for (const WarpWindow& warp : slot.montage->warps) {
    if (std::ranges::count(targets, warp.target.view()) == 0) targets.push_back(warp.target.view());
  }
  if (targets.empty()) value.refuse(fmt::format("{} has no targets", slot.name.view()));
  return targets[value.choice(targets)];
}

Recipe::Given<WarpWindow> read_warp(const Value& entry, const Slot& slot, const Excerpt& excerpt) {
  entry.allow_keys({"target", "begin", "end", "translation", "rotation", "ignore_height", "offset"});
  Recipe::Given<WarpWindow> given{{read_target(entry.require("target", "a warp"), slot)}};
  read_stretch(entry, "a warp", excerpt, given.window);
  read_flag(entry, "translation", given.window.translation);
  read_flag(entry, "rotation", given.window.rotation);
  read_flag(entry, "ignore_height", given.window.ignore_height);
  read_offset(entry, given);
  return given;
}

Recipe::Given<HoldWindow> read_hold(const Value& entry, const Slot& slot, const Excerpt& excerpt) {
  entry.allow_keys({"limb", "begin", "end", "target", "on_wall", "offset"});
  Words limbs;
  for (const Limb limb : all_limbs) limbs.push_back(name_of(limb));
  Recipe::Given<HoldWindow> given{{all_limbs[entry.require("limb", "a hold").choice(limbs)]}};
  read_stretch(entry, "a hold", excerpt, given.window);
  if (const Value* target = entry.find("target")) given.window.target = read_target(*target, slot);
  read_flag(entry, "on_wall", given.window.on_wall);
  read_offset(entry, given);
  return given;
}

void read_timeline(const Value& entry, const Slot& slot, const Excerpt& excerpt, Recipe& recipe) {
  recipe.sections = read_markers(entry.find("sections"), "a section", excerpt);
  recipe.notifies = read_markers(entry.find("notifies"), "a notify", excerpt);
  if (const Value* list = entry.find("windows")) {
    for (const Value& window : list->tables(Montage::max_windows)) {
      window.allow_keys({"name", "begin", "end"});
      read_stretch(window, "a window", excerpt,
                   recipe.windows.emplace_back(NotifyWindow{read_name(window.require("name", "a window"))}));
    }
  }
  if (const Value* list = entry.find("warps")) {
    recipe.warps.emplace();
    for (const Value& warp : list->tables(Montage::max_warps)) recipe.warps->push_back(read_warp(warp, slot, excerpt));
  }
  if (const Value* list = entry.find("holds")) {
    recipe.holds.emplace();
    for (const Value& hold : list->tables(Montage::max_holds)) recipe.holds->push_back(read_hold(hold, slot, excerpt));
  }
}

}  // namespace

float Excerpt::read_time(const Value& value) const {
  // Seconds. A time that was copied from a display of two decimals may be just outside.
  constexpr float rounding = 0.006F;
  const float time = value.single(-unlimited, unlimited, "s");
  const auto [low, high] = std::minmax(from, to);
  if (time < low - rounding || time > high + rounding) {
    value.refuse(
        fmt::format("{:g} s is outside the part of the clip that plays, from {:.2f} to {:.2f}", time, low, high));
  }
  return ramp(time, from, to) * length;
}

Words recipe_keys(const Slot& slot) {
  Words keys{"root_motion", "turn"};
  const bool is_move = has_obstacle(slot.role) || slot.role == Role::leap || slot.role == Role::along_ground;
  if (is_move || slot.role == Role::gait || slot.role == Role::sidling_cycle) keys.emplace_back("speed");
  if (has_obstacle(slot.role)) keys.emplace_back("edge");
  if (slot.role == Role::over) keys.emplace_back("depth");
  if (slot.role == Role::action) keys.emplace_back("upper_body");
  if (slot.montage || slot.role == Role::action) {
    keys.insert(keys.end(), {"sections", "notifies", "windows", "warps", "holds"});
  }
  return keys;
}

Recipe read_recipe(const Value& entry, const Slot& slot, const Excerpt& excerpt) {
  Recipe recipe;
  if (!entry.is_table()) return recipe;
  if (const Value* source = entry.find("root_motion")) {
    recipe.root_motion =
        static_cast<RootSource>(source->choice({enum_names<RootSource>.begin(), enum_names<RootSource>.end()}));
  }
  if (const Value* turn = entry.find("turn")) recipe.turn = turn->single(-360, 360, "degrees");
  if (const Value* speed = entry.find("speed")) recipe.speed = speed->single(0.1F, 100, "m/s");
  if (const Value* edge = entry.find("edge")) {
    const std::span<const Value> parts = edge->list(2, "[up, forward]");
    recipe.edge = {parts[0].single(0.1F, furthest, "m"), parts[1].single(0, furthest, "m")};
  }
  if (const Value* depth = entry.find("depth")) recipe.depth = depth->single(0, furthest, "m");
  if (const Value* upper = entry.find("upper_body")) recipe.upper_body = upper->boolean();
  read_timeline(entry, slot, excerpt, recipe);
  recipe.may_trim =
      std::ranges::none_of(Words{"from", "to", "edge", "sections", "notifies", "windows", "warps", "holds"},
                           [&](std::string_view key) { return entry.find(key) != nullptr; });
  return recipe;
}

}  // namespace traceur::io
