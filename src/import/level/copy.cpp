// After the signature come three lists, each a 32-bit count and its entries: vertices (three doubles), triangles (three
// 32-bit indices and a 16-bit surface), and materials (a 32-bit colour, and a name as a list of bytes). A level with
// markup goes on with the vertices and triangles of its scenery, and its paths, volumes and starts. A 64-bit hash of
// all that ends the file. Numbers are little-endian.
#include "import/level/copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "formats/input_file.hpp"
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

void put_text(std::string& bytes, std::string_view text) {
  put(bytes, text.size(), 4);
  bytes += text;
}

void put_point(std::string& bytes, Point point) {
  for (int axis = 0; axis < 3; ++axis) put(bytes, std::bit_cast<std::uint64_t>(point[axis]), 8);
}

void put_floats(std::string& bytes, std::initializer_list<float> numbers) {
  for (const float number : numbers) put(bytes, std::bit_cast<std::uint32_t>(number), 4);
}

void put_mesh(std::string& bytes, const Mesh& mesh) {
  put(bytes, mesh.vertices.size(), 4);
  for (const Point& vertex : mesh.vertices) put_point(bytes, vertex);
  put(bytes, mesh.triangles.size(), 4);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t corner : mesh.triangles[i]) put(bytes, corner, 4);
    put(bytes, i < mesh.surfaces.size() ? mesh.surfaces[i] : 0, 2);
  }
}

void put_markup(std::string& bytes, const Level& level) {
  const Mesh none;
  put_mesh(bytes, level.scenery ? *level.scenery : none);
  put(bytes, level.paths.size(), 4);
  for (const PathDef& path : level.paths) {
    put_text(bytes, path.kind.view());
    put(bytes, path.points.size(), 4);
    for (const Point point : path.points) put_point(bytes, point);
    put_floats(bytes, {path.facing.x, path.facing.y, path.rung_spacing});
  }
  put(bytes, level.volumes.size(), 4);
  for (const VolumeDef& volume : level.volumes) {
    put_text(bytes, volume.type.view());
    put_point(bytes, volume.centre);
    put_floats(bytes,
               {volume.size.x, volume.size.y, volume.size.z, volume.radius, volume.yaw, volume.pitch, volume.roll});
  }
  put(bytes, level.starts.size(), 4);
  for (const LevelStart& start : level.starts) {
    put_text(bytes, start.name);
    put_point(bytes, start.position);
    put_floats(bytes, {start.yaw});
  }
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
  std::string_view text() { return bytes(count(1)); }
  Name name() {
    const std::string_view found = text();
    require(Name::fits(found));
    return found;
  }
  Point point() {
    Point found;
    for (int axis = 0; axis < 3; ++axis) {
      found[axis] = std::bit_cast<double>(number(8));
      require(std::abs(found[axis]) <= MeshScene::max_coordinate);
    }
    return found;
  }
  void floats(std::initializer_list<float*> numbers) {
    for (float* each : numbers) *each = std::bit_cast<float>(static_cast<std::uint32_t>(number(4)));
  }
  Mesh mesh() {
    Mesh found;
    found.vertices.resize(count(24));
    for (Point& vertex : found.vertices) vertex = point();
    found.triangles.resize(count(14));
    for (auto& triangle : found.triangles) {
      for (std::uint32_t& corner : triangle) corner = static_cast<std::uint32_t>(number(4));
      require(std::ranges::max(triangle) < found.vertices.size());
      found.surfaces.push_back(static_cast<SurfaceTag>(number(2)));
    }
    return found;
  }
};

void read_markup(Reader& in, Level& level) {
  if (Mesh scenery = in.mesh(); !scenery.triangles.empty()) level.scenery = std::move(scenery);
  level.paths.resize(in.count(20));
  for (PathDef& path : level.paths) {
    path.kind = in.name();
    path.points.resize(in.count(24));
    for (Point& point : path.points) point = in.point();
    in.floats({&path.facing.x, &path.facing.y, &path.rung_spacing});
  }
  level.volumes.resize(in.count(56));
  for (VolumeDef& volume : level.volumes) {
    volume.type = in.name();
    volume.centre = in.point();
    in.floats(
        {&volume.size.x, &volume.size.y, &volume.size.z, &volume.radius, &volume.yaw, &volume.pitch, &volume.roll});
  }
  level.starts.resize(in.count(32));
  for (LevelStart& start : level.starts) {
    start.name = in.text();
    start.position = in.point();
    in.floats({&start.yaw});
  }
}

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
  const Mesh& mesh = level.mesh = in.mesh();
  in.require(!mesh.triangles.empty());
  level.materials.resize(in.count(8));
  for (Material& material : level.materials) {
    material.colour = static_cast<Colour>(in.number(4));
    material.name = in.text();
  }
  if (!in.rest.empty()) read_markup(in, level);
  level.materials.resize(std::max<std::size_t>(level.materials.size(), std::ranges::max(mesh.surfaces) + 1U));
  return level;
}

Result<LevelFile> write_level_copy(const Level& level, const std::filesystem::path& folder, std::string_view stem) {
  std::string bytes(signature);
  put_mesh(bytes, level.mesh);
  put(bytes, level.materials.size(), 4);
  for (const Material& material : level.materials) {
    put(bytes, material.colour, 4);
    put_text(bytes, material.name);
  }
  if (level.scenery || !level.paths.empty() || !level.volumes.empty() || !level.starts.empty())
    put_markup(bytes, level);
  const std::uint64_t hash = hash_of(bytes);
  put(bytes, hash, hash_size);

  const std::filesystem::path file = folder / fmt::format("{}-{:012x}{}", stem, hash >> 16U, io::level_copy_extension);
  if (bytes.size() > LevelFile::max_size) return fail(io::located(file, 0, "the copy would be too large to read back"));
  return write_file(file, bytes).map([&] {
    return LevelFile{.file = file, .climbable = level.body.climbable, .track = level.track};
  });
}

}  // namespace traceur
