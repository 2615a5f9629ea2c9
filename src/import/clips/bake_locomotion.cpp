// The clips that no montage moves: loops, gaits, jumps, layers, and a collapse.
#include <algorithm>

#include "formats/bad_input.hpp"
#include "import/clips/bake.hpp"
#include "traceur/core/text.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur::io {
namespace {

// Metres a second. Anything slower is no gait.
constexpr float slowest_gait = 0.1F;
// The share by which root motion may differ from the feet's own speed.
constexpr float most_skating = 0.15F;
// Degrees by which a gait may travel off the way that its name says.
constexpr float most_off_course = 65;
// Seconds in which a layer comes in.
constexpr float layer_onset = 0.07F;
// Metres from its capsule at which a body may come to lie. Any further might be through a wall.
constexpr float furthest_collapse = 0.45F;

Clip clip_of(const Name& name, Capture capture, bool loops) {
  return {name, capture.length, std::move(capture.frames), loops};
}

Vec3 mean_pelvis(const Capture& capture) {
  Vec3 sum(0.0F);
  for (const LocalPose& frame : capture.frames) sum += frame.pelvis;
  return sum / static_cast<float>(capture.frames.size());
}

// Degrees from the facing to the way that a gait of that name travels.
float course_of(std::string_view name) {
  return name.ends_with("_left") ? 90.0F : name.ends_with("_right") ? -90.0F : name.ends_with("_back") ? 180.0F : 0.0F;
}

Vec3 velocity_of(const Capture& capture, RootSource source) {
  if (source == RootSource::bone) return flat(capture.root.back().position - capture.root[0].position) / capture.length;
  return source == RootSource::hips ? flat(capture.travel()) / capture.length : velocity_from_feet(capture);
}

}  // namespace

Baked bake_rest(const Slot& slot, Capture capture) {
  close_loop(capture);
  if (!capture.staged) shift(capture, -flat(mean_pelvis(capture)));
  return {clip_of(slot.name, std::move(capture), true)};
}

Result<Baked> bake_gait(const Slot& slot, Capture capture, const Recipe& recipe) {
  const RootSource source = recipe.root_motion.value_or(find_root_source(capture));
  const float course = course_of(slot.name.view());
  const Vec3 overall = velocity_of(capture, source);
  const std::optional<Vec2> cycle =
      find_cycle(capture, glm::length(overall) > slowest_gait ? glm::normalize(overall) : direction_of_yaw(course));
  if (!cycle) return fail("has no whole cycle of steps, left and right");
  capture = cut(capture, cycle->x, cycle->y);
  shift(capture, -world_up * floor_of(capture, capture.length));

  Baked baked;
  Vec3 velocity = velocity_of(capture, source);
  const Vec3 of_feet = velocity_from_feet(capture);
  if (!recipe.root_motion && !recipe.speed && glm::distance(velocity, of_feet) > most_skating * glm::length(velocity)) {
    baked.warnings.push_back("travels at " + fixed_text(glm::length(velocity)) + " m/s, but its feet go at " +
                             fixed_text(glm::length(of_feet)) + ", which is used");
    velocity = of_feet;
  }
  const bool has_way = glm::length(velocity) > slowest_gait;
  if (!has_way && !recipe.speed) return fail("goes nowhere, and no foot slides back along the floor; give its speed");
  const float off_course = has_way ? wrap_degrees(yaw_of(velocity) - course) : 0.0F;
  if (std::abs(off_course) > most_off_course) {
    return fail("travels " + std::to_string(std::lround(yaw_of(velocity))) +
                " degrees to the left of its facing, and should travel " + fixed_text(course, 0));
  }
  // A strafe that was made on the slant keeps its slant, which the hips make up for.
  const float correction = capture.staged && course != 0 ? 0.0F : -off_course;
  turn(capture, correction);
  velocity = direction_of_yaw(course + off_course + correction) * recipe.speed.value_or(glm::length(velocity));
  close_loop(capture);
  shift(capture, -flat(mean_pelvis(capture)));

  const std::array<Stance, 2> stances = find_stances(capture, velocity);
  // Short legs swing faster. This is what fitted() undoes, so the clip has its own cadence on its own rig.
  const float haste = std::sqrt(capture.legs);
  baked.clip = clip_of(slot.name, std::move(capture), true);
  baked.clip.length /= haste;
  baked.clip.velocity = velocity * haste;
  baked.clip.stances = stances;
  return baked;
}

Baked bake_air(const Slot& slot, Capture capture, const Recipe& recipe) {
  const bool falls = slot.name == Name("fall");
  if (const auto flight = recipe.may_trim && !falls ? flight_of(capture) : std::nullopt) {
    capture = cut(capture, capture.time_of(flight->first), capture.time_of(flight->second));
  }
  if (falls) close_loop(capture);
  // The capsule makes the arc, so the pelvis keeps only the give about it.
  const std::vector<Vec3> arc = smoothed_pelvis(capture, 0.1F);
  const float standing = capture.skeleton.rest[Bone::pelvis].y;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    capture.frames[i].pelvis -= flat(arc[i]) + world_up * (arc[i].y - glm::clamp(arc[i].y, 0.85F * standing, standing));
  }
  return {clip_of(slot.name, std::move(capture), falls)};
}

Baked bake_layer(const Slot& slot, Capture capture, const Recipe& recipe) {
  const bool is_pose = slot.clip->frames.size() == 1;
  const bool lands = slot.name.view().ends_with("land");
  if (const auto flight = recipe.may_trim && !is_pose ? flight_of(capture) : std::nullopt) {
    const Vec2 part =
        lands ? Vec2(capture.time_of(flight->second), capture.length) : Vec2(0, capture.time_of(flight->first));
    if (part.y - part.x > layer_onset) capture = cut(capture, part.x, part.y);
  }
  // A layer is what it differs by from standing, as it does before a jump and after a landing.
  const Slot& idle = *std::ranges::find(slots(), Name("idle"), &Slot::name);
  const LocalPose standing = is_pose ? idle.clip->frames[0] : lands ? capture.frames.back() : capture.frames.front();
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    LocalPose& frame = capture.frames[i];
    const float weight = is_pose ? 1.0F : ease(capture.time_of(i) / layer_onset);
    const Vec3 moved = frame.pelvis - standing.pelvis;
    frame.pelvis = capture.skeleton.rest[Bone::pelvis] +
                   (at_most(flat(moved), 0.15F) + world_up * std::min(moved.y, 0.0F)) * weight;
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      frame.rotations[bone] =
          blend(no_rotation, frame.rotations[bone] * glm::conjugate(standing.rotations[bone]), weight);
    }
  }
  if (is_pose) capture.frames.resize(1);
  return {clip_of(slot.name, std::move(capture), false)};
}

Baked bake_dead(const Slot& slot, Capture capture) {
  const float distance = glm::length(flat(capture.frames.back().pelvis));
  const float kept = std::min(furthest_collapse / std::max(distance, furthest_collapse), 1.0F);
  for (LocalPose& frame : capture.frames) frame.pelvis -= flat(frame.pelvis) * (1 - kept);
  return with_root(slot.name, capture, std::vector<RootPlace>(capture.frames.size()));
}

Baked bake_get_up(const Slot& slot, Capture capture, const Recipe& recipe) {
  // Metres. Until its head has risen or sunk so far, it has not begun; and likewise at the end.
  constexpr float least_change = 0.04F;
  const auto is_level_with = [&](std::size_t frame, std::size_t other) {
    const float change = capture.joints(frame)[Bone::head].position.y - capture.joints(other)[Bone::head].position.y;
    return std::abs(change) < least_change;
  };
  std::size_t first = 0;
  std::size_t last = capture.last();
  while (first + 1 < last && is_level_with(first + 1, 0)) ++first;
  while (first + 1 < last && is_level_with(last - 1, capture.last())) --last;
  if (recipe.may_trim && last > first + 1) capture = cut(capture, capture.time_of(first), capture.time_of(last));
  // It begins and ends over the capsule, and does not slide while it lies.
  const Vec3 from = capture.frames.front().pelvis;
  const Vec3 to = capture.frames.back().pelvis;
  for (LocalPose& frame : capture.frames)
    frame.pelvis -= flat(glm::mix(from, to, ramp(frame.pelvis.y, from.y, std::max(to.y, from.y + least_change))));
  capture.length = slot.clip->length;
  return {clip_of(slot.name, std::move(capture), false)};
}

Result<> check_gait_order(std::span<const Clip> clips) {
  const Clip* slower = nullptr;
  for (const Name name : {"walk", "run", "sprint"}) {
    const auto gait = std::ranges::find(clips, name, &Clip::name);
    if (gait == clips.end()) continue;
    if (slower != nullptr && glm::length(gait->velocity) < 1.02F * glm::length(slower->velocity)) {
      return fail(std::string(name.view()) + " goes at " + fixed_text(glm::length(gait->velocity)) +
                  " m/s, and must be faster than " + std::string(slower->name.view()) + ", at " +
                  fixed_text(glm::length(slower->velocity)) + "; rate speeds a clip up");
    }
    slower = &*gait;
  }
  return {};
}

}  // namespace traceur::io
