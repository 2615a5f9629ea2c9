// A level, a rig or clips as plain data. Each format has one reader, and nothing else knows the formats.
#pragma once

#include <map>

#include "import/hierarchy.hpp"

namespace traceur::io {

/// GLB and VRM are glTF.
enum class ModelFormat : std::uint8_t { obj, gltf, fbx, bvh };

/// How much one joint moves one vertex.
struct Influence {
  std::uint32_t vertex = 0;
  /// A place in the skin of the node that has the mesh.
  std::uint32_t joint = 0;
  float weight = 0;
};

/// The part of a mesh that has one material.
struct Primitive {
  std::vector<Point> positions;
  /// Each is empty, or has an entry for each position. Colours are linear, and textures count from their top left.
  std::vector<Vec3> normals;
  std::vector<Vec3> colours;
  std::vector<glm::vec2> uvs;
  std::vector<Influence> influences;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  std::vector<std::array<std::uint32_t, 2>> edges;
  std::size_t material = 0;
};

struct ModelMesh {
  std::string name;
  std::vector<Primitive> primitives;
};

struct SkinJoint {
  int node = 0;
  /// From the mesh's space to the joint's.
  glm::dmat4 inverse_bind{1.0};
};

/// An image file, inside the model or beside it.
struct Texture {
  std::string name;
  /// Empty unless it is inside.
  std::string bytes;
};

struct ModelMaterial {
  std::string name;
  /// Linear. A texture is multiplied by it, unless `texture_replaces_colour`.
  Vec3 colour{1.0F};
  int texture = -1;
  bool texture_replaces_colour = false;
  bool two_sided = true;
  /// Texels less opaque than this are cut out.
  float alpha_cutoff = 0;
};

/// In one that read_model() returns, every index is in range and every number is finite.
struct Model : Hierarchy {
  /// How deep its nodes, or the text that describes them, may nest. Both are read by recursion.
  static constexpr int max_depth = 256;

  ModelFormat format = ModelFormat::obj;
  std::vector<ModelMesh> meshes;
  std::vector<std::vector<SkinJoint>> skins;
  std::vector<ModelMaterial> materials;
  std::vector<Texture> textures;
  /// What was ignored or is amiss, but does not stop its use. They do not name the file.
  std::vector<std::string> warnings;

  /// Those of the node's mesh, if it has one.
  std::span<const Primitive> primitives_of(const Node& node) const {
    return node.has_mesh() ? meshes[node.mesh].primitives : std::span<const Primitive>();
  }
};

/// From OBJ, glTF, GLB, VRM, FBX or BVH. Throws BadInput.
Model read_model(const std::filesystem::path& file);
/// The image file's contents. Empty if it is missing or cannot be decoded, which the model's warnings say.
std::string texture_bytes(const Model& model, const Texture& texture);

}  // namespace traceur::io
