// The reader of each format, and what they share. Each is given a model that has only its first node, and throws
// BadInput.
#pragma once

#include "formats/input_file.hpp"
#include "import/model.hpp"

namespace traceur::io {

void read_obj(Model& model, std::string_view text);
void read_bvh(Model& model, std::string_view text);
/// These two take text or binary.
void read_gltf(Model& model, std::string_view bytes);
void read_fbx(Model& model, std::string_view contents);

/// Refuses more materials than surface tags can tell apart.
void check_material_count(const std::filesystem::path& file, std::size_t materials);
/// Adds the triangles that cover exactly the area of a polygon, which may be concave or have holes joined to its rim.
void add_polygon(const Model& model, std::span<const std::uint32_t> corners, Primitive& primitive);
/// Empty unless all of `word` is a finite number. Exporters that follow the locale write a decimal comma.
std::optional<double> parse_number(std::string_view word);

/// The little-endian number of `size` bytes at `at`.
inline std::uint64_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t number = 0;
  while (size-- > 0) number = number << 8U | static_cast<unsigned char>(bytes[at + size]);
  return number;
}

}  // namespace traceur::io
