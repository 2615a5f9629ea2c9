// A model's nodes and animations as plain data.
#pragma once

#include <filesystem>
#include <glm/mat4x4.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "traceur/pose/rig.hpp"

namespace traceur::io {

struct Model;

using Properties = std::map<std::string, std::string>;

struct Node {
  /// Only the custom properties that start with this are kept.
  static constexpr std::string_view property_prefix = "traceur_";

  std::string name;
  /// An earlier node, or no_joint for the first.
  int parent = no_joint;
  /// Relative to its parent, as the file was saved. The first node is never a joint, and no take moves it; its
  /// transform gives metres with +Y up, if the file says what it uses.
  glm::dmat4 rest{1.0};
  /// Places in its Model, or -1.
  int mesh = -1;
  int skin = -1;
  /// From its mesh's space to its own.
  glm::dmat4 mesh_offset{1.0};
  /// Its own, over those of its mesh.
  Properties properties;
  /// The exporter has made siblings of any children that it had.
  bool lost_children = false;

  /// rig_hierarchy() fills in these two. In the model's space: where it was when the mesh was bound. One that no skin
  /// names keeps its place on its parent.
  glm::dmat4 bind{1.0};
  /// The sum of the weights that it has in every skin.
  float weight = 0;

  bool has_mesh() const { return mesh >= 0; }
};

template <typename T>
struct Key {
  /// Seconds from the start of the take.
  double time = 0;
  T value{};
};

/// What a take does to one node, relative to its parent. Keys are finite and in order of time. A list with none
/// leaves that part of the node at rest.
struct Track {
  int node = 0;
  std::vector<Key<Vec3>> positions;
  std::vector<Key<Quat>> rotations;
  std::vector<Key<Vec3>> scales;
};

/// One animation of the file.
struct Take {
  /// As in the file, so it may be empty or have a prefix.
  std::string name;
  /// Seconds from the file's time 0 to its first key, and from that to its last.
  double start = 0;
  double length = 0;
  std::vector<Track> tracks;
};

struct Hierarchy {
  std::filesystem::path file;
  /// Parents first, in the order of a walk that goes deep first.
  std::vector<Node> nodes;
  std::vector<Take> takes;
  /// A VRM's own humanoid map.
  std::optional<BoneMap> declared;
};

/// With the bind pose of its skins. Throws BadInput for more nodes than a rig may have.
Hierarchy rig_hierarchy(const Model& model);
/// The node of that name, or no_joint.
int find_node(const Hierarchy& hierarchy, std::string_view name);

/// Without its scale or shear. A mirror is taken to be in X.
Quat rotation_of(const glm::dmat4& matrix);
Vec3 scale_of(const glm::dmat4& matrix);

/// Every node's transform, in the model's space.
using NodeFrame = std::vector<glm::dmat4>;
NodeFrame rest_frame(const Hierarchy& hierarchy);
NodeFrame bind_frame(const Hierarchy& hierarchy);
/// `time` seconds into a take, which holds its ends.
NodeFrame sample_frame(const Hierarchy& hierarchy, const Take& take, double time);
/// The node's transform relative to its parent, at that time.
glm::dmat4 sample_track(const Node& node, const Track& track, double time);
/// The times of their keys, and enough between those of a rotation that straight lines follow the arcs it makes.
std::vector<double> sample_times(std::span<const Track> tracks);

}  // namespace traceur::io
