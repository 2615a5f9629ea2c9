// Puts an animation set to use.
#include "traceur/io/animations.hpp"

#include <algorithm>

#include "import/clips/bake.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur {
namespace {

// Returns whether it was replaced.
bool replace(MontageRef& montage, const Animations& animations) {
  const auto own = std::ranges::find_if(
      animations.montages, [&](const MontageRef& other) { return montage && other->name == montage->name; });
  if (own != animations.montages.end()) montage = *own;
  return own != animations.montages.end();
}

bool is_own(const Animations& animations, const Name& montage) {
  return std::ranges::count(animations.montages, montage, &Montage::name) > 0;
}

// A set's own move goes ahead of the built-in ways for particular speeds, which then serve where it cannot.
void put_own_rows_first(MoveTable& table, const Animations& animations) {
  for (auto row = table.rows.begin(); row != table.rows.end(); ++row) {
    const auto gives_way = [&](const MoveRow& other) {
      return other.kind == row->kind && other.speed != Range{} && !is_own(animations, other.montage);
    };
    if (is_own(animations, row->montage)) std::rotate(std::find_if(table.rows.begin(), row, gives_way), row, row + 1);
  }
}

// Each gait must be faster than the one before, so a built-in one makes way for the user's. The first `built_in` clips
// are built in.
void keep_gaits_in_order(std::vector<Clip>& clips, std::size_t built_in) {
  constexpr float least_ratio = 1.1F;
  std::vector<Clip*> gaits;
  for (const Name name : {"walk", "run", "sprint"}) {
    gaits.push_back(&*std::find_if(clips.rbegin(), clips.rend(), [&](const Clip& clip) { return clip.name == name; }));
  }
  const auto speed = [&](std::size_t gait) { return glm::length(gaits[gait]->velocity); };
  const auto is_users = [&](std::size_t gait) { return gaits[gait] >= clips.data() + built_in; };
  const auto set_speed = [&](std::size_t gait, float wanted) {
    const float rate = wanted / speed(gait);
    gaits[gait]->length /= rate;
    gaits[gait]->velocity *= rate;
  };
  if (!is_users(1) && (is_users(0) || is_users(2))) {
    const float low = is_users(0) ? speed(0) * least_ratio : 0.0F;
    const float high = is_users(2) ? speed(2) / least_ratio : unlimited;
    set_speed(1, low < high ? glm::clamp(speed(1), low, high) : (speed(0) + speed(2)) / 2);
  }
  if (!is_users(0)) set_speed(0, std::min(speed(0), speed(1) / least_ratio));
  if (!is_users(2)) set_speed(2, std::max(speed(2), speed(1) * least_ratio));
}

}  // namespace

Result<AnimationSetRef> make_animation_set(const Skeleton& skeleton, const Animations& animations) {
  std::vector<Clip> clips = built_in_clips(skeleton);
  const std::size_t built_in = clips.size();
  const MoveTable moves = default_move_table();
  for (const Clip& clip : animations.clips) {
    const auto montage = std::ranges::find(animations.montages, clip.name, &Montage::name);
    const bool has_holds = montage != animations.montages.end() && find_montage(moves, clip.name);
    clips.push_back(
        fitted(clip, mannequin_skeleton(), skeleton, has_holds ? (*montage)->holds : std::span<const HoldWindow>()));
  }
  keep_gaits_in_order(clips, built_in);
  return make_animation_set(skeleton, std::move(clips));
}

Tuning with_animations(Tuning tuning, const Animations& animations, std::span<const PathKind> path_kinds) {
  MoveTable table = tuning.moves ? *tuning.moves
                                 : scaled(default_move_table(), tuning.controller.height / ControllerSettings{}.height);
  bool changed = false;
  for (MontageRef& montage : table.montages) changed |= replace(montage, animations);
  if (!tuning.moves) put_own_rows_first(table, animations);
  if (is_own(animations, "dead")) tuning.ragdoll.on_death = false;
  if (changed) tuning.moves = std::make_shared<const MoveTable>(std::move(table));

  std::vector<PathKind> own;
  for (PathKind kind : path_kinds) {
    changed = replace(kind.slide, animations);
    for (PathMontages* way : {&kind.left_or_up, &kind.right_or_down}) {
      for (MontageRef* montage : {&way->entry, &way->cycle, &way->exit}) changed |= replace(*montage, animations);
    }
    if (changed) own.push_back(std::move(kind));
  }
  if (!own.empty()) tuning.path_kinds = std::make_shared<const std::vector<PathKind>>(std::move(own));
  return tuning;
}

WeaponRef with_animations(const WeaponRef& weapon, const Animations& animations) {
  Weapon own = *weapon;
  bool changed = replace(own.equip, animations);
  changed |= replace(own.stow, animations);
  for (Attack& attack : own.attacks) {
    changed |= replace(attack.reaction, animations);
    if (!replace(attack.montage, animations)) continue;
    changed = true;
    const auto clip = std::ranges::find(animations.clips, attack.montage->name, &Clip::name);
    if (own.kind == WeaponKind::blade && clip != animations.clips.end()) attack.blade = io::blade_path(*clip, own);
  }
  return changed ? std::make_shared<const Weapon>(std::move(own)) : weapon;
}

Reactions with_animations(Reactions reactions, const Animations& animations) {
  const Reactions built_in = default_reactions();
  for (const auto part : {&Reactions::backstep, &Reactions::damaged, &Reactions::dead}) {
    MontageRef montage = reactions.*part ? reactions.*part : built_in.*part;
    if (replace(montage, animations)) reactions.*part = montage;
  }
  return reactions;
}

}  // namespace traceur
