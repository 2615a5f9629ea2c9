// A model's nodes and animations as plain data.
#pragma once

#include <filesystem>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "traceur/pose/rig.hpp"

namespace traceur::io {

struct Model;

struct Node {
  std::string name;
  /// An earlier node, or no_joint for the first.
  int parent = no_joint;
  /// Relative to its parent, as the file was saved. The first node's holds Model::root.
  glm::dmat4 rest{1.0};
  /// In the model's space: where it was when the mesh was bound. One that no skin names keeps its place on its parent.
  glm::dmat4 bind{1.0};
  /// The sum of the weights that it has in every skin.
  float weight = 0;
  bool has_mesh = false;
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
  /// Seconds from its first key to its last.
  double length = 0;
  std::vector<Track> tracks;
};

struct Hierarchy {
  static constexpr std::size_t max_nodes = 16384;

  std::filesystem::path file;
  /// Parents first, in the order of a walk that goes deep first.
  std::vector<Node> nodes;
  std::vector<Take> takes;
  /// A VRM's own humanoid map.
  std::optional<BoneMap> declared;
};

/// Throws BadInput.
Hierarchy read_hierarchy(const std::filesystem::path& file, const Model& model);
/// The node of that name, or no_joint.
int find_node(const Hierarchy& hierarchy, std::string_view name);

/// Without its scale or shear. A mirror is taken to be in X.
Quat rotation_of(const glm::dmat4& matrix);

/// Every node's transform, in the model's space.
using NodeFrame = std::vector<glm::dmat4>;
NodeFrame rest_frame(const Hierarchy& hierarchy);
NodeFrame bind_frame(const Hierarchy& hierarchy);
/// `time` seconds into a take, which holds its ends.
NodeFrame sample_frame(const Hierarchy& hierarchy, const Take& take, double time);

}  // namespace traceur::io
