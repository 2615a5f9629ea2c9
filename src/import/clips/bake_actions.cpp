// The actions of a fight, and a game's own montages.
#include <algorithm>

#include "import/clips/bake.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur::io {
namespace {

// A swing is where the tip passes the first share of its greatest speed, and lasts while it is above the second.
constexpr float swing_peak = 0.6F;
constexpr float swing_flank = 0.3F;
// Seconds. A blade that is swept for less could pass a target between two of its keys.
constexpr float shortest_swing = 0.1F;
// Seconds after a swing at which the next may take over.
constexpr float follow_through = 0.1F;
// Seconds from the full draw until the arrow has left.
constexpr float release_delay = 0.02F;

Transform joint_named(const Joints& joints, const Name& bone) {
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (name_of(static_cast<Bone>(i)) == bone.view()) return joints[i];
  }
  return joints[Bone::hand_r];
}

BladeKey blade_in(const Joints& joints, const Weapon& weapon, float time) {
  const Transform hand = joint_named(joints, weapon.in_hand.bone);
  const Vec3 hilt = hand.position + hand.rotation * weapon.in_hand.position;
  return {time, hilt, hilt + hand.rotation * glm::normalize(weapon.in_hand.along) * weapon.length};
}

// The time of the frame for which `measure` is greatest.
template <typename Measure>
float time_of_most(const Capture& capture, const Measure& measure) {
  const auto most = std::ranges::max_element(
      capture.frames, {}, [&](const LocalPose& frame) { return measure(to_joints(capture.skeleton, frame)); });
  return capture.time_of(static_cast<std::size_t>(most - capture.frames.begin()));
}

// A swing is fast and in front. A wind-up may be as fast, but it is behind the hands or overhead.
std::vector<NotifyWindow> find_swings(const Capture& capture, const Weapon& weapon) {
  std::vector<float> force{0};
  for (std::size_t i = 1; i <= capture.last(); ++i) {
    const Vec3 before = blade_in(capture.joints(i - 1), weapon, 0).tip;
    const Vec3 tip = blade_in(capture.joints(i), weapon, 0).tip;
    force.push_back(glm::distance(before, tip) * ramp(tip.z - capture.frames[i].pelvis.z, -0.5F, 0.7F));
  }
  const float most = std::ranges::max(force);
  std::vector<NotifyWindow> swings;
  for (std::size_t i = 0; i <= capture.last() && swings.size() + 1 < Montage::max_windows; ++i) {
    if (force[i] < swing_peak * most) continue;
    std::size_t first = i;
    while (first > 0 && force[first] > swing_flank * most) --first;
    while (i < capture.last() && force[i] > swing_flank * most) ++i;
    const float spare = std::max(shortest_swing - (capture.time_of(i) - capture.time_of(first)), 0.0F) / 2;
    const NotifyWindow swing{hit_window, std::max(capture.time_of(first) - spare, 0.0F),
                             std::min(capture.time_of(i) + spare, capture.length)};
    if (swings.empty() || swing.begin > swings.back().end + shortest_swing) swings.push_back(swing);
    swings.back().end = swing.end;
  }
  return swings;
}

void time_swings(const Slot& slot, const Capture& capture, const Recipe& recipe, Montage& montage) {
  std::ranges::copy_if(recipe.windows, std::back_inserter(montage.windows),
                       [](const NotifyWindow& window) { return window.name == hit_window; });
  if (montage.windows.empty()) montage.windows = find_swings(capture, *slot.weapon);
  if (montage.windows.empty() || std::ranges::count(slot.montage->windows, combo_window, &NotifyWindow::name) == 0)
    return;
  const float chain = std::min(montage.windows.back().end + follow_through, capture.length);
  montage.windows.push_back(
      {combo_window, 0.5F * montage.windows.front().begin, glm::mix(chain, capture.length, 0.7F)});
  montage.notifies.push_back({chain_notify, chain});
}

// The moment of one of the built-in montage's notifies, in the capture.
float find_moment(const Slot& slot, const Capture& capture, const Recipe& recipe, const Marker& notify) {
  if (slot.weapon && notify.name == grip_notify) {
    const Weapon& weapon = *slot.weapon;
    const auto hand = [&](const Joints& joints) {
      return joint_named(joints, weapon.in_hand.bone).position - joints[Bone::pelvis].position;
    };
    const Vec3 first = hand(capture.joints(0));
    const Vec3 last = hand(capture.joints(capture.last()));
    return time_of_most(capture, [&](const Joints& joints) {
      return glm::distance(hand(joints), first) * glm::distance(hand(joints), last);
    });
  }
  if (slot.weapon && slot.weapon->kind == WeaponKind::bow) {
    const auto spread = [](const Joints& joints) {
      return glm::distance(joints[Bone::hand_l].position, joints[Bone::hand_r].position);
    };
    const float drawn = glm::clamp(recipe.seams.empty() ? time_of_most(capture, spread) : recipe.seams.back(),
                                   0.1F * capture.length, 0.9F * capture.length);
    if (notify.name == drawn_notify) return drawn;
    if (notify.name == release_notify) return std::min(drawn + release_delay, capture.length);
  }
  return capture.length * (notify.time / slot.montage->length);
}

}  // namespace

std::vector<BladeKey> blade_path(const Clip& clip, const Weapon& weapon) {
  const Skeleton skeleton = mannequin_skeleton();
  const std::size_t count = std::min(intervals_in(clip.length), Attack::max_blade_keys - 1);
  std::vector<BladeKey> keys;
  for (std::size_t i = 0; i <= count; ++i) {
    const float time = clip.length * (static_cast<float>(i) / static_cast<float>(count));
    keys.push_back(blade_in(to_joints(skeleton, sample(clip, time)), weapon, time));
  }
  return keys;
}

Baked bake_action(const Slot& slot, Capture capture, const Recipe& recipe) {
  const bool upper_body = recipe.upper_body.value_or(slot.clip != nullptr && slot.clip->upper_body);
  const RootSource source = recipe.root_motion.value_or(find_root_source(capture));
  const std::vector<RootPlace> path = root_path(capture, source);
  Baked baked = with_root(slot.name, capture, path);
  Montage& montage = *baked.montage;
  if (upper_body) montage.root.clear();
  if (!slot.montage) return baked;

  // A backstep that is made in place must still get away.
  const bool must_travel = !slot.weapon && !slot.montage->root.empty();
  if (must_travel && montage.root.empty() && !recipe.root_motion) {
    montage.root = slot.montage->root;
    for (RootKey& key : montage.root) key.time = capture.length * (key.time / slot.montage->length);
    baked.warnings.emplace_back("has no root motion, so it travels as the built-in one does");
  }
  for (const Marker& notify : slot.montage->notifies) {
    if (notify.name == end_notify || notify.name == chain_notify) continue;
    montage.notifies.push_back({notify.name, find_moment(slot, capture, recipe, notify)});
  }
  if (std::ranges::count(slot.montage->windows, hit_window, &NotifyWindow::name) > 0) {
    time_swings(slot, capture, recipe, montage);
  }
  // At one time, the end comes last.
  std::rotate(montage.notifies.begin(), montage.notifies.begin() + 1, montage.notifies.end());
  return baked;
}

}  // namespace traceur::io
