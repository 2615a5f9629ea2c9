#include "traceur/io/rig.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/model.hpp"
#include "import/name_pattern.hpp"
#include "import/rig/humanoid.hpp"
#include "import/rig/rig_file.hpp"

namespace traceur {
namespace io {
namespace {

using Vertex = SkinnedMesh::Vertex;

// Leaves out the parts for which `unwanted` holds, and the vertices and the images that only they use.
template <typename Test>
void remove_parts(Skin& skin, Test unwanted) {
  Skin kept;
  std::vector<std::int64_t> vertices(skin.mesh.vertices.size(), -1);
  std::vector<int> images(skin.mesh.images.size(), -1);
  for (std::size_t i = 0; i < skin.origins.size(); ++i) {
    SkinnedMesh::Part part = skin.mesh.parts[i];
    if (part.count == 0 || unwanted(skin.origins[i])) continue;
    const std::span corners = std::span(skin.mesh.indices).subspan(part.first, part.count);
    part.first = kept.mesh.indices.size();
    for (const std::uint32_t corner : corners) {
      if (vertices[corner] < 0) {
        vertices[corner] = std::ssize(kept.mesh.vertices);
        kept.mesh.vertices.push_back(skin.mesh.vertices[corner]);
      }
      kept.mesh.indices.push_back(static_cast<std::uint32_t>(vertices[corner]));
    }
    if (part.image >= 0 && images[part.image] < 0) {
      images[part.image] = static_cast<int>(kept.mesh.images.size());
      kept.mesh.images.push_back(std::move(skin.mesh.images[part.image]));
    }
    if (part.image >= 0) part.image = images[part.image];
    kept.mesh.parts.push_back(std::move(part));
    kept.origins.push_back(skin.origins[i]);
  }
  skin = std::move(kept);
}

std::vector<RigDefinition::SkinPoint> points_of(const SkinnedMesh& mesh) {
  std::vector<RigDefinition::SkinPoint> points;
  points.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) {
    points.push_back(
        {vertex.position, vertex.joints[std::ranges::max_element(vertex.weights) - vertex.weights.begin()]});
  }
  return points;
}

bool is_below(const Hierarchy& hierarchy, int node, int ancestor) {
  while (node > ancestor) node = hierarchy.nodes[node].parent;
  return node == ancestor;
}

// A pack's character comes holding every weapon at once, and may stand on a plinth. A figure that has no skin is all
// made of fixed meshes, and keeps them.
bool is_prop(const Hierarchy& hierarchy, const BoneMap& map, Skin::Origin origin) {
  const auto under = [&](int ancestor) { return ancestor != no_joint && is_below(hierarchy, origin.node, ancestor); };
  if (!origin.is_rigid) return false;
  if (std::ranges::none_of(map, under)) return true;
  return std::ranges::any_of(std::array{map[Bone::hand_l], map[Bone::hand_r]},
                             [&](int hand) { return under(hand) && hierarchy.nodes[hand].weight > 0; });
}

// Leaves, such as a face's joints, go first, and their skin with their parents.
std::size_t limit_skin_joints(const Hierarchy& hierarchy, const BoneMap& map, SkinnedMesh& mesh) {
  std::vector<float> weights(hierarchy.nodes.size());
  for (const Vertex& vertex : mesh.vertices) {
    for (std::size_t i = 0; i < vertex.joints.size(); ++i) weights[vertex.joints[i]] += vertex.weights[i];
  }
  std::vector<int> order;
  std::vector<float> masses = weights;
  for (int node = static_cast<int>(weights.size()) - 1; node > 0; --node) {
    masses[hierarchy.nodes[node].parent] += masses[node];
    if (masses[node] > 0 && std::ranges::count(map, node) == 0) order.push_back(node);
  }
  std::ranges::stable_sort(order, {}, [&](int node) { return masses[node]; });
  auto count = static_cast<std::size_t>(std::ranges::count_if(weights, [](float weight) { return weight > 0; }));
  std::vector<bool> merged(weights.size());
  const auto heir_of = [&](int node) {
    while (merged[node]) node = hierarchy.nodes[node].parent;
    return node;
  };
  std::size_t merges = 0;
  for (; count > Rig::max_skin_joints && merges < order.size(); ++merges) {
    const int node = order[merges];
    merged[node] = true;
    if (weights[node] > 0 && weights[heir_of(node)] > 0) --count;
    weights[heir_of(node)] += weights[node];
  }
  for (Vertex& vertex : mesh.vertices) {
    for (std::uint16_t& joint : vertex.joints) joint = static_cast<std::uint16_t>(heir_of(joint));
  }
  return merges;
}

}  // namespace

RigRef rig_from(const Model& model, const RigMap& map) {
  const Hierarchy hierarchy = rig_hierarchy(model);
  auto rig = std::make_shared<Rig>(Rig{.source = {model.file, map}, .warnings = model.warnings});
  Skin skin = read_skin(model, hierarchy);
  if (skin.mesh.indices.empty())
    refuse(model.file, 0, "it has no mesh, so it cannot be a rig; clips go in `animations`");
  const auto listed = [&](const std::vector<std::string>& patterns, Skin::Origin origin) {
    return std::ranges::any_of(patterns,
                               [&](const std::string& p) { return matches(p, hierarchy.nodes[origin.node].name); });
  };
  for (const std::vector<std::string>& patterns : {map.hide, map.show}) {
    for (const std::string& pattern : patterns) {
      if (std::ranges::any_of(skin.origins, [&](Skin::Origin origin) { return listed({pattern}, origin); })) continue;
      rig->warnings.push_back(fmt::format("no mesh matches {} of the rig map", excerpt(pattern)));
    }
  }

  // The bones tell the props, and the figure is then measured without them.
  const BoneMap bones = find_humanoid(hierarchy, map, points_of(skin.mesh)).map;
  remove_parts(skin, [&](Skin::Origin origin) {
    if (listed(map.show, origin) || !(listed(map.hide, origin) || is_prop(hierarchy, bones, origin))) return false;
    const std::string& name = hierarchy.nodes[origin.node].name;
    if (rig->left_out.empty() || rig->left_out.back() != name) rig->left_out.push_back(name);
    return true;
  });
  if (skin.mesh.indices.empty()) refuse(model.file, 0, "every mesh is hidden, or is bound to no bone");
  const Humanoid humanoid = find_humanoid(hierarchy, map, points_of(skin.mesh));

  const glm::mat3 turn(glm::dmat3(humanoid.to_character) / humanoid.metres_per_unit);
  for (Vertex& vertex : skin.mesh.vertices) {
    vertex.position = Vec3(humanoid.to_character * glm::dvec4(vertex.position, 1));
    vertex.normal = turn * vertex.normal;
  }
  if (const std::size_t merged = limit_skin_joints(hierarchy, humanoid.map, skin.mesh); merged > 0) {
    rig->warnings.push_back(
        fmt::format("more than {} joints move its skin, so the {} lightest were merged with their parents",
                    Rig::max_skin_joints, merged));
  }
  for (std::size_t i = 0; i < hierarchy.nodes.size(); ++i) {
    const Node& node = hierarchy.nodes[i];
    rig->joints.push_back(
        {node.name, node.parent, in_character_space(humanoid, humanoid.reference[i]), node.has_mesh()});
  }
  rig->map = humanoid.map;
  rig->found_by = humanoid.sources;
  rig->binding = humanoid.binding;
  rig->mesh = std::move(skin.mesh);
  rig->up = world_up * turn;
  rig->forward = Vec3(0, 0, 1) * turn;
  rig->metres_per_unit = humanoid.metres_per_unit;
  rig->warnings.insert(rig->warnings.end(), humanoid.warnings.begin(), humanoid.warnings.end());
  return rig;
}

}  // namespace io

Result<RigRef> load_rig(const RigFile& source) {
  return io::guarded(source.file, [&] { return io::rig_from(io::read_model(source.file), source.map); });
}

Skeleton skeleton_for(const Rig& rig, float height) {
  Skeleton skeleton = skeleton_of(*rig.binding);
  // A pose is scaled by the character's height over the skeleton's.
  if (rig.source.map.scale) skeleton.height = height;
  return skeleton;
}

}  // namespace traceur
