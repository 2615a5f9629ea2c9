#include "import/clips/slots.hpp"

#include <algorithm>

#include "traceur/pose/mannequin.hpp"
#include "traceur/traversal/move_table.hpp"
#include "traceur/traversal/path.hpp"

namespace traceur::io {
namespace {

Role role_of(MoveKind kind) {
  using enum MoveKind;
  if (kind == hurdle || kind == vault || kind == wall_vault) return Role::over;
  if (kind == mantle || kind == climb) return Role::onto;
  if (kind == roll || kind == slide) return Role::along_ground;
  return kind == leap ? Role::leap : Role::routed;
}

// For a clip that has no montage.
Role role_of(const Clip& clip) {
  const std::string_view name = clip.name.view();
  if (clip.velocity != Vec3(0.0F)) return Role::gait;
  if (name == "fall" || name.starts_with("jump")) return Role::air;
  if (name.starts_with("get_up")) return Role::get_up;
  return clip.loops || name.ends_with("_stance") ? Role::rest : Role::layer;
}

std::vector<Slot> montage_slots() {
  std::vector<Slot> all;
  const auto add = [&all](const MontageRef& montage, Role role, float lowest = 0, const WeaponRef& weapon = {}) {
    if (!montage || std::ranges::count(all, montage->name, &Slot::name) > 0) return;
    all.push_back({montage->name, role, nullptr, montage, lowest, weapon});
  };
  const MoveTable table = default_move_table();
  for (const MoveRow& row : table.rows) add(find_montage(table, row.montage), role_of(row.kind), row.height.low);
  for (const PathKind& kind : default_path_kinds()) {
    for (const PathMontages& way : {kind.left_or_up, kind.right_or_down}) {
      add(way.entry, Role::routed);
      add(way.cycle, kind.style == PathStyle::ladder ? Role::ladder_cycle : Role::sidling_cycle);
      add(way.exit, Role::routed);
    }
    add(kind.slide, Role::routed);
  }
  for (const WeaponRef& weapon : default_weapons()) {
    for (const MontageRef& montage : {weapon->equip, weapon->stow}) add(montage, Role::action, 0, weapon);
    for (const Attack& attack : weapon->attacks) add(attack.montage, Role::action, 0, weapon);
  }
  const Reactions reactions = default_reactions();
  add(reactions.backstep, Role::action);
  add(reactions.damaged, Role::action);
  add(reactions.dead, Role::dead);
  return all;
}

std::vector<Slot> slots_for(const std::vector<Clip>& clips) {
  std::vector<Slot> all = montage_slots();
  for (const Clip& clip : clips) {
    const auto known = std::ranges::find(all, clip.name, &Slot::name);
    (known != all.end() ? *known : all.emplace_back(Slot{clip.name, role_of(clip)})).clip = &clip;
  }
  // A set may have these, though the mannequin does without.
  for (const std::string_view gait : {"walk", "run", "sprint", "crouch_walk"}) {
    for (const std::string_view way : {"_left", "_right", "_back"}) {
      const Name name(std::string(gait).append(way));
      if (std::ranges::count(all, name, &Slot::name) == 0) all.push_back({name, Role::gait});
    }
  }
  Slot resting = *std::ranges::find(all, Name("ladder_up"), &Slot::name);
  all.push_back({"ladder_idle", Role::ladder_cycle, resting.clip});
  return all;
}

}  // namespace

std::span<const Slot> slots() {
  static const std::vector<Clip> clips = mannequin_clips();
  static const std::vector<Slot> all = slots_for(clips);
  return all;
}

}  // namespace traceur::io
