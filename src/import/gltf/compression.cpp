// EXT_meshopt_compression and KHR_draco_mesh_compression.
#include <draco/compression/decode.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "import/gltf/document.hpp"

namespace traceur::io {

std::string GltfDocument::decode_meshopt(const tinygltf::Value& extension) {
  const auto size = [&](const char* key) -> std::size_t { return std::max(index_of(value_at(extension, {key})), 0); };
  const std::string& mode = value_at(extension, {"mode"}).Get<std::string>();
  const std::string& filter = value_at(extension, {"filter"}).Get<std::string>();
  const std::size_t count = size("count");
  const std::size_t stride = size("byteStride");
  // The library asserts these.
  const bool has_indices =
      (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
  const bool has_vertices = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
  const auto decode_filter = filter == "OCTAHEDRAL" && stride <= 8   ? meshopt_decodeFilterOct
                             : filter == "QUATERNION" && stride == 8 ? meshopt_decodeFilterQuat
                             : filter == "EXPONENTIAL"               ? meshopt_decodeFilterExp
                                                                     : nullptr;
  const bool is_filtered = !filter.empty() && filter != "NONE";
  if ((!has_indices && !has_vertices) || (is_filtered && !(has_vertices && decode_filter != nullptr))) {
    refuse("its meshopt data has a mode, a stride or a filter that cannot be decoded");
  }
  count_numbers(count * stride / 4);
  const std::string_view packed =
      buffer_range(index_of(value_at(extension, {"buffer"})), size("byteOffset"), size("byteLength"));
  std::string bytes(count * stride, '\0');
  decltype(&meshopt_decodeVertexBuffer) decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0) {
    refuse(fmt::format("its meshopt data is damaged, or is of a later version than meshoptimizer 0.{} decodes",
                       MESHOPTIMIZER_VERSION % 1000 / 10));
  }
  if (is_filtered) decode_filter(bytes.data(), count, stride);
  return bytes;
}

DracoMesh GltfDocument::decode_draco(const tinygltf::Value& extension) {
  const std::string_view packed = view(index_of(value_at(extension, {"bufferView"})));
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) refuse("its Draco data is damaged: " + decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();
  DracoMesh out;
  count_numbers(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) out.corners.numbers.push_back(corner.value());
  }
  const tinygltf::Value& attributes = value_at(extension, {"attributes"});
  for (const std::string& name : attributes.Keys()) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(index_of(attributes.Get(name)));
    if (attribute == nullptr || attribute->num_components() == 0) refuse("its Draco data lacks " + excerpt(name));
    Elements& elements = out.attributes[name] = {static_cast<std::size_t>(attribute->num_components())};
    count_numbers(elements.width * mesh.num_points());
    elements.numbers.resize(elements.width * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      if (attribute->ConvertValue(attribute->mapped_index(point), &elements.numbers[point.value() * elements.width])) {
        continue;
      }
      refuse("its Draco data is damaged, in " + excerpt(name));
    }
  }
  return out;
}

}  // namespace traceur::io
