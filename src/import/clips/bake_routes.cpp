// Hangs and paths. The level fixes where the body goes and what it holds, so these keep the built-in route, and time
// it to the capture.
#include <algorithm>

#include "import/clips/bake.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur::io {
namespace {

// Metres. A shorter way says nothing about timing.
constexpr float least_way = 0.4F;
// The share of progress that goes by the clock, so that a pause in either motion still takes time.
constexpr float clock_share = 0.3F;
// Seconds to either side over which the pelvis's way is told from its sway.
constexpr float sway_seconds = 0.2F;
// Metres that the sway may take the pelvis from its built-in place, from which the holds are known to be in reach.
constexpr float most_sway = 0.06F;
// Degrees. A smaller turn is part of the pose.
constexpr float least_turn = 45;

// From 0 to 1, on each frame.
std::vector<float> progress_of(const Capture& capture, bool by_distance) {
  const std::vector<Vec3> way = smoothed_pelvis(capture, sway_seconds);
  std::vector<float> gone{0};
  for (std::size_t i = 1; i <= capture.last(); ++i) gone.push_back(gone.back() + glm::distance(way[i - 1], way[i]));
  const float whole = gone.back();
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const float clock = capture.time_of(i) / capture.length;
    gone[i] = by_distance ? glm::mix(gone[i] / whole, clock, clock_share) : clock;
  }
  return gone;
}

// Pairs the moments of two motions at which they have made the same progress.
class Timing {
 public:
  Timing(const Capture& from, const Capture& to) : from_(from), to_(to) {
    const bool by_distance = std::min(glm::length(from.travel()), glm::length(to.travel())) > least_way;
    before_ = progress_of(from, by_distance);
    after_ = progress_of(to, by_distance);
  }

  float operator()(float time) const {
    if (time >= from_.length) return to_.length;
    const float place = time / from_.step();
    const std::size_t frame = std::min(static_cast<std::size_t>(place), from_.last() - 1);
    const float progress = glm::mix(before_[frame], before_[frame + 1], place - static_cast<float>(frame));
    const auto next = std::upper_bound(after_.begin() + 1, after_.end() - 1, progress);
    const auto index = static_cast<std::size_t>(next - after_.begin());
    return glm::mix(to_.time_of(index - 1), to_.time_of(index), ramp(progress, *(next - 1), *next));
  }

 private:
  const Capture& from_;
  const Capture& to_;
  std::vector<float> before_;
  std::vector<float> after_;
};

template <typename Retime>
Montage retimed(Montage montage, const Name& name, const Retime& retime) {
  const auto moments = [&](auto& list) {
    for (auto& entry : list) entry.time = retime(entry.time);
  };
  const auto stretches = [&](auto& list) {
    for (auto& entry : list) std::tie(entry.begin, entry.end) = std::pair(retime(entry.begin), retime(entry.end));
  };
  montage.name = name;
  montage.length = retime(montage.length);
  moments(montage.sections);
  moments(montage.notifies);
  moments(montage.root);
  moments(montage.tuck);
  stretches(montage.windows);
  stretches(montage.warps);
  stretches(montage.holds);
  return montage;
}

Vec3 trunk_of(const Skeleton& skeleton, const LocalPose& pose) {
  return 0.5F * (pose.pelvis + to_joints(skeleton, pose)[Bone::chest].position);
}

Vec3 mean_trunk(const Skeleton& skeleton, const std::vector<LocalPose>& frames) {
  Vec3 sum(0.0F);
  for (const LocalPose& frame : frames) sum += trunk_of(skeleton, frame);
  return sum / static_cast<float>(frames.size());
}

// The montage's root makes any turn.
void take_out_turn(Capture& capture) {
  const std::size_t reach = capture.frame_at(sway_seconds);
  std::vector<float> facings;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    facings.push_back(facing_of(capture, i - std::min(i, reach), std::min(i + reach, capture.last())));
  }
  const bool turns = std::ranges::any_of(facings, [](float facing) { return std::abs(facing) > least_turn; });
  for (std::size_t i = 0; turns && i <= capture.last(); ++i) {
    Quat& hips = capture.frames[i].rotations[Bone::pelvis];
    hips = unit(rotation_about(world_up, -facings[i]) * hips);
  }
}

// Starts a closed cycle `seconds` later.
Capture started_at(const Capture& cycle, float seconds) {
  return cut(joined(cycle, cycle, 1), seconds, seconds + cycle.length);
}

// Up or down, a cycle on the rungs starts with the left foot at its lowest.
Capture in_phase_with_rungs(const Capture& cycle) {
  const auto lead = [&](const LocalPose& pose) {
    const Joints joints = to_joints(cycle.skeleton, pose);
    return joints[Bone::foot_l].position.y - joints[Bone::foot_r].position.y;
  };
  const auto lowest = static_cast<std::size_t>(std::ranges::min_element(cycle.frames, {}, lead) - cycle.frames.begin());
  return started_at(cycle, cycle.time_of(lowest));
}

Result<Baked> bake_sidling(const Slot& slot, Capture capture, const Recipe& recipe) {
  Result<Baked> baked = bake_gait(slot, std::move(capture), recipe);
  if (!baked) return baked;
  Clip& clip = baked->clip;
  const Skeleton skeleton = mannequin_skeleton();
  const Vec3 apart = flat(mean_trunk(skeleton, slot.clip->frames) - mean_trunk(skeleton, clip.frames));
  for (LocalPose& frame : clip.frames) frame.pelvis += apart;
  Montage& montage = baked->montage.emplace(
      retimed(*slot.montage, slot.name, [&](float time) { return clip.length * (time / slot.montage->length); }));
  montage.root = {{0}, {clip.length, {clip.velocity.x * clip.length, 0, 0}}};
  std::erase_if(montage.holds, [](const HoldWindow& hold) { return is_leg(hold.limb); });
  for (const std::size_t side : sides) {
    const float begin = clip.stances[side].begin * clip.length;
    const float end = begin + clip.stances[side].length * clip.length;
    montage.holds.push_back({leg(side), begin, std::min(end, clip.length)});
    if (end > clip.length) montage.holds.push_back({leg(side), 0, end - clip.length});
  }
  return baked;
}

}  // namespace

Baked bake_routed(const Slot& slot, Capture capture) {
  const Capture built_in = capture_of(slot);
  const Timing to_own(built_in, capture);
  const Timing to_built_in(capture, built_in);
  Baked baked{{slot.name, capture.length}, retimed(*slot.montage, slot.name, to_own)};
  baked.montage->root.clear();
  for (const std::size_t i : slot.montage->root.empty() ? std::vector<std::size_t>() : key_frames(capture)) {
    const RootSample root = root_at(*slot.montage, to_built_in(capture.time_of(i)));
    baked.montage->root.push_back({capture.time_of(i), root.position, root.yaw});
  }
  const std::vector<Vec3> way = smoothed_pelvis(capture, sway_seconds);
  take_out_turn(capture);
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    LocalPose& pose = baked.clip.frames.emplace_back(capture.frames[i]);
    pose.pelvis = sample(*slot.clip, to_built_in(capture.time_of(i))).pelvis + at_most(pose.pelvis - way[i], most_sway);
  }
  baked.clip.loops = slot.clip->loops;
  return baked;
}

Result<Baked> bake_path_cycle(const Slot& slot, Capture capture, const Recipe& recipe) {
  if (slot.role == Role::sidling_cycle) return bake_sidling(slot, std::move(capture), recipe);
  const bool climbs = slot.montage != nullptr;
  const std::optional<Vec2> cycle = climbs ? find_cycle(capture, world_up) : Vec2(0, capture.length);
  if (!cycle) return fail("has no whole cycle of steps, left and right");
  capture = cut(capture, cycle->x, cycle->y);
  close_loop(capture);
  if (climbs) capture = in_phase_with_rungs(capture);
  shift(capture, mean_trunk(capture.skeleton, slot.clip->frames) - mean_trunk(capture.skeleton, capture.frames));
  Baked baked{{slot.name, capture.length, capture.frames, true}};
  if (!climbs) return baked;
  baked.montage =
      retimed(*slot.montage, slot.name, [&](float time) { return capture.length * (time / slot.montage->length); });
  return baked;
}

}  // namespace traceur::io
