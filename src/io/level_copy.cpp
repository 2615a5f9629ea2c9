// After the signature come three lists, each a 32-bit count and its entries: vertices (three doubles), triangles (three
// 32-bit indices and a 16-bit surface), and materials (a 32-bit colour, and a name as a list of bytes). A 64-bit hash
// of all that ends the file. Numbers are little-endian.
#include "io/level_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "io/input_file.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur {
namespace {

constexpr std::string_view signature = "Traceur level 1\n";
constexpr std::size_t hash_size = 8;

// FNV-1a.
std::uint64_t hash_of(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

void put(std::string& bytes, std::uint64_t number, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
}

struct Reader {
  const std::filesystem::path& file;
  std::string_view rest;

  void require(bool sound) const {
    if (!sound) io::refuse(file, 0, "this copy of a level is damaged, or was cut short");
  }
  std::string_view bytes(std::size_t size) {
    require(size <= rest.size());
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  }
  std::uint64_t number(std::size_t size) {
    const std::string_view digits = bytes(size);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint64_t{static_cast<unsigned char>(digits[i])} << (8 * i);
    return value;
  }
  /// Of entries that take at least `entry_size` bytes each.
  std::size_t count(std::size_t entry_size) {
    const std::uint64_t entries = number(4);
    require(entries * entry_size <= rest.size());
    return entries;
  }
};

}  // namespace

Level io::read_level_copy(const std::filesystem::path& file) {
  const std::string whole = read_bytes(file, LevelFile::max_size);
  if (!whole.starts_with(signature)) refuse(file, 0, "this is no copy of a level that this version of Traceur wrote");
  Reader outer{file, whole};
  const std::string_view body = outer.bytes(whole.size() - hash_size);
  outer.require(outer.number(hash_size) == hash_of(body));

  Reader in{file, body};
  in.bytes(signature.size());
  Level level;
  Mesh& mesh = level.mesh;
  mesh.vertices.resize(in.count(24));
  for (Point& vertex : mesh.vertices) {
    for (int axis = 0; axis < 3; ++axis) {
      vertex[axis] = std::bit_cast<double>(in.number(8));
      in.require(std::abs(vertex[axis]) <= MeshScene::max_coordinate);
    }
  }
  mesh.triangles.resize(in.count(14));
  in.require(!mesh.triangles.empty());
  for (auto& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) corner = static_cast<std::uint32_t>(in.number(4));
    in.require(std::ranges::max(triangle) < mesh.vertices.size());
    mesh.surfaces.push_back(static_cast<SurfaceTag>(in.number(2)));
  }
  level.materials.resize(in.count(8));
  for (Material& material : level.materials) {
    material.colour = static_cast<Colour>(in.number(4));
    material.name = in.bytes(in.count(1));
  }
  level.materials.resize(std::max<std::size_t>(level.materials.size(), std::ranges::max(mesh.surfaces) + 1U));
  return level;
}

Result<LevelFile> write_level_copy(const Level& level, const std::filesystem::path& folder, std::string_view stem) {
  const Mesh& mesh = level.mesh;
  std::string bytes(signature);
  put(bytes, mesh.vertices.size(), 4);
  for (const Point& vertex : mesh.vertices) {
    for (int axis = 0; axis < 3; ++axis) put(bytes, std::bit_cast<std::uint64_t>(vertex[axis]), 8);
  }
  put(bytes, mesh.triangles.size(), 4);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t corner : mesh.triangles[i]) put(bytes, corner, 4);
    put(bytes, i < mesh.surfaces.size() ? mesh.surfaces[i] : 0, 2);
  }
  put(bytes, level.materials.size(), 4);
  for (const Material& material : level.materials) {
    put(bytes, material.colour, 4);
    put(bytes, material.name.size(), 4);
    bytes += material.name;
  }
  const std::uint64_t hash = hash_of(bytes);
  put(bytes, hash, hash_size);

  const std::filesystem::path file = folder / fmt::format("{}-{:012x}{}", stem, hash >> 16U, io::level_copy_extension);
  if (bytes.size() > LevelFile::max_size) return fail(io::located(file, 0, "the copy would be too large to read back"));
  return write_file(file, bytes).map([&] {
    return LevelFile{.file = file, .climbable = level.body.climbable, .track = level.track};
  });
}

}  // namespace traceur
