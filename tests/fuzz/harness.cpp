#include "fuzz/harness.hpp"

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace traceur::fuzz {
namespace {

namespace fs = std::filesystem;

std::size_t accepted = 0;

struct Folder {
  Folder() {
    std::string name = (fs::temp_directory_path() / "traceur-fuzz-XXXXXX").string();
    require(mkdtemp(name.data()) != nullptr, "cannot make a folder");
    path = name;
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

}  // namespace

void require(bool holds, std::string_view what) {
  if (holds) return;
  std::fprintf(stderr, "fault: %s\n", std::string(what).c_str());
  std::abort();
}

void note_accepted() { ++accepted; }
std::size_t accepted_count() { return accepted; }

const fs::path& folder() {
  static const Folder own;
  return own.path;
}

fs::path put(std::string_view name, const std::uint8_t* data, std::size_t size) {
  std::string bytes(data, data + size);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const bool parts_indices = i > 0 && (bytes[i - 1] == '/' || std::isdigit(data[i - 1]) != 0);
    if (bytes[i] == '/' ? !parts_indices : bytes[i] == '\\' && bytes[i + 1] != '\n') bytes[i] = '_';
  }
  // A file that is cut and rewritten is flushed to the disk, and a new one is not.
  fs::remove(folder() / name);
  std::ofstream(folder() / name, std::ios::binary) << bytes;
  return folder() / name;
}

Level yard() {
  Level level{.materials = {{"yard"}}};
  level.mesh.add_quad({0.3, 0, 0.3}, {0.3, 0, 9.3}, {9.3, 0, 9.3}, {9.3, 0, 0.3});
  level.mesh.add_box({{1, 0, 3}, {4, 1, 3.8}});
  level.mesh.add_box({{1, 0, 7}, {8, 2.4, 9}});
  return level;
}

void play(World& world, std::span<const CharacterId> ids, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) world.step();
  for (const CharacterId id : ids) {
    const std::optional<CharacterView> view = world.character(id);
    if (!view) continue;
    require(is_finite(view->motion.position) && is_finite(view->motion.velocity) && is_finite(view->capsule.a) &&
                is_finite(view->capsule.b) && std::isfinite(view->motion.yaw) && std::isfinite(view->health),
            "a character is not finite");
  }
}

}  // namespace traceur::fuzz
