// Rigs, the automatic bone map, and the mannequin.
#include "capi/rigs.hpp"

#include <functional>

#include "capi/skeletons.hpp"
#include "traceur/io/animations.hpp"
#include "traceur/pose/mannequin.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

static_assert(bone_count == TRACEUR_BONE_COUNT);

/// A model with its bones found, in metres, upright and facing +Z.
struct MappedRig {
  RigDefinition rig;
  traceur_model_space space;
};

MappedRig mapped_rig(const traceur_rig_def& c) {
  const JointHierarchy given = hierarchy_in(c);
  const io::Humanoid humanoid = importing([&] { return io::find_humanoid(given.hierarchy, {}, given.skin); });
  RigDefinition rig = rig_in(c);
  for (std::size_t i = 0; i < rig.joints.size(); ++i) {
    rig.joints[i].bind = io::in_character_space(humanoid, humanoid.reference[given.nodes[i]]);
  }
  for (RigDefinition::SkinPoint& point : rig.skin) {
    point.position = Vec3(humanoid.to_character * glm::dvec4(point.position, 1));
  }
  for (std::size_t bone = 0; bone < bone_count; ++bone) {
    const auto joint = std::ranges::find(given.nodes, humanoid.map[bone]);
    rig.map[bone] = joint == given.nodes.end() ? no_joint : static_cast<int>(joint - given.nodes.begin());
  }
  return {rig, {out(io::rotation_of(humanoid.to_character)), static_cast<float>(humanoid.metres_per_unit)}};
}

std::vector<traceur_joint> joints_out(const RigDefinition& rig) {
  std::vector<traceur_joint> joints;
  joints.reserve(rig.joints.size());
  for (const RigDefinition::Joint& joint : rig.joints) joints.push_back({joint.parent, no_joint, out(joint.bind)});
  for (std::size_t bone = 0; bone < bone_count; ++bone) {
    if (rig.map[bone] != no_joint) joints[rig.map[bone]].bone = static_cast<std::int32_t>(bone);
  }
  return joints;
}

std::vector<traceur_joint> mannequin_joints() {
  const Skeleton skeleton = mannequin_skeleton();
  std::vector<traceur_joint> joints(bone_count);
  for (std::size_t i = 0; i < bone_count; ++i) {
    joints[i] = {i == 0 ? no_joint : bone_parents[i], static_cast<std::int32_t>(i), out(Transform{skeleton.rest[i]})};
  }
  return joints;
}

BoundRig bound_rig(const traceur_rig_def& c) {
  const auto own = c.animations.bits != 0 ? defined<Animations>(c.animations.bits, "animation set") : nullptr;
  if (own && c.joint_count == 0)
    return {mannequin_joints(), nullptr, taken(make_animation_set(mannequin_skeleton(), *own))};
  const RigDefinition rig = c.names != nullptr ? mapped_rig(c).rig : rig_in(c);
  const RigBindingRef binding = taken(bind_rig(rig));
  const Skeleton& skeleton = skeleton_of(*binding);
  return {joints_out(rig), binding,
          taken(own ? make_animation_set(skeleton, *own) : make_animation_set(skeleton, built_in_clips(skeleton)))};
}

traceur_vertex vertex_out(const SkinnedMesh::Vertex& vertex) {
  const auto& [bone0, bone1, bone2, bone3] = vertex.joints;
  const auto& [weight0, weight1, weight2, weight3] = vertex.weights;
  return {out(vertex.position),
          out(vertex.normal),
          vertex.colour,
          bone0,
          bone1,
          bone2,
          bone3,
          weight0,
          weight1,
          weight2,
          weight3};
}

}  // namespace

traceur_status traceur_rig_def_init(traceur_rig_def* def, uint32_t size) {
  return initialise(def, size, [] { return traceur_rig_def{}; });
}

traceur_status traceur_rig_create(const traceur_rig_def* def, traceur_rig_id* rig) {
  return guarded([&] {
    needed(rig, "rig");
    *rig = {define(std::make_shared<const BoundRig>(bound_rig(completed(def, {}, "def"))))};
  });
}

traceur_status traceur_rig_destroy(traceur_rig_id rig) { return undefine<BoundRig>(rig.bits, "rig"); }

traceur_status traceur_rig_get_joints(traceur_rig_id rig, traceur_joint* items, uint32_t item_size, uint32_t capacity,
                                      uint32_t* count) {
  return guarded([&] {
    const auto joints = rig.bits == 0 ? mannequin_joints() : defined<BoundRig>(rig.bits, "rig")->joints;
    ListOutput{items, item_size, capacity, count}.put(joints, std::identity{});
  });
}

traceur_status traceur_find_bones(const traceur_rig_def* def, int32_t* bones, traceur_model_space* space) {
  return guarded([&] {
    needed(bones, "bones");
    needed(space, "space");
    const MappedRig mapped = mapped_rig(completed(def, {}, "def"));
    std::ranges::transform(joints_out(mapped.rig), bones, &traceur_joint::bone);
    *space = mapped.space;
  });
}

traceur_status traceur_mannequin_get_vertices(traceur_bool fist_l, traceur_bool fist_r, traceur_vertex* items,
                                              uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    ListOutput{items, item_size, capacity, count}.put(mannequin_mesh({fist_l != 0, fist_r != 0}).vertices, vertex_out);
  });
}

traceur_status traceur_mannequin_get_indices(traceur_bool fist_l, traceur_bool fist_r, uint32_t* indices,
                                             uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    ListOutput{indices, sizeof *indices, capacity, count}.put(mannequin_mesh({fist_l != 0, fist_r != 0}).indices,
                                                              std::identity{});
  });
}
