// The parkour moves: root motion, warp windows, holds and the tuck, all from the capture.
#include <algorithm>

#include "formats/bad_input.hpp"
#include "import/clips/obstacle.hpp"
#include "traceur/core/text.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/timeline/curves.hpp"
#include "traceur/timeline/phases.hpp"

namespace traceur::io {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Of the capsule round the trunk: in the air, and on the ground.
constexpr float trunk_radius = 0.21F;
constexpr float rolling_radius = 0.26F;
// From the centre of the head to its crown.
constexpr float head_radius = 0.11F;
// Seconds in which the capsule tucks or unfolds.
constexpr float tuck_time = 0.12F;
// Seconds of a long clip that are kept before it leaves the floor, and after it is back.
constexpr float longest_approach = 0.2F;
constexpr float longest_recovery = 0.3F;
// Seconds in the air that a warp needs to make up a difference of height.
constexpr float least_rise_time = 0.2F;
// Metres a second. A move that is entered more slowly was made from a standstill, and keeps its own timing.
constexpr float least_pace = 1.5F;
constexpr float most_pace = 12;

float pace_of(const Capture& capture, std::span<const RootPlace> path, std::size_t until) {
  const float speed = (path[until].position.z - path[0].position.z) / capture.time_of(until);
  return speed > least_pace ? std::min(speed, most_pace) : 0.0F;
}

// From the pelvis to the head. The limbs keep out of the level by IK.
Capsule round_trunk(const Skeleton& skeleton, const LocalPose& pose) {
  const Vec3 spine = head_centre_of(skeleton, to_joints(skeleton, pose)) - pose.pelvis;
  const Vec3 inset = unit_or(spine, world_up) * (trunk_radius - head_radius);
  return {pose.pelvis + inset, pose.pelvis + spine - inset, trunk_radius};
}

// From the floor under the pelvis to the top of the body, so far as that leaves the pelvis inside.
Capsule round_body(const Skeleton& skeleton, const LocalPose& pose) {
  const Joints joints = to_joints(skeleton, pose);
  Vec3 top = pose.pelvis;
  for (const Vec3 place : {joints[Bone::chest].position, head_centre_of(skeleton, joints)}) {
    top = glm::mix(top, place, ramp(place.y - top.y, -0.1F, 0.1F));
  }
  const Vec3 low = flat(pose.pelvis) + world_up * rolling_radius;
  const float height = std::max(top.y + head_radius - rolling_radius, rolling_radius);
  // The axis passes the pelvis this far up it, so the lean must be less by that much.
  const float share = ramp(pose.pelvis.y, rolling_radius, height + 0.01F);
  const Vec3 lean = at_most(flat(top - pose.pelvis), 0.6F * rolling_radius / std::max(share, 0.1F));
  return {low, flat(low) + lean + world_up * height, rolling_radius};
}

// The longest, if there are too many.
void keep_holds(std::vector<HoldWindow>& holds) {
  const auto worth = [](const HoldWindow& hold) { return (hold.end - hold.begin) * (hold.on_wall ? 0.3F : 1.0F); };
  while (holds.size() > Montage::max_holds) holds.erase(std::ranges::min_element(holds, {}, worth));
}

HoldWindow on_floor(const Montage& montage, const Plant& plant) {
  return {plant.limb,
          plant.begin,
          plant.end,
          {},
          flat(plant.place - root_at(montage, (plant.begin + plant.end) / 2).position)};
}

// Takes the root from its height on one frame to `height` on another, as the pelvis rises or falls.
void lift_root(const Capture& capture, std::size_t first, std::size_t last, float height,
               std::vector<RootPlace>& path) {
  const float from = path[first].position.y;
  const float way = height > from ? 1.0F : -1.0F;
  std::vector<float> gone{0};
  for (std::size_t i = first + 1; i <= last; ++i) {
    const float step = way * (capture.frames[i].pelvis.y - capture.frames[i - 1].pelvis.y);
    // A little of it goes by the clock, for a move that only draws up its legs.
    gone.push_back(gone.back() + std::max(step, 0.0F) + 0.15F / static_cast<float>(last - first));
  }
  for (std::size_t i = first; i < path.size(); ++i) {
    path[i].position.y = glm::mix(from, height, gone[std::min(i, last) - first] / gone.back());
  }
}

// One move on its obstacle.
class ObstacleBaker {
 public:
  ObstacleBaker(const Slot& slot, const Capture& capture, std::vector<RootPlace> path, const Prop& prop,
                const Passage& passage)
      : slot_(slot), capture_(capture), path_(std::move(path)), prop_(prop), passage_(passage) {}

  Baked bake(std::span<const Plant> plants) {
    shape_root();
    Baked baked = with_root(slot_.name, capture_, path_);
    Montage& montage = *baked.montage;
    const float leaves = capture_.time_of(passage_.leaves);
    const float lands = capture_.time_of(passage_.lands);
    montage.pace = pace_of(capture_, path_, passage_.leaves);
    montage.sections = {{"approach", 0}, {"take_off", leaves}};
    montage.notifies.insert(montage.notifies.begin(), {{"take_off", leaves}, {"touch_down", lands}});
    montage.windows = {{airborne_window, leaves, lands}};
    edge_ = {path_[passage_.over].position.x, prop_.height, prop_.near_edge};
    add_warps(plants, montage);
    for (const Plant& plant : plants) {
      if (const std::optional<HoldWindow> hold = hold_for(montage, plant)) montage.holds.push_back(*hold);
    }
    keep_holds(montage.holds);
    for (const std::size_t i : key_frames(capture_)) {
      const float time = capture_.time_of(i);
      const float weight = std::min(ramp(time - leaves, 0, tuck_time), ramp(lands - time, 0, 1.5F * tuck_time));
      montage.tuck.push_back({time, round_trunk(capture_.skeleton, baked.clip.frames[i]), weight});
    }
    return baked;
  }

 private:
  void shape_root() {
    for (RootPlace& place : path_) place = {flat(place.position)};
    const float floor = floor_of(cut(capture_, capture_.length, 0), 0.1F);
    if (slot_.role == Role::leap) {
      const auto pelvis = [this](std::size_t i) { return capture_.frames[i].pelvis.y; };
      for (std::size_t i = passage_.leaves; i < path_.size(); ++i) {
        const float share =
            ramp(capture_.time_of(i), capture_.time_of(passage_.leaves), capture_.time_of(passage_.lands));
        const float arc = pelvis(i) - glm::mix(pelvis(passage_.leaves), pelvis(passage_.lands), share);
        path_[i].position.y = floor * share + (share < 1 ? std::max(arc, 0.0F) : 0.0F);
      }
      return;
    }
    lift_root(capture_, passage_.leaves, passage_.over, prop_.height, path_);
    if (slot_.role == Role::over) lift_root(capture_, passage_.past, passage_.lands, floor, path_);
  }

  // The frame by which any difference of height has been made up: when the hands take the top, unless the root has
  // then risen too little for the lowest obstacle.
  std::size_t anchor(std::span<const Plant> plants) const {
    const auto grab = std::ranges::find_if(plants, [this](const Plant& plant) { return is_on_top(plant, prop_); });
    if (grab == plants.end()) return passage_.over;
    std::size_t frame = capture_.frame_at(std::max(grab->begin, capture_.time_of(passage_.leaves) + least_rise_time));
    while (frame < passage_.over && path_[frame].position.y < prop_.height - slot_.lowest) ++frame;
    return frame + 3 < passage_.over ? frame : passage_.over;
  }

  void add_warps(std::span<const Plant> plants, Montage& montage) const {
    const auto add = [&](const Name& target, std::size_t until, Vec3 place) {
      const float begin = montage.warps.empty() ? 0.0F : montage.warps.back().end;
      const float end = capture_.time_of(until);
      if (end <= begin) return;
      montage.warps.push_back(
          {target, begin, end, true, begin == 0, target == middle_target, root_at(montage, end).position - place});
    };
    if (slot_.role != Role::leap) add(start_target, anchor(plants), edge_);
    add(start_target, passage_.over, edge_);
    add(middle_target, passage_.past, {path_[passage_.past].position.x, prop_.height, prop_.far_edge});
    add(end_target, passage_.lands, root_at(montage, capture_.time_of(passage_.lands)).position);
  }

  std::optional<HoldWindow> hold_for(const Montage& montage, const Plant& plant) const {
    const Vec3 offset = plant.place - edge_;
    const float middle = (plant.begin + plant.end) / 2;
    if (middle > capture_.time_of(passage_.lands)) return on_floor(montage, plant);
    if (is_on_top(plant, prop_)) {
      return HoldWindow{plant.limb, plant.begin, plant.end, start_target, {offset.x, 0, std::max(offset.z, 0.03F)}};
    }
    if (plant.place.y < 2 * floor_band) return on_floor(montage, plant);
    if (offset.y > 0 || plant.begin > capture_.time_of(passage_.over)) return std::nullopt;
    return HoldWindow{plant.limb, plant.begin, plant.end, start_target, {offset.x, offset.y, 0}, true};
  }

  const Slot& slot_;
  const Capture& capture_;
  std::vector<RootPlace> path_;
  Prop prop_;
  Passage passage_;
  Vec3 edge_{0.0F};
};

// The capture's own if it has any; or else the built-in's, stretched to its length.
std::vector<RootPlace> ground_path(const Slot& slot, const Recipe& recipe, Capture& capture, Baked& notes) {
  const RootSource source = recipe.root_motion.value_or(find_root_source(capture));
  if (source == RootSource::bone || source == RootSource::hips) return root_path(capture, source);
  notes.warnings.emplace_back("has no root motion, so it travels as the built-in one does");
  std::vector<RootPlace> path;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    path.push_back({root_at(*slot.montage, slot.montage->length * capture.time_of(i) / capture.length).position});
    capture.frames[i].pelvis += path.back().position;
  }
  return path;
}

// Without the run before it goes down, or the wait once it is up again.
Capture while_down(const Capture& capture) {
  const auto is_down = [&](const LocalPose& pose) {
    return to_joints(capture.skeleton, pose)[Bone::head].position.y < 0.7F * capture.skeleton.height;
  };
  const auto first = std::ranges::find_if(capture.frames, is_down);
  if (first == capture.frames.end()) return capture;
  const auto last = std::find_if(capture.frames.rbegin(), capture.frames.rend(), is_down).base() - 1;
  const auto time_of = [&](auto frame) {
    return capture.time_of(static_cast<std::size_t>(frame - capture.frames.begin()));
  };
  return cut(capture, std::max(time_of(first) - longest_approach, 0.0F),
             std::min(time_of(last) + longest_approach, capture.length));
}

// The stretch for which the capsule is within a hand of its lowest is the one that passes under the obstacle.
void add_slide_warps(Montage& montage) {
  const auto height = [](const TuckKey& key) { return key.weight < 1 ? unlimited : key.shape.b.y; };
  const float lowest = height(std::ranges::min(montage.tuck, {}, height));
  const auto is_low = [&](const TuckKey& key) { return height(key) <= lowest + 0.12F; };
  const float down =
      glm::clamp(std::ranges::find_if(montage.tuck, is_low)->time, 0.1F * montage.length, 0.7F * montage.length);
  const float up = glm::clamp(std::find_if(montage.tuck.rbegin(), montage.tuck.rend(), is_low)->time,
                              down + 0.05F * montage.length, 0.85F * montage.length);
  // Metres from the root to the obstacle as it goes under, and as it comes out.
  constexpr float before = 0.5F;
  constexpr float beyond = 0.65F;
  montage.windows = {{sliding_window, down, up}};
  montage.warps = {{start_target, 0, down, true, true, false, {0, 0, -before}},
                   {middle_target, down, up, true, false, true, {0, 0, beyond}},
                   {end_target, up, 0.95F * montage.length}};
}

}  // namespace

Baked bake_along_ground(const Slot& slot, Capture capture, const Recipe& recipe) {
  if (recipe.may_trim) capture = while_down(capture);
  Baked notes;
  std::vector<RootPlace> path = ground_path(slot, recipe, capture, notes);
  for (RootPlace& place : path) place = {flat(place.position)};
  Baked baked = with_root(slot.name, capture, path);
  baked.warnings = std::move(notes.warnings);
  Montage& montage = *baked.montage;
  montage.pace = pace_of(capture, path, capture.last());
  montage.sections = {{slot.montage->sections.front().name, 0}};
  for (const std::size_t i : key_frames(capture)) {
    const float time = capture.time_of(i);
    const float weight = ramp(std::min(time, capture.length - time), 0, tuck_time);
    montage.tuck.push_back({time, round_body(capture.skeleton, baked.clip.frames[i]), weight});
  }
  for (const Plant& plant : find_plants(capture)) {
    if (is_leg(plant.limb) && plant.place.y < floor_band) montage.holds.push_back(on_floor(montage, plant));
  }
  keep_holds(montage.holds);
  if (target_in(*slot.montage, end_target)) {
    add_slide_warps(montage);
  } else {
    montage.warps = {{start_target, 0, montage.length / 3, false, true}};
  }
  return baked;
}

Result<Baked> bake_obstacle(const Slot& slot, Capture capture, const Recipe& recipe) {
  RootSource source = recipe.root_motion.value_or(find_root_source(capture));
  if (source != RootSource::bone && source != RootSource::hips) {
    Baked baked = bake_routed(slot, std::move(capture));
    baked.warnings.emplace_back("has no root motion, so it takes the route and the holds of the built-in one");
    return baked;
  }
  std::vector<Plant> plants = find_plants(capture);
  std::optional<Prop> prop = find_prop(slot.role, capture, plants);
  if (recipe.edge)
    prop = {recipe.edge->x, recipe.edge->y, recipe.edge->y + (prop ? prop->far_edge - prop->near_edge : 0.3F)};
  if (!prop && slot.role == Role::leap) return fail("never leaves the floor");
  if (!prop) return fail("touches and clears nothing; say where its obstacle is, with edge = [up, forward]");
  if (recipe.depth) prop->far_edge = prop->near_edge + *recipe.depth;

  if (slot.role == Role::onto && !ends_on(capture, prop->height)) {
    finish_climb(slot, *prop, capture, plants);
    source = RootSource::hips;
  }
  const std::optional<Passage> passage = find_passage(slot.role, capture, *prop);
  if (!passage) {
    return fail("does not get past an edge " + fixed_text(prop->height) + " m up and " + fixed_text(prop->near_edge) +
                " m ahead; check from, to and edge");
  }
  const Vec2 needed{capture.time_of(passage->leaves) - longest_approach,
                    capture.time_of(passage->lands) + longest_recovery};
  if (recipe.may_trim && (needed.x > longest_approach || needed.y < capture.length - longest_recovery)) {
    Recipe trimmed = recipe;
    trimmed.may_trim = false;
    trimmed.root_motion = source;
    return bake_obstacle(slot, cut(capture, std::max(needed.x, 0.0F), std::min(needed.y, capture.length)), trimmed);
  }
  bring_hands_to_top(*prop, capture, plants);
  const Vec3 before = capture.frames.front().pelvis;
  std::vector<RootPlace> path = root_path(capture, source);
  const Vec3 moved = capture.frames.front().pelvis - before;
  for (Plant& plant : plants) plant.place += moved;
  prop = {prop->height, prop->near_edge + moved.z, prop->far_edge + moved.z};
  return ObstacleBaker(slot, capture, std::move(path), *prop, *passage).bake(plants);
}

}  // namespace traceur::io
