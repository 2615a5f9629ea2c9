#include "import/clips/clip_file.hpp"

#include <algorithm>
#include <map>

#include "formats/bad_input.hpp"
#include "import/clips/footwork.hpp"
#include "traceur/core/text.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::io {
namespace {

// Lengths are metres, for a body 1.8 m tall.
// A bone that moves less than this, and turns fewer degrees, carries no root motion.
constexpr float least_root_travel = 0.05F;
constexpr float least_root_turn = 20;
// A take is staged if it starts this near the origin, and faces within this many degrees of +Z.
constexpr float stage_radius = 0.6F;
constexpr float stage_angle = 100;
constexpr float furthest = 1e4F;

std::vector<std::string> names_of(const std::vector<Take>& takes) {
  const auto bare = [](const Take& take) { return take.name.substr(take.name.find_last_of('|') + 1); };
  std::map<std::string, int> uses;
  for (const Take& take : takes) ++uses[bare(take)];
  std::map<std::string, int> given;
  std::vector<std::string> names;
  for (const Take& take : takes) {
    const std::string wanted = take.name.empty()                              ? "clip"
                               : uses[bare(take)] == 1 && !bare(take).empty() ? bare(take)
                                                                              : take.name;
    std::string name = wanted;
    while (given.contains(name)) name = wanted + " " + std::to_string(++given[wanted]);
    given[name] = 1;
    names.push_back(name);
  }
  return names;
}

Humanoid humanoid_with_clips(const Hierarchy& hierarchy, const RigMap& map) {
  if (hierarchy.takes.empty()) refuse(hierarchy.file, 0, "it has no clips");
  return find_humanoid(hierarchy, map);
}

// A helper bone that only sways with the hips is no root.
bool carries(const std::vector<RootPlace>& path) {
  return glm::distance(path.back().position, path.front().position) > least_root_travel ||
         std::abs(path.back().yaw - path.front().yaw) > least_root_turn;
}

}  // namespace

ClipFile::ClipFile(Hierarchy hierarchy, const RigMap& map)
    : hierarchy_(std::move(hierarchy)),
      humanoid_(humanoid_with_clips(hierarchy_, map)),
      names_(names_of(hierarchy_.takes)) {}

float ClipFile::size() const {
  return length_of(skeleton_of(*humanoid_.binding), Limb::foot_l) / length_of(mannequin_skeleton(), Limb::foot_l);
}

LocalPose ClipFile::pose_at(std::size_t take, double time) const {
  return canonical_pose(humanoid_, sample_frame(hierarchy_, hierarchy_.takes[take], time));
}

Vec2 ClipFile::span(std::size_t take) const {
  const Take& source = hierarchy_.takes[take];
  double second = source.length;
  for (const Track& track : source.tracks) {
    if (track.rotations.size() > 1 && track.rotations[1].time > 0) second = std::min(second, track.rotations[1].time);
  }
  const auto length = static_cast<float>(source.length);
  if (3 * second >= source.length) return {0, length};
  const Skeleton& skeleton = skeleton_of(*humanoid_.binding);
  const LocalPose next = pose_at(take, second);
  const float jump = pose_distance(skeleton, pose_at(take, 0), next);
  const bool is_reference = jump > 0.03F * size() + 6 * pose_distance(skeleton, next, pose_at(take, 2 * second));
  return {is_reference ? static_cast<float>(second) : 0.0F, length};
}

Capture ClipFile::capture(std::size_t take, Vec2 stretch, float rate) const {
  Capture capture{skeleton_of(*humanoid_.binding), std::max((stretch.y - stretch.x) / rate, 1 / Capture::rate)};
  capture.haste = rate;
  std::vector<int> above;
  for (int node = humanoid_.map[Bone::pelvis]; (node = hierarchy_.nodes[node].parent) != no_joint;)
    above.push_back(node);
  std::vector<std::vector<RootPlace>> paths(above.size());
  const std::size_t count = intervals_in(capture.length);
  for (std::size_t i = 0; i <= count; ++i) {
    const float time = glm::mix(stretch.x, stretch.y, static_cast<float>(i) / static_cast<float>(count));
    const NodeFrame frame = sample_frame(hierarchy_, hierarchy_.takes[take], time);
    const LocalPose& pose = capture.frames.emplace_back(canonical_pose(humanoid_, frame));
    if (!(glm::length(pose.pelvis) < furthest) ||
        !std::ranges::all_of(pose.rotations, [](Quat q) { return is_finite(glm::dot(q, q)); })) {
      refuse(hierarchy_.file, 0,
             "at " + fixed_text(time) + " s, the clip " + excerpt(names_[take]) +
                 " has a bone with no size, or over 10 km away");
    }
    for (std::size_t j = 0; j < above.size(); ++j) {
      const Transform now = in_character_space(humanoid_, frame[above[j]]);
      const Quat turned =
          now.rotation * glm::conjugate(in_character_space(humanoid_, humanoid_.reference[above[j]]).rotation);
      const float before = paths[j].empty() ? 0.0F : paths[j].back().yaw;
      const float yaw = yaw_of(glm::cross(turned * left_axis, world_up));
      paths[j].push_back({now.position / size(), before + wrap_degrees(yaw - before)});
    }
  }
  // The outermost bone that moves.
  const auto root = std::find_if(paths.rbegin(), paths.rend(), carries);
  if (root != paths.rend()) capture.root = *root;

  const float ankle = in_character_space(humanoid_, humanoid_.reference[humanoid_.map[Bone::foot_l]]).position.y;
  const bool has_floor = std::abs(ankle - capture.skeleton.rest[Bone::foot_l].y) < 0.1F * size();
  const LocalPose opening = pose_at(take, span(take).x);
  capture.staged = has_floor && glm::length(flat(opening.pelvis)) < stage_radius * size() &&
                   std::abs(yaw_of(glm::cross(opening.rotations[Bone::pelvis] * left_axis, world_up))) < stage_angle;
  if (!capture.staged) shift(capture, -world_up * floor_of(capture, capture.length));

  Clip clip{"capture", capture.length, std::move(capture.frames)};
  capture.frames = fitted(std::move(clip), capture.skeleton, mannequin_skeleton()).frames;
  capture.legs = size() * mannequin_skeleton().height / capture.skeleton.height;
  capture.skeleton = mannequin_skeleton();
  return capture;
}

}  // namespace traceur::io
