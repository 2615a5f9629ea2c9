#include "import/clips/bake.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur::io {
namespace {

// Seconds between the keys of a baked curve.
constexpr float key_interval = 0.05F;
// Seconds at the start of a move in which it is taken to be on its floor.
constexpr float opening_seconds = 0.35F;

bool leaves_its_floor(Role role) {
  return role == Role::over || role == Role::onto || role == Role::leap || role == Role::routed ||
         role == Role::ladder_cycle;
}

// Degrees from +Z to the way that a performer takes for ahead.
float heading_in(const Slot& slot, const Capture& capture) {
  const bool goes_ahead = slot.role == Role::along_ground || slot.role == Role::over || slot.role == Role::leap;
  if (goes_ahead && glm::length(flat(capture.travel())) > 1) return yaw_of(capture.travel());
  const bool may_turn = slot.role == Role::dead || slot.role == Role::action || slot.role == Role::along_ground;
  return facing_of(capture, 0, may_turn ? capture.frame_at(opening_seconds) : capture.last());
}

// Puts it on the floor at the origin, going along +Z.
void stage(const Slot& slot, const Recipe& recipe, Capture& capture) {
  // A fighter may stand side on, but one who walks faces ahead.
  const bool walks = slot.role == Role::gait || slot.role == Role::sidling_cycle;
  if (walks && std::abs(heading_in(slot, capture)) > 60) capture.staged = false;
  if (!capture.staged) shift(capture, -flat(capture.frames.front().pelvis));
  turn(capture, recipe.turn.value_or(capture.staged ? 0.0F : -heading_in(slot, capture)));
  const bool keeps_height = slot.role == Role::air || slot.role == Role::along_ground || slot.role == Role::dead;
  if (capture.staged && keeps_height) return;
  const bool at_start = leaves_its_floor(slot.role) || slot.role == Role::dead || slot.role == Role::along_ground;
  shift(capture, -world_up * floor_of(capture, at_start ? opening_seconds : capture.length));
}

Result<Baked> bake_for_role(const Slot& slot, Capture capture, const Recipe& recipe) {
  switch (slot.role) {
    case Role::rest:
      return bake_rest(slot, std::move(capture));
    case Role::gait:
      return bake_gait(slot, std::move(capture), recipe);
    case Role::air:
      return bake_air(slot, std::move(capture), recipe);
    case Role::layer:
      return bake_layer(slot, std::move(capture), recipe);
    case Role::dead:
      return bake_dead(slot, std::move(capture));
    case Role::get_up:
      return bake_get_up(slot, std::move(capture), recipe);
    case Role::along_ground:
      return bake_along_ground(slot, std::move(capture), recipe);
    case Role::over:
    case Role::onto:
    case Role::leap:
      return bake_obstacle(slot, std::move(capture), recipe);
    case Role::routed:
      return bake_routed(slot, std::move(capture));
    case Role::ladder_cycle:
    case Role::sidling_cycle:
      return bake_path_cycle(slot, std::move(capture), recipe);
    case Role::action:
      break;
  }
  return bake_action(slot, std::move(capture), recipe);
}

template <typename Entry>
void replace_by_name(const std::vector<Entry>& given, float Entry::*time, std::vector<Entry>& found) {
  std::erase_if(found, [&](const Entry& entry) { return std::ranges::count(given, entry.name, &Entry::name) > 0; });
  found.insert(found.end(), given.begin(), given.end());
  std::ranges::stable_sort(found, {}, time);
}

Vec3 hold_offset(const Clip& clip, const Montage& montage, const HoldWindow& hold) {
  const float time = (hold.begin + hold.end) / 2;
  const RootSample root = root_at(montage, time);
  const Skeleton skeleton = mannequin_skeleton();
  const Joints joints = to_joints(skeleton, sample(clip, time), rotation_about(world_up, root.yaw));
  const Vec3 limb = is_leg(hold.limb) ? toe_of(skeleton, joints, static_cast<std::size_t>(hold.limb))
                                      : joints[chain_of(hold.limb).end].position;
  return root.position + limb - target_in(montage, hold.target).value_or(root.position);
}

void follow_recipe(const Recipe& recipe, const Clip& clip, Montage& montage) {
  replace_by_name(recipe.sections, &Marker::time, montage.sections);
  replace_by_name(recipe.notifies, &Marker::time, montage.notifies);
  replace_by_name(recipe.windows, &NotifyWindow::begin, montage.windows);
  if (recipe.speed) montage.pace = *recipe.speed;
  const Montage found = montage;
  if (recipe.warps) montage.warps.clear();
  for (auto [warp, has_offset] : recipe.warps.value_or(decltype(recipe.warps)::value_type{})) {
    const Vec3 root = root_at(found, warp.end).position;
    if (!has_offset) warp.offset = root - target_in(found, warp.target).value_or(root);
    montage.warps.push_back(warp);
  }
  std::ranges::stable_sort(montage.warps, {}, &WarpWindow::begin);
  if (recipe.holds) montage.holds.clear();
  for (auto [hold, has_offset] : recipe.holds.value_or(decltype(recipe.holds)::value_type{})) {
    if (!has_offset) hold.offset = hold_offset(clip, found, hold);
    montage.holds.push_back(hold);
  }
}

}  // namespace

std::vector<std::size_t> key_frames(const Capture& capture) {
  const std::size_t stride = std::max<std::size_t>(capture.frame_at(key_interval), 1);
  std::vector<std::size_t> frames;
  for (std::size_t i = 0; i < capture.last(); i += stride) frames.push_back(i);
  frames.push_back(capture.last());
  return frames;
}

Baked with_root(const Name& name, const Capture& capture, std::span<const RootPlace> path) {
  Baked baked{{name, capture.length, capture.frames}, Montage{name, capture.length}};
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    baked.clip.frames[i].pelvis -= path[i].position;
    turn(baked.clip.frames[i], -path[i].yaw);
  }
  baked.montage->notifies = {{end_notify, capture.length}};
  if (std::ranges::all_of(path, [](const RootPlace& at) { return at.position == Vec3(0.0F) && at.yaw == 0; })) {
    return baked;
  }
  for (const std::size_t i : key_frames(capture)) {
    baked.montage->root.push_back({capture.time_of(i), path[i].position, path[i].yaw});
  }
  return baked;
}

Capture capture_of(const Slot& slot) {
  Capture capture{mannequin_skeleton(), slot.montage->length};
  capture.frames.resize(intervals_in(capture.length) + 1);
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const RootSample root = root_at(*slot.montage, capture.time_of(i));
    LocalPose& pose = capture.frames[i] = sample(*slot.clip, capture.time_of(i));
    turn(pose, root.yaw);
    pose.pelvis += root.position;
  }
  return capture;
}

std::optional<Vec3> target_in(const Montage& montage, const Name& target) {
  const auto found = std::find_if(montage.warps.rbegin(), montage.warps.rend(),
                                  [&](const WarpWindow& warp) { return warp.target == target && warp.translation; });
  if (found == montage.warps.rend()) return std::nullopt;
  const RootSample root = root_at(montage, found->end);
  return root.position - from_frame(direction_of_yaw(root.yaw), found->offset);
}

std::optional<std::pair<std::size_t, std::size_t>> flight_of(const Capture& capture) {
  // Metres and seconds. Less is a step.
  constexpr float least_height = 0.05F;
  constexpr float least_time = 0.15F;
  std::pair<std::size_t, std::size_t> longest;
  std::size_t left = 0;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const Joints joints = capture.joints(i);
    if (i - left > longest.second - longest.first) longest = {left, i};
    const float height = std::min(sole_height(capture.skeleton, joints, 0), sole_height(capture.skeleton, joints, 1));
    if (height < least_height) left = i;
  }
  if (capture.time_of(longest.second) - capture.time_of(longest.first) < least_time) return std::nullopt;
  return longest;
}

Result<Baked> bake(const Slot& slot, Capture capture, const Recipe& recipe) {
  if (recipe.root_motion == RootSource::bone && capture.root.empty()) {
    return fail("has no root bone that moves, so root_motion cannot be \"bone\"");
  }
  stage(slot, recipe, capture);
  Result<Baked> baked = bake_for_role(slot, std::move(capture), recipe);
  if (!baked) return baked;
  baked->clip.upper_body = recipe.upper_body.value_or(slot.clip != nullptr && slot.clip->upper_body);
  if (!baked->montage) return baked;
  follow_recipe(recipe, baked->clip, *baked->montage);
  if (const Result<> checked = validate(*baked->montage); !checked)
    return fail("makes a faulty " + checked.error().message);
  return baked;
}

}  // namespace traceur::io
