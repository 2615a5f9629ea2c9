#include "import/rig/humanoid.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "formats/bad_input.hpp"
#include "import/rig/bone_search.hpp"
#include "traceur/core/text.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur::io {
namespace {

using Skin = std::span<const RigDefinition::SkinPoint>;

// Metres between which a figure's height is believed, and the height that any other is given.
constexpr float shortest_figure = 0.5F;
constexpr float tallest_figure = 3.0F;
constexpr float usual_height = 1.8F;

// Degrees from its up axis within which a figure stands.
constexpr float most_standing_lean = 25;

constexpr std::array trunk_bones{Bone::pelvis, Bone::spine, Bone::chest, Bone::neck, Bone::head};

std::array<Bone, 4> bones_of(Limb limb) {
  const Chain chain = chain_of(limb);
  const Bone extra =
      is_leg(limb) ? toes_of(static_cast<std::size_t>(limb)) : static_cast<Bone>(bone_parents[chain.root]);
  return {chain.root, chain.middle, chain.end, extra};
}

// Each source fills in what those before it left open.
class Mapper {
 public:
  Mapper(const Hierarchy& hierarchy, const NodeTree& tree, Humanoid& humanoid)
      : hierarchy_(hierarchy), tree_(tree), map_(humanoid.map), sources_(humanoid.sources) {}

  void map(const RigMap& overrides, Skin skin) {
    obey(overrides);
    if (hierarchy_.declared) fill(*hierarchy_.declared, MapSource::vrm);
    fill(bones_by_name(tree_), MapSource::name);
    if (!has_limbs()) fill_limbs(limbs_by_shape(tree_, overrides.forward, skin));
    if (has_limbs()) fill(trunk_by_shape(tree_, map_), MapSource::shape);
    for (const Bone bone : trunk_bones) {
      if (sources_[bone] == MapSource::shape && is_named_for_trunk(tree_.nodes[map_[bone]].name)) {
        sources_[bone] = MapSource::name;
      }
    }
    std::string missing;
    for (std::size_t i = 0; i < bone_count; ++i) {
      if (map_[i] != no_joint || !is_required(static_cast<Bone>(i))) continue;
      missing.append(missing.empty() ? "" : ", ").append(name_of(static_cast<Bone>(i)));
    }
    if (missing.empty()) return;
    refuse(
        hierarchy_.file, 0,
        "it cannot serve as a humanoid: no bone was found for " + missing + "; a rig map can name them under [bones]");
  }

 private:
  void obey(const RigMap& overrides) {
    for (std::size_t i = 0; i < bone_count; ++i) {
      const std::optional<std::string>& name = overrides.bones[i];
      if (!name) continue;
      sources_[i] = MapSource::rig_map;
      if (name->empty()) continue;
      map_[i] = find_node(hierarchy_, *name);
      if (map_[i] != no_joint) continue;
      refuse(hierarchy_.file, 0,
             "it has no node named " + excerpt(*name) + ", which the rig map gives for " +
                 std::string(name_of(static_cast<Bone>(i))));
    }
  }

  void fill(Bone bone, int node, MapSource source) {
    if (sources_[bone] != MapSource::none || node == no_joint || std::ranges::count(map_, node) > 0) return;
    map_[bone] = node;
    sources_[bone] = source;
  }

  void fill(const BoneMap& found, MapSource source) {
    for (std::size_t i = 0; i < bone_count; ++i) fill(static_cast<Bone>(i), found[i], source);
  }

  // A limb whose known bones say otherwise is left incomplete, since it probably is.
  void fill_limbs(const BoneMap& found) {
    for (const Limb limb : all_limbs) {
      const std::array bones = bones_of(limb);
      const auto agrees = [&](Bone bone) { return map_[bone] == no_joint || map_[bone] == found[bone]; };
      if (!std::all_of(bones.begin(), bones.begin() + 3, agrees)) continue;
      for (const Bone bone : bones) fill(bone, found[bone], MapSource::shape);
    }
  }

  bool has_limbs() const {
    return std::ranges::all_of(all_limbs, [&](Limb limb) {
      const Chain chain = chain_of(limb);
      return map_[chain.root] != no_joint && map_[chain.middle] != no_joint && map_[chain.end] != no_joint;
    });
  }

  const Hierarchy& hierarchy_;
  const NodeTree& tree_;
  BoneMap& map_;
  PerBone<MapSource>& sources_;
};

PerBone<Vec3> places_of(const BoneMap& map, const NodeFrame& frame) {
  PerBone<Vec3> places{};
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (map[i] != no_joint) places[i] = Vec3(frame[map[i]][3]);
  }
  return places;
}

// 0 for a figure that stands straight, alike on both sides.
float crookedness(const BoneMap& map, const NodeFrame& frame) {
  const PerBone<Vec3> at = places_of(map, frame);
  const auto way = [&](Bone from, Bone to) { return unit_or(at[to] - at[from], Vec3(0.0F)); };
  const Vec3 up = way(Bone::pelvis, Bone::head);
  const Vec3 across = way(Bone::thigh_r, Bone::thigh_l);
  float sum = glm::distance(across, way(Bone::upper_arm_r, Bone::upper_arm_l));
  for (const std::size_t side : sides) {
    const Chain chain = chain_of(leg(side));
    sum += 2 + glm::dot(way(chain.root, chain.middle), up) + glm::dot(way(chain.middle, chain.end), up);
  }
  return sum + glm::length(square_to(way(Bone::foot_r, Bone::foot_l), across)) +
         glm::length(square_to(way(Bone::hand_r, Bone::hand_l), across));
}

// A file with no skin has no bind pose, and may have been saved in the middle of a motion.
NodeFrame straightest_frame(const Hierarchy& hierarchy, const BoneMap& map, NodeFrame rest) {
  constexpr float straight_enough = 0.4F;
  constexpr int frames_tried = 8;
  float least = crookedness(map, rest);
  for (const Take& take : hierarchy.takes) {
    for (int i = 0; i < frames_tried && least > straight_enough; ++i) {
      NodeFrame frame = sample_frame(hierarchy, take, take.length * i / frames_tried);
      const float crooked = crookedness(map, frame);
      if (crooked >= least) continue;
      least = crooked;
      rest = std::move(frame);
    }
  }
  return rest;
}

// The nearest axis, if that is within `degrees`: a figure leans a little, and its axes do not.
Vec3 snapped(Vec3 direction, float degrees) {
  const Vec3 axis = glm::sign(direction) * glm::step(cos_degrees(degrees), glm::abs(direction));
  return axis == Vec3(0.0F) ? direction : axis;
}

// How unlike a floor the plane at 0 across `up` is, by the lowest joint of the takes' frames. In the model's units.
double floor_misfit(const Hierarchy& hierarchy, const BoneMap& map, Vec3 up) {
  constexpr int frames_tried = 16;
  // A floor may be put at any height, but it stays there.
  constexpr double weight_of_height = 0.2;
  double misfit = 0;
  for (const Take& take : hierarchy.takes) {
    std::vector<double> lowest(frames_tried, INFINITY);
    for (int i = 0; i < frames_tried; ++i) {
      const NodeFrame frame = sample_frame(hierarchy, take, take.length * (i + 1) / frames_tried);
      for (const int node : map) {
        if (node != no_joint) lowest[i] = std::min(lowest[i], glm::dot(Point(frame[node][3]), Point(up)));
      }
    }
    std::ranges::sort(lowest);
    misfit +=
        lowest[frames_tried * 3 / 4] - lowest[frames_tried / 4] + weight_of_height * std::abs(lowest[frames_tried / 2]);
  }
  return misfit;
}

// The straightest frame of a crawl lies flat, and says nothing of which way is up. This stands it on the takes' floor.
void stand_upright(const Hierarchy& hierarchy, const RigMap& overrides, Humanoid& humanoid) {
  const PerBone<Vec3> at = places_of(humanoid.map, humanoid.reference);
  const Vec3 feet = 0.5F * (at[Bone::foot_l] + at[Bone::foot_r]);
  const Vec3 standing = unit_or(at[Bone::head] - feet, world_up);
  Vec3 up = overrides.up.value_or(snapped(standing, 45));
  if (!overrides.up && floor_misfit(hierarchy, humanoid.map, world_up) < floor_misfit(hierarchy, humanoid.map, up)) {
    up = world_up;
  }
  const float lean = acos_degrees(glm::dot(standing, up));
  if (lean < most_standing_lean) return;
  const Vec3 axis = unit_or(glm::cross(standing, up), left_axis);
  const glm::dmat4 turn = glm::mat4_cast(glm::dquat(rotation_about(axis, lean)));
  for (glm::dmat4& node : humanoid.reference) node = turn * glm::translate(glm::dmat4(1.0), Point(-feet)) * node;
}

void swap_sides(Humanoid& humanoid) {
  for (const auto limb : {arm, leg}) {
    const std::array left = bones_of(limb(0));
    const std::array right = bones_of(limb(1));
    for (std::size_t i = 0; i < left.size(); ++i) {
      std::swap(humanoid.map[left[i]], humanoid.map[right[i]]);
      std::swap(humanoid.sources[left[i]], humanoid.sources[right[i]]);
    }
  }
}

// Finds which way the figure stands and faces, and turns it to stand on +Y and face +Z.
void orient(const Hierarchy& hierarchy, const RigMap& overrides, Skin skin, Humanoid& humanoid) {
  const PerBone<Vec3> at = places_of(humanoid.map, humanoid.reference);
  const Vec3 standing = unit_or(at[Bone::head] - 0.5F * (at[Bone::foot_l] + at[Bone::foot_r]), world_up);
  const Vec3 up = overrides.up.value_or(snapped(standing, most_standing_lean));
  const Vec3 left = at[Bone::thigh_l] - at[Bone::thigh_r] + at[Bone::upper_arm_l] - at[Bone::upper_arm_r];
  Vec3 forward = glm::cross(unit_or(left, left_axis), up);
  const Vec3 toes = feet_point(NodeTree(hierarchy, humanoid.reference), humanoid.map, up, skin);
  const bool sides_given = humanoid.sources[Bone::thigh_l] == MapSource::rig_map;
  if (!sides_given && glm::dot(overrides.forward.value_or(toes), forward) < -0.05F) {
    swap_sides(humanoid);
    forward = -forward;
    humanoid.warnings.emplace_back("the bones named for the left are on its right, so the two sides were exchanged");
  }
  forward = square_to(overrides.forward.value_or(snapped(unit_or(forward, forward_axis), 15)), up);
  if (glm::length(forward) < 0.5F) refuse(hierarchy.file, 0, "the way that it faces is along its up axis");
  forward = glm::normalize(forward);
  humanoid.to_character = glm::dmat4(glm::transpose(glm::dmat3(glm::cross(up, forward), up, forward)));
}

void bind(const Hierarchy& hierarchy, Skin skin, Humanoid& humanoid) {
  RigDefinition rig{.map = humanoid.map};
  for (std::size_t i = 0; i < hierarchy.nodes.size(); ++i) {
    rig.joints.push_back({hierarchy.nodes[i].parent, in_character_space(humanoid, humanoid.reference[i])});
  }
  for (const RigDefinition::SkinPoint& point : skin) {
    rig.skin.push_back({Vec3(humanoid.to_character * glm::dvec4(point.position, 1)), point.joint});
  }
  Result<RigBindingRef> binding = bind_rig(rig);
  if (!binding) refuse(hierarchy.file, 0, "it cannot serve as a humanoid: " + binding.error().message);
  humanoid.binding = std::move(*binding);
}

void rescale(double factor, Humanoid& humanoid) {
  humanoid.metres_per_unit *= factor;
  humanoid.to_character = glm::dmat4(glm::dmat3(humanoid.to_character) * factor);
}

}  // namespace

Humanoid find_humanoid(const Hierarchy& hierarchy, const RigMap& overrides, Skin skin) {
  Humanoid humanoid{.reference = bind_frame(hierarchy)};
  const NodeTree tree(hierarchy, humanoid.reference);
  Mapper(hierarchy, tree, humanoid).map(overrides, skin);
  if (!tree.has_skin && skin.empty() && !hierarchy.takes.empty()) {
    humanoid.reference = straightest_frame(hierarchy, humanoid.map, humanoid.reference);
    stand_upright(hierarchy, overrides, humanoid);
  }
  orient(hierarchy, overrides, skin, humanoid);

  // First at about a person's size, where the binding's tolerances hold whatever the unit.
  const glm::dvec4 span =
      humanoid.reference[humanoid.map[Bone::head]][3] - humanoid.reference[humanoid.map[Bone::foot_l]][3];
  const double trial = 1.5 / std::max(glm::length(span), 1e-12);
  rescale(trial, humanoid);
  bind(hierarchy, skin, humanoid);
  const double height = skeleton_of(*humanoid.binding).height / trial;
  const double scale = overrides.scale                                         ? *overrides.scale
                       : height >= shortest_figure && height <= tallest_figure ? 1
                                                                               : usual_height / height;
  if (!(height * scale > 0.05 && height * scale < 50)) {
    refuse(hierarchy.file, 0,
           "a scale of " + short_text(static_cast<float>(scale)) + " makes it " +
               fixed_text(height * scale, height * scale < 1 ? 3 : 0) + " m tall");
  }
  rescale(scale / trial, humanoid);
  humanoid.metres_per_unit = scale;
  bind(hierarchy, skin, humanoid);
  return humanoid;
}

Transform in_character_space(const Humanoid& humanoid, const glm::dmat4& node) {
  const glm::dmat4 placed = humanoid.to_character * node;
  return {Vec3(placed[3]), rotation_of(placed)};
}

LocalPose canonical_pose(const Humanoid& humanoid, const NodeFrame& frame) {
  std::vector<Transform> joints(frame.size());
  for (const int node : humanoid.map) {
    if (node != no_joint) joints[node] = in_character_space(humanoid, frame[node]);
  }
  return to_local_pose(*humanoid.binding, joints);
}

}  // namespace traceur::io
