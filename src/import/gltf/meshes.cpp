#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>

#include "import/gltf/document.hpp"

namespace traceur::io {
namespace {

void add_faces(int mode, std::span<const std::uint32_t> corners, Primitive& out) {
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const bool is_chain = mode == TINYGLTF_MODE_LINE_STRIP || mode == TINYGLTF_MODE_LINE_LOOP;
    if (is_chain || (mode == TINYGLTF_MODE_LINE && i % 2 == 1)) out.edges.push_back({corners[i - 1], corners[i]});
    if (mode == TINYGLTF_MODE_LINE_LOOP && i + 1 == corners.size()) out.edges.push_back({corners[i], corners[0]});
    if (i < 2) continue;
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) out.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    if (mode == TINYGLTF_MODE_TRIANGLES && i % 3 == 2) {
      out.triangles.push_back({corners[i - 2], corners[i - 1], corners[i]});
    }
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      out.triangles.push_back({corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]});
    }
  }
}

// The set of coordinates that a material's base colour uses, and its KHR_texture_transform.
std::pair<int, glm::mat3> texture_mapping(const tinygltf::Material& material) {
  const tinygltf::TextureInfo& used = material.pbrMetallicRoughness.baseColorTexture;
  const tinygltf::Value& given = value_at(used.extensions, "KHR_texture_transform");
  const auto part = [&](const char* key, int i, double otherwise) {
    const tinygltf::Value& list = value_at(given, {key});
    return static_cast<float>(list.ArrayLen() == 2 ? number_or(list.Get(i), otherwise) : otherwise);
  };
  const auto degrees = static_cast<float>(std::fmod(glm::degrees(number_or(value_at(given, {"rotation"}), 0)), 360));
  const Vec3 u(cos_degrees(degrees), -sin_degrees(degrees), 0);
  return {std::max(used.texCoord, index_of(value_at(given, {"texCoord"}))),
          {u * part("scale", 0, 1), Vec3(-u.y, u.x, 0) * part("scale", 1, 1),
           Vec3(part("offset", 0, 0), part("offset", 1, 0), 1)}};
}

class PrimitiveReader {
 public:
  PrimitiveReader(GltfDocument& document, const tinygltf::Primitive& given) : document_(document), given_(given) {
    const tinygltf::Value& draco = value_at(given.extensions, "KHR_draco_mesh_compression");
    if (draco.IsObject()) draco_ = document.decode_draco(draco);
  }

  Primitive read(std::span<const double> morph_weights) && {
    const Elements positions = attribute("POSITION", 3, 3);
    vertices_ = positions.size();
    for (std::size_t i = 0; i < vertices_; ++i) out_.positions.push_back(glm::make_vec3(positions[i]));
    for (std::size_t target = 0; target < std::min(morph_weights.size(), given_.targets.size()); ++target) {
      const auto found = given_.targets[target].find("POSITION");
      if (morph_weights[target] == 0 || found == given_.targets[target].end()) continue;
      const Elements shifts = document_.elements(found->second, 3, 3);
      for (std::size_t i = 0; i < std::min(vertices_, shifts.size()); ++i) {
        out_.positions[i] += glm::make_vec3(shifts[i]) * morph_weights[target];
      }
    }
    if (given_.mode > TINYGLTF_MODE_TRIANGLE_FAN) document_.refuse("\"mode\" must be from 0 to 6");
    add_faces(draco_ ? TINYGLTF_MODE_TRIANGLES : given_.mode, corners(), out_);
    read_looks();
    for (const std::string set : {"_0", "_1"}) read_influences("JOINTS" + set, "WEIGHTS" + set);
    return std::move(out_);
  }

 private:
  // Empty if it has none of that name.
  Elements attribute(const std::string& name, std::size_t least, std::size_t most) {
    const auto found = given_.attributes.find(name);
    if (found == given_.attributes.end()) return {};
    const bool is_packed = draco_ && draco_->attributes.contains(name);
    Elements elements = is_packed ? draco_->attributes[name] : document_.elements(found->second, least, most);
    if (elements.width < least || (name != "POSITION" && elements.size() != vertices_)) {
      document_.refuse(fmt::format("{} does not have one entry for each of its {} vertices", name, vertices_));
    }
    // Draco may not know that whole numbers stand for fractions.
    const tinygltf::Accessor& accessor = document_.entry(document_.gltf.accessors, "accessors", found->second);
    const auto is_past_one = [](double number) { return std::abs(number) > 1.01; };
    if (is_packed && accessor.normalized && std::ranges::any_of(elements.numbers, is_past_one)) {
      const int type = accessor.componentType;
      const int sign_bits = type == TINYGLTF_COMPONENT_TYPE_BYTE || type == TINYGLTF_COMPONENT_TYPE_SHORT ? 1 : 0;
      const double range = std::ldexp(1.0, 8 * tinygltf::GetComponentSizeInBytes(type) - sign_bits) - 1;
      for (double& number : elements.numbers) number /= range;
    }
    return elements;
  }

  std::vector<std::uint32_t> corners() {
    std::vector<std::uint32_t> corners;
    if (!draco_ && !given_.extras.IsInt()) {
      corners.resize(vertices_);
      std::iota(corners.begin(), corners.end(), 0U);
      return corners;
    }
    const Elements indices = draco_ ? std::move(draco_->corners) : document_.elements(index_of(given_.extras), 1, 1);
    for (const double index : indices.numbers) {
      if (!(index >= 0 && index < static_cast<double>(vertices_))) {
        document_.refuse("a face uses a vertex that is missing");
      }
      corners.push_back(static_cast<std::uint32_t>(index));
    }
    return corners;
  }

  void read_looks() {
    for (auto [name, values] : {std::pair("NORMAL", &out_.normals), {"COLOR_0", &out_.colours}}) {
      const Elements elements = attribute(name, 3, 4);
      for (std::size_t i = 0; i < elements.size(); ++i) values->emplace_back(glm::make_vec3(elements[i]));
    }
    const std::vector<tinygltf::Material>& materials = document_.gltf.materials;
    out_.material = given_.material < 0 ? materials.size() : given_.material;
    if (given_.material < 0) return;
    const auto [set, transform] = texture_mapping(document_.entry(materials, "materials", given_.material));
    const std::string name = fmt::format("TEXCOORD_{}", set);
    const Elements uvs = attribute(given_.attributes.contains(name) ? name : "TEXCOORD_0", 2, 2);
    for (std::size_t i = 0; i < uvs.size(); ++i) out_.uvs.emplace_back(transform * Vec3(uvs[i][0], uvs[i][1], 1));
  }

  void read_influences(const std::string& joints_name, const std::string& weights_name) {
    const Elements joints = attribute(joints_name, 4, 4);
    const Elements weights = attribute(weights_name, 4, 4);
    for (std::uint32_t vertex = 0; vertex < std::min(joints.size(), weights.size()); ++vertex) {
      for (int i = 0; i < 4; ++i) {
        const double joint = joints[vertex][i];
        if (!(joint >= 0 && joint <= UINT16_MAX)) document_.refuse("a vertex uses a joint that is missing");
        const auto weight = static_cast<float>(weights[vertex][i]);
        if (weight != 0) out_.influences.push_back({vertex, static_cast<std::uint32_t>(joint), weight});
      }
    }
  }

  GltfDocument& document_;
  const tinygltf::Primitive& given_;
  std::optional<DracoMesh> draco_;
  std::size_t vertices_ = 0;
  Primitive out_;
};

}  // namespace

void read_gltf_meshes(GltfDocument& document, Model& model) {
  for (const tinygltf::Mesh& given : document.gltf.meshes) {
    document.enter("mesh", given.name, model.meshes.size());
    ModelMesh& mesh = model.meshes.emplace_back(ModelMesh{given.name});
    for (const tinygltf::Primitive& part : given.primitives) {
      if (!part.attributes.contains("POSITION")) continue;
      Primitive primitive = PrimitiveReader(document, part).read(given.weights);
      if (!primitive.triangles.empty() || !primitive.edges.empty()) mesh.primitives.push_back(std::move(primitive));
    }
  }
}

}  // namespace traceur::io
