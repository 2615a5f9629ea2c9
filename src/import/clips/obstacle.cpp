#include "import/clips/obstacle.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur::io {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// Anything lower is stepped over.
constexpr float lowest_prop = 0.25F;
// From the near edge to a palm, and to the toes, that are the first thing on the top.
constexpr float palm_inset = 0.05F;
constexpr float toe_inset = 0.24F;
constexpr float least_depth = 0.3F;
// The pelvis is this far short of the near edge when the root has come up to it, and as far past the far one.
constexpr float pelvis_margin = 0.12F;
// A plant this near to the height of the top is on it.
constexpr float top_band = 0.2F;
// Seconds: the shortest stretch of a move, and the blend into a built-in ending.
constexpr float shortest_stretch = 0.05F;
constexpr float splice_time = 0.3F;

float lower_sole(const Capture& capture, std::size_t frame) {
  const Joints joints = capture.joints(frame);
  return std::min(sole_height(capture.skeleton, joints, 0), sole_height(capture.skeleton, joints, 1));
}

// The first frame from `from` on for which it holds, or one past the last.
template <typename Test>
std::size_t first_frame(const Capture& capture, std::size_t from, const Test& holds) {
  while (from <= capture.last() && !holds(from)) ++from;
  return from;
}

// What the plants at that height span.
std::optional<Prop> prop_under(std::span<const Plant> plants, float height) {
  std::optional<Prop> prop;
  for (const Plant& plant : plants) {
    if (std::abs(plant.place.y - height) > top_band) continue;
    const float near_edge = plant.place.z - (is_leg(plant.limb) ? toe_inset : palm_inset);
    prop = {height, std::min(prop ? prop->near_edge : near_edge, near_edge),
            std::max(prop ? prop->far_edge : near_edge, near_edge + least_depth)};
  }
  return prop;
}

// The highest that it touches: with a hand, if any.
std::optional<Prop> prop_in_hand(std::span<const Plant> plants) {
  const Plant* best = nullptr;
  const auto rank = [](const Plant& plant) { return std::pair(!is_leg(plant.limb), plant.place.y); };
  for (const Plant& plant : plants) {
    if (plant.place.y > lowest_prop && (best == nullptr || rank(plant) > rank(*best))) best = &plant;
  }
  if (best == nullptr) return std::nullopt;
  std::vector<Plant> alike;
  std::ranges::copy_if(plants, std::back_inserter(alike),
                       [&](const Plant& p) { return is_leg(p.limb) == is_leg(best->limb); });
  return prop_under(alike, best->place.y);
}

// The highest that it clears, under the top of its arc.
std::optional<Prop> prop_cleared(const Capture& capture) {
  const Vec3 apex = std::ranges::max(capture.frames, {}, [](const LocalPose& frame) { return frame.pelvis.y; }).pelvis;
  float height = apex.y;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    for (const Transform& joint : capture.joints(i)) {
      if (std::abs(joint.position.z - apex.z) < least_depth / 2) height = std::min(height, joint.position.y - 0.06F);
    }
  }
  if (height < lowest_prop / 2) return std::nullopt;
  return Prop{height, apex.z - least_depth / 2, apex.z + least_depth / 2};
}

std::optional<Passage> leap_passage(const Capture& capture) {
  const auto flight = flight_of(capture);
  if (!flight) return std::nullopt;
  const std::size_t leaves = std::max<std::size_t>(flight->first, 1);
  return Passage{leaves, leaves, leaves, std::min(flight->second, capture.last() - 1)};
}

}  // namespace

bool ends_on(const Capture& capture, float height) {
  // Crouched, at least.
  constexpr float least_pelvis = 0.45F;
  return lower_sole(capture, capture.last()) > height - floor_band &&
         capture.frames.back().pelvis.y > height + least_pelvis;
}

std::optional<Prop> find_prop(Role role, const Capture& capture, std::span<const Plant> plants) {
  if (role == Role::leap) {
    const std::optional<Passage> passage = leap_passage(capture);
    if (!passage) return std::nullopt;
    // The brink is just ahead of the toes that push off.
    const Joints joints = capture.joints(passage->leaves);
    const std::size_t side =
        sole_height(capture.skeleton, joints, 0) < sole_height(capture.skeleton, joints, 1) ? 0 : 1;
    return Prop{0, toe_of(capture.skeleton, joints, side).z + 0.04F, capture.frames[passage->lands].pelvis.z};
  }
  const std::optional<Prop> held = prop_in_hand(plants);
  if (role == Role::over) return held ? held : prop_cleared(capture);
  if (capture.travel().y < lowest_prop) return std::nullopt;
  // It ends on the top, unless its hands are then on something higher.
  const float top = floor_of(cut(capture, capture.length, 0), 0.1F);
  if (top < lowest_prop || (held && held->height > top + top_band)) return held;
  if (std::optional<Prop> stood_on = prop_under(plants, top)) return stood_on;
  const std::size_t up = first_frame(capture, 0, [&](std::size_t i) { return lower_sole(capture, i) > top - 0.05F; });
  const float near_edge = capture.frames[std::min(up, capture.last())].pelvis.z;
  return Prop{top, near_edge, near_edge + least_depth};
}

std::optional<Passage> find_passage(Role role, const Capture& capture, const Prop& prop) {
  if (role == Role::leap) {
    // The toes push off behind the body, and the capsule must be in the air before it comes to the brink.
    std::optional<Passage> leap = leap_passage(capture);
    while (leap && leap->leaves > 1 && capture.frames[leap->leaves].pelvis.z > prop.near_edge - pelvis_margin) {
      leap->over = leap->past = --leap->leaves;
    }
    return leap;
  }
  const std::size_t gap = std::max<std::size_t>(capture.frame_at(shortest_stretch), 1);
  const auto pelvis = [&](std::size_t i) { return capture.frames[i].pelvis; };
  Passage passage;
  passage.over = first_frame(capture, 2 * gap, [&](std::size_t i) {
    return pelvis(i).z > prop.near_edge - pelvis_margin && pelvis(i).y > prop.height;
  });
  passage.past = role == Role::onto ? passage.over : first_frame(capture, passage.over + gap, [&](std::size_t i) {
    return pelvis(i).z > prop.far_edge + pelvis_margin;
  });
  if (passage.past + gap >= capture.last()) return std::nullopt;

  passage.leaves = 1;
  for (std::size_t i = 1; i + gap <= passage.over; ++i) {
    if (lower_sole(capture, i) < 0.04F) passage.leaves = i;
  }
  const float floor = role == Role::onto ? prop.height : floor_of(cut(capture, capture.length, 0), 0.1F);
  passage.lands = first_frame(capture, passage.past + gap, [&](std::size_t i) {
    const float sole = lower_sole(capture, i);
    if (role == Role::over) return sole < floor + 0.04F;
    return sole > floor - floor_band && pelvis(i).z > prop.near_edge + 0.3F && pelvis(i).y > floor + 0.7F;
  });
  passage.lands = std::min(passage.lands, capture.last() - 1);
  return passage;
}

bool is_on_top(const Plant& plant, const Prop& prop) {
  return prop.height > 0 && plant.place.y > floor_band && std::abs(plant.place.y - prop.height) < top_band;
}

void bring_hands_to_top(const Prop& prop, Capture& capture, std::vector<Plant>& plants) {
  // Seconds in which the body comes to a hold, and the share of its length that an arm keeps in hand for IK.
  constexpr float reaching_time = 0.2F;
  constexpr float straightest = 0.92F;
  for (Plant& plant : plants) {
    if (is_leg(plant.limb) || !is_on_top(plant, prop)) continue;
    const auto shoulder = [&](std::size_t frame) { return capture.joints(frame)[chain_of(plant.limb).root].position; };
    // From below, a hand any further in would have its forearm through the edge.
    if (shoulder(capture.frame_at(plant.begin)).y < prop.height) plant.place.z = prop.near_edge;
    plant.place.y = prop.height;
    const float reach = straightest * length_of(capture.skeleton, plant.limb);
    const std::size_t first = capture.frame_at(plant.begin);
    const auto lack = [&](std::size_t frame) {
      const Vec3 span = plant.place - shoulder(frame);
      return span.y > 0 ? span - at_most(span, reach) : Vec3(0.0F);
    };
    const Vec3 at_first = lack(first);
    for (std::size_t i = 0; i <= capture.last(); ++i) {
      const float time = capture.time_of(i);
      const float weight = ease(1 - std::max(plant.begin - time, time - plant.end) / reaching_time);
      capture.frames[i].pelvis += (i < first ? at_first : lack(i)) * weight;
    }
  }
}

void finish_climb(const Slot& slot, const Prop& prop, Capture& capture, std::vector<Plant>& plants) {
  const Montage& montage = *slot.montage;
  const LocalPose stop = capture.frames.back();
  const Joints joints = capture.joints(capture.last());
  const Vec3 edge{(joints[Bone::hand_l].position.x + joints[Bone::hand_r].position.x) / 2, prop.height, prop.near_edge};
  const Vec3 apart = edge - *target_in(montage, start_target);
  Capture ending = capture_of(slot);
  shift(ending, apart);
  float from = 0;
  float least = unlimited;
  for (std::size_t i = 0; ending.time_of(i) < ending.length - splice_time; ++i) {
    const LocalPose& pose = ending.frames[i];
    const Vec3 off = (pose.pelvis - stop.pelvis) * Vec3(0, 1, 0.3F);
    const float unlike = glm::length(off) + 0.5F * pose_distance(capture.skeleton, pose, stop);
    if (unlike < least) from = ending.time_of(i);
    least = std::min(least, unlike);
  }
  const float seam = capture.length;
  const Capture rest = cut(ending, from, ending.length);
  capture = joined(std::move(capture), rest, splice_time);

  for (const HoldWindow& hold : montage.holds) {
    if (hold.end < from + shortest_stretch) continue;
    const Vec3 root = root_at(montage, (hold.begin + hold.end) / 2).position;
    const Plant plant{hold.limb, seam + std::max(hold.begin - from, 0.0F),
                      std::min(seam + hold.end - from, capture.length),
                      apart + target_in(montage, hold.target).value_or(root) + hold.offset};
    // A limb that already has this hold keeps it.
    const auto kept = std::ranges::find_if(plants, [&](const Plant& own) {
      return own.limb == plant.limb && own.end > plant.begin - splice_time &&
             std::abs(own.place.y - plant.place.y) < top_band;
    });
    if (kept != plants.end()) {
      kept->end = plant.end;
    } else if (hold.begin > from || !is_leg(hold.limb)) {
      plants.push_back(plant);
    }
  }
  std::ranges::stable_sort(plants, {}, &Plant::begin);
}

}  // namespace traceur::io
