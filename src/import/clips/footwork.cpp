#include "import/clips/footwork.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur::io {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Metres a second below which a limb is still. It may also slip by a share of the body's speed: a foot
// since few clips are exact, and a hand since it is now on an arm of another length.
constexpr float still_speed = 0.3F;
constexpr float foot_slip = 0.45F;
constexpr float hand_slip = 0.3F;
// A sole this near the floor touches it.
constexpr float touching = 0.04F;
// Seconds. In the air a limb is still for a moment whenever it turns back, so there it must stay longer.
constexpr float shortest_on_floor = 0.03F;
constexpr float shortest_aloft = 0.09F;
constexpr float longest_lapse = 0.07F;
// How far the pelvis must move against a still hand for that to be a hold.
constexpr float least_pull = 0.12F;
// Seconds.
constexpr float longest_backswing = 0.45F;
// Many walks are keyed by eye: their feet pass under the body at no one speed, and not quite on the floor. One that is
// no faster than this, in m/s, is taken to bear on its lower foot while that goes back, up to this height.
constexpr float fastest_walk = 2.5F;
constexpr float highest_loose_foot = 0.15F;
// From the wrist to the skin of the palm.
constexpr Vec3 to_palm{0, -0.05F, 0};
constexpr float palm_depth = 0.03F;

// The points on which a limb can bear: the heel, the ball and the toes; or the palm.
using Pads = std::array<Vec3, 3>;

std::vector<Pads> pads_of(const Capture& capture, Limb limb) {
  const std::size_t side = side_of(limb);
  std::vector<Pads> pads;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const Joints joints = capture.joints(i);
    const Transform& end = joints[is_leg(limb) ? toes_of(side) : chain_of(limb).end];
    if (is_leg(limb)) {
      pads.push_back({heel_of(capture.skeleton, joints, side), end.position + world_up * capture.skeleton.toe.y,
                      toe_of(capture.skeleton, joints, side)});
    } else {
      const Vec3 palm = end.position + end.rotation * to_palm - world_up * palm_depth;
      pads.push_back({palm, palm, palm});
    }
  }
  return pads;
}

std::size_t lowest_of(const Pads& pads) {
  return static_cast<std::size_t>(std::ranges::min_element(pads, {}, [](Vec3 pad) { return pad.y; }) - pads.begin());
}
float height_of(const Pads& pads) { return pads[lowest_of(pads)].y; }

template <typename Place>
Vec3 velocity_at(const Capture& capture, std::size_t frame, const Place& place) {
  const std::size_t before = frame - std::min<std::size_t>(frame, 1);
  const std::size_t after = std::min(frame + 1, capture.last());
  return (place(after) - place(before)) / (capture.step() * static_cast<float>(after - before));
}

float quantile(std::vector<float> values, float share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

float lowest_of(const std::vector<Pads>& pads) { return height_of(*std::ranges::min_element(pads, {}, height_of)); }

// Whether it bears, on each frame.
std::vector<bool> stillness(const Capture& capture, const std::vector<Pads>& pads, bool is_foot, Vec3 drift) {
  // Some clips hold one foot a little off the floor throughout.
  const float floor = glm::clamp(lowest_of(pads), 0.0F, floor_band);
  std::vector<bool> still;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const Vec3 body = velocity_at(capture, i, [&](std::size_t at) { return capture.frames[at].pelvis; }) - drift;
    const bool on_floor = is_foot && height_of(pads[i]) < floor + touching;
    float slowest = unlimited;
    for (std::size_t pad = 0; pad < pads[i].size(); ++pad) {
      const Vec3 velocity = velocity_at(capture, i, [&](std::size_t at) { return pads[at][pad]; }) - drift;
      slowest = std::min(slowest, glm::length(on_floor ? flat(velocity) : velocity));
    }
    const float slip =
        !is_foot ? hand_slip * glm::length(body) : foot_slip * (on_floor ? glm::length(flat(body)) : std::abs(body.y));
    still.push_back(slowest < still_speed * capture.haste + slip);
  }
  return still;
}

// The first and last frames of each stretch that holds, joined across gaps of up to `lapse` frames.
std::vector<std::pair<std::size_t, std::size_t>> runs_of(const std::vector<bool>& holds, std::size_t lapse) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (std::size_t i = 0; i < holds.size(); ++i) {
    if (!holds[i]) continue;
    if (runs.empty() || i - runs.back().second > lapse + 1) runs.emplace_back(i, i);
    runs.back().second = i;
  }
  return runs;
}

// A still hand may only be idle, or at the back of its swing as it hangs beside a walker.
bool bears_weight(const Capture& capture, const Plant& hand, Vec3 drift) {
  const Vec3 pull = capture.at(hand.end).pelvis - capture.at(hand.begin).pelvis - drift * (hand.end - hand.begin);
  const Joints joints = capture.joints(capture.frame_at((hand.begin + hand.end) / 2));
  const Vec3 pelvis = joints[Bone::pelvis].position;
  const float lower_foot = std::min(joints[Bone::foot_l].position.y, joints[Bone::foot_r].position.y);
  const bool hangs = hand.place.y < pelvis.y &&
                     pelvis.y - lower_foot > 0.75F * length_of(capture.skeleton, Limb::foot_l) &&
                     std::abs(pull.y) < least_pull && hand.end - hand.begin < longest_backswing;
  return glm::length(pull) > least_pull && !hangs;
}

using Feet = std::array<std::vector<Pads>, 2>;

// The toes of a swinging foot may skim the floor, so it is the flatter foot that bears.
std::size_t bearing_side(const Feet& feet, std::size_t frame) {
  const auto height = [&](std::size_t side) { return feet[side][frame].front().y + feet[side][frame].back().y; };
  return height(0) < height(1) ? 0 : 1;
}

// Level, of its lowest point.
Vec3 foot_velocity(const Capture& capture, const std::vector<Pads>& foot, std::size_t frame) {
  const std::size_t pad = lowest_of(foot[frame]);
  return flat(velocity_at(capture, frame, [&](std::size_t at) { return foot[at][pad]; }));
}

// For a walk that is keyed by eye, and goes along `way`: whether that foot bears, on each frame.
std::vector<bool> loose_stance(const Capture& capture, const Feet& feet, std::size_t side, Vec3 way) {
  const Vec3 mean = flat(capture.travel()) / capture.length;
  std::vector<bool> bears;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    bears.push_back(bearing_side(feet, i) == side && height_of(feet[side][i]) < highest_loose_foot &&
                    glm::dot(mean - foot_velocity(capture, feet[side], i), way) > 0);
  }
  return bears;
}

// The mean of the velocities with which its feet pass under it.
Vec3 loose_velocity(const Capture& capture, const Feet& feet, Vec3 way) {
  Vec3 sum(0.0F);
  float count = 0;
  for (const std::size_t side : sides) {
    const std::vector<bool> bears = loose_stance(capture, feet, side, way);
    for (std::size_t i = 0; i <= capture.last(); ++i) {
      if (!bears[i]) continue;
      sum += foot_velocity(capture, feet[side], i);
      ++count;
    }
  }
  return flat(capture.travel()) / capture.length - sum / std::max(count, 1.0F);
}

// In a gait that is made in place, each foot in turn is on the floor and keeps going back. A fighter's feet stand still
// between shifts, and a swimmer's have no floor.
bool treads(const Capture& capture, Vec3 velocity) {
  // Of the gait's speed, and of the frames on which a foot bears.
  constexpr float least_speed_share = 0.25F;
  constexpr float least_frame_share = 0.6F;
  const Feet feet{pads_of(capture, Limb::foot_l), pads_of(capture, Limb::foot_r)};
  return std::ranges::all_of(sides, [&](std::size_t side) {
    const float floor = lowest_of(feet[side]);
    float bearing = 0;
    float going_back = 0;
    for (std::size_t i = 0; i <= capture.last(); ++i) {
      if (bearing_side(feet, i) != side || height_of(feet[side][i]) > std::max(floor, 0.0F) + touching) continue;
      ++bearing;
      const float speed_share =
          -glm::dot(foot_velocity(capture, feet[side], i), velocity) / glm::dot(velocity, velocity);
      going_back += speed_share > least_speed_share ? 1.0F : 0.0F;
    }
    return std::abs(floor) < 2 * highest_loose_foot && going_back > least_frame_share * bearing;
  });
}

Vec3 ankles_apart(const Capture& capture, std::size_t frame) {
  const Joints joints = capture.joints(frame);
  return joints[Bone::foot_l].position - joints[Bone::foot_r].position;
}

}  // namespace

float sole_height(const Skeleton& skeleton, const Joints& joints, std::size_t side) {
  return std::min(heel_of(skeleton, joints, side).y, toe_of(skeleton, joints, side).y);
}

float floor_of(const Capture& capture, float until) {
  std::vector<float> heights;
  for (std::size_t i = 0; i <= capture.frame_at(until); ++i) {
    const Joints joints = capture.joints(i);
    heights.push_back(std::min(sole_height(capture.skeleton, joints, 0), sole_height(capture.skeleton, joints, 1)));
  }
  // The very lowest are toes that dip through the floor as they push off.
  return quantile(heights, 0.15F);
}

std::vector<Plant> find_plants(const Capture& capture, Vec3 drift) {
  std::vector<Plant> plants;
  for (const Limb limb : all_limbs) {
    const std::vector<Pads> pads = pads_of(capture, limb);
    const auto lapse = static_cast<std::size_t>(longest_lapse / (capture.step() * capture.haste));
    for (const auto& [first, last] : runs_of(stillness(capture, pads, is_leg(limb), drift), lapse)) {
      const Pads& middle = pads[(first + last) / 2];
      const Plant plant{limb, capture.time_of(first), capture.time_of(last),
                        flat(middle.back()) + world_up * height_of(middle)};
      const float shortest = is_leg(limb) && plant.place.y < floor_band ? shortest_on_floor : shortest_aloft;
      if ((plant.end - plant.begin) * capture.haste >= shortest &&
          (is_leg(limb) || bears_weight(capture, plant, drift))) {
        plants.push_back(plant);
      }
    }
  }
  std::ranges::stable_sort(plants, {}, &Plant::begin);
  return plants;
}

Vec3 velocity_from_feet(const Capture& capture) {
  const Feet feet{pads_of(capture, Limb::foot_l), pads_of(capture, Limb::foot_r)};
  const Vec3 mean = flat(capture.travel()) / capture.length;
  const float floor = std::max({lowest_of(feet[0]), lowest_of(feet[1]), 0.0F});
  std::vector<Vec3> passing;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const std::vector<Pads>& foot = feet[bearing_side(feet, i)];
    if (height_of(foot[i]) < floor + touching) passing.push_back(mean - foot_velocity(capture, foot, i));
  }
  // A foot that is landing or leaving has any velocity, but those that bear all have the same one. So this finds the
  // group that agree and cover the most ground.
  Vec3 best = mean;
  float most = 0;
  for (std::size_t i = 0; i < passing.size(); i += 1 + passing.size() / 256) {
    Vec3 sum(0.0F);
    float count = 0;
    for (const Vec3 other : passing) {
      if (glm::distance(other, passing[i]) > 0.03F + 0.15F * glm::length(passing[i])) continue;
      sum += other;
      ++count;
    }
    if (glm::length(sum) > most) best = sum / count;
    most = std::max(most, glm::length(sum));
  }
  const bool agree = most > 0.3F * glm::length(best) * static_cast<float>(capture.frames.size());
  if (agree || most == 0) return best;
  const Vec3 loose = loose_velocity(capture, feet, best);
  return glm::length(loose) < fastest_walk ? loose : best;
}

bool keeps_upright(const Capture& capture) {
  // The cosine of the furthest lean of a crouching runner.
  constexpr float most_lean = 0.1F;
  return std::ranges::all_of(
      capture.frames, [](const LocalPose& pose) { return (pose.rotations[Bone::pelvis] * world_up).y > most_lean; });
}

RootSource find_root_source(const Capture& capture) {
  // A body can lean or crouch this far with its feet still.
  constexpr float least_travel = 0.3F;
  // Further than a lunge or a jump on the spot goes, before it comes back.
  constexpr float least_round_trip = 2;
  constexpr float least_speed = 0.15F;
  if (!capture.root.empty()) return RootSource::bone;
  const auto feet_at = [&](std::size_t frame) {
    const Joints joints = capture.joints(frame);
    return 0.5F * (joints[Bone::foot_l].position + joints[Bone::foot_r].position);
  };
  const auto gone = [&](std::size_t frame) {
    return std::min(glm::distance(capture.frames[0].pelvis, capture.frames[frame].pelvis),
                    glm::distance(feet_at(0), feet_at(frame)));
  };
  for (std::size_t frame = 1; frame <= capture.last(); ++frame) {
    if (gone(frame) > (frame == capture.last() ? least_travel : least_round_trip)) return RootSource::hips;
  }
  const Vec3 velocity = velocity_from_feet(capture);
  const bool steps = glm::length(velocity) > least_speed && loops(capture) && keeps_upright(capture) &&
                     find_cycle(capture, glm::normalize(velocity)) && treads(capture, velocity);
  return steps ? RootSource::feet : RootSource::none;
}

std::vector<RootPlace> root_path(Capture& capture, RootSource source) {
  std::vector<RootPlace> path(capture.frames.size());
  if (source == RootSource::bone) {
    path = capture.root;
  } else if (source == RootSource::hips) {
    // The sway of a step belongs to the body, and not to the capsule.
    constexpr float step_sway_seconds = 0.15F;
    const std::vector<Vec3> pelvis = smoothed_pelvis(capture, step_sway_seconds);
    for (std::size_t i = 0; i < path.size(); ++i) path[i].position = flat(pelvis[i]);
  } else if (source == RootSource::feet) {
    const Vec3 velocity = velocity_from_feet(capture);
    const Vec3 lacking = velocity - flat(capture.travel()) / capture.length;
    for (std::size_t i = 0; i < path.size(); ++i) {
      path[i].position = velocity * capture.time_of(i);
      capture.frames[i].pelvis += lacking * capture.time_of(i);
    }
  }
  const RootPlace start = path.front();
  shift(capture, -flat(start.position));
  for (RootPlace& place : path) place = {place.position - start.position, place.yaw - start.yaw};
  return path;
}

std::optional<Vec2> find_cycle(const Capture& capture, Vec3 way) {
  // Metres by which the feet must pass each other, for it to be a step.
  constexpr float least_step = 0.08F;
  std::vector<float> leads;
  for (std::size_t i = 0; i <= capture.last(); ++i) leads.push_back(glm::dot(ankles_apart(capture, i), way));
  const auto [low, high] = std::ranges::minmax(leads);
  if (high - low < least_step) return std::nullopt;

  // The moments at which the left foot passes the right, and those at which the right passes the left.
  std::array<std::vector<float>, 2> passes;
  const float middle = (low + high) / 2;
  float crossed = 0;
  std::optional<bool> ahead;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    if (i > 0 && (leads[i] > middle) != (leads[i - 1] > middle)) {
      crossed = capture.time_of(i - 1) + capture.step() * ramp(middle, leads[i - 1], leads[i]);
    }
    if (std::abs(leads[i] - middle) < 0.15F * (high - low)) continue;
    if (ahead && *ahead != (leads[i] > middle)) passes[*ahead ? 1 : 0].push_back(crossed);
    ahead = leads[i] > middle;
  }
  std::optional<Vec2> best;
  float least = unlimited;
  const auto consider = [&](float from, float to) {
    const float seam = pose_distance(capture.skeleton, capture.at(from), capture.at(to));
    if (seam < least) best = Vec2(from, to);
    least = std::min(least, seam);
  };
  for (const std::vector<float>& times : passes) {
    for (std::size_t i = 1; i < times.size(); ++i) consider(times[i - 1], times[i]);
  }
  if (best) return best;
  // Less than two cycles may have no two passes alike.
  if (loops(capture) && passes[0].size() + passes[1].size() > 0) return Vec2(0, capture.length);
  if (passes[0].empty() || passes[1].empty()) return std::nullopt;
  const float period = std::min(2 * std::abs(passes[0][0] - passes[1][0]), capture.length);
  for (std::size_t i = 0; i <= capture.last() && capture.time_of(i) + period <= capture.length; ++i) {
    consider(capture.time_of(i), capture.time_of(i) + period);
  }
  return best;
}

std::array<Stance, 2> find_stances(const Capture& cycle, Vec3 velocity) {
  // A foot is down for at least this share of a cycle, and up for as much.
  constexpr float least_share = 0.1F;
  const Capture thrice = joined(joined(cycle, cycle, 1), cycle, 1);
  const Feet feet{pads_of(thrice, Limb::foot_l), pads_of(thrice, Limb::foot_r)};
  const std::size_t count = cycle.last();
  const auto share_of = [count](auto frames) { return static_cast<float>(frames) / static_cast<float>(count); };
  const auto longest = [&](std::size_t side, const std::vector<bool>& bears) {
    const auto lowest = std::ranges::min_element(feet[side], {}, height_of) - feet[side].begin();
    Stance stance{share_of(lowest) - least_share / 2, least_share};
    for (const auto& [first, last] : runs_of(bears, 2)) {
      const float length = share_of(last - first + 1);
      if (first >= count && first < 2 * count && length > stance.length) stance = {share_of(first), length};
    }
    return Stance{wrap_phase(stance.begin), std::min(stance.length, 1 - least_share)};
  };
  std::array<Stance, 2> stances;
  for (const std::size_t side : sides) stances[side] = longest(side, stillness(thrice, feet[side], true, -velocity));
  // A walker has a foot down at all times.
  if (glm::length(velocity) > fastest_walk || stances[0].length + stances[1].length > 0.8F) return stances;
  for (const std::size_t side : sides) stances[side] = longest(side, loose_stance(thrice, feet, side, velocity));
  return stances;
}

}  // namespace traceur::io
