// Reads and writes rig maps, as files and as the `rig` key of a scenario.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/rig_map.hpp"
#include "formats/toml_text.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur {
namespace io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_name_bytes = 1023;
constexpr std::size_t max_patterns = 256;
constexpr std::array<std::string_view, 6> axis_names{"+x", "-x", "+y", "-y", "+z", "-z"};

Vec3 axis_of(std::size_t index) {
  Vec3 axis(0.0F);
  axis[static_cast<int>(index / 2)] = index % 2 == 0 ? 1 : -1;
  return axis;
}

// A level's "z" means "+z" here too.
Vec3 read_axis(const Value& value) {
  Words words(axis_names.begin(), axis_names.end());
  words.insert(words.end(), {"x", "y", "z"});
  const std::size_t index = value.choice(words);
  return axis_of(index < axis_names.size() ? index : 2 * (index - axis_names.size()));
}

void read_patterns(const Value* list, std::vector<std::string>& patterns) {
  if (list == nullptr) return;
  patterns.clear();
  for (const Value& entry : list->list_up_to(max_patterns)) patterns.push_back(entry.text(max_name_bytes));
}

void read_bones(const Value& table, RigMap& map) {
  Words keys;
  for (std::size_t i = 0; i < bone_count; ++i) keys.push_back(name_of(static_cast<Bone>(i)));
  table.allow_keys(keys);
  for (std::size_t i = 0; i < bone_count; ++i) {
    const Value* bone = table.find(keys[i]);
    if (bone == nullptr) continue;
    if (!bone->is_text() && (bone->boolean() || is_required(static_cast<Bone>(i)))) {
      bone->refuse(fmt::format("{} needs the name of a node{}", keys[i],
                               is_required(static_cast<Bone>(i)) ? "" : ", or false for none"));
    }
    map.bones[i] = bone->is_text() ? bone->text(max_name_bytes) : "";
  }
}

// What the table says is put over what `rig` has.
void read_overrides(const Value& table, RigFile& rig) {
  RigMap& map = rig.map;
  if (const Value* up = table.find("up")) map.up = read_axis(*up);
  if (const Value* forward = table.find("forward")) map.forward = read_axis(*forward);
  if (map.up && map.forward && glm::dot(*map.up, *map.forward) != 0)
    table.refuse("up and forward must be different axes");
  if (const Value* scale = table.find("scale")) map.scale = scale->single(1e-6F, 1e6F);
  read_patterns(table.find("hide"), map.hide);
  read_patterns(table.find("show"), map.show);
  if (const Value* bones = table.find("bones")) read_bones(*bones, map);
}

bool is_rig_map(const fs::path& file) { return lower_case(file.extension().string()) == ".toml"; }

RigFile rig_at(const fs::path& file) {
  if (!is_rig_map(file)) return {file};
  const Value root = Value::read(file);
  root.allow_keys({"version", "file", "up", "forward", "scale", "hide", "show", "bones"});
  const Value& model = root.require("file", "a rig map");
  if (is_rig_map(model.path())) model.refuse("file must name a model, and not another rig map");
  RigFile rig{model.path()};
  read_overrides(root, rig);
  return rig;
}

std::string patterns_text(const std::vector<std::string>& patterns) {
  std::vector<std::string> texts;
  texts.reserve(patterns.size());
  for (const std::string& pattern : patterns) texts.push_back(quoted_string(pattern));
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

// Each "key = value" but the bones'.
std::vector<std::string> settings_of(const RigFile& rig, const fs::path& file) {
  std::vector<std::string> settings{"file = " + path_text(rig.file, file)};
  if (rig.map.up) settings.push_back("up = " + quoted_string(axis_name(*rig.map.up)));
  if (rig.map.forward) settings.push_back("forward = " + quoted_string(axis_name(*rig.map.forward)));
  if (rig.map.scale) settings.push_back("scale = " + toml_text(*rig.map.scale));
  if (!rig.map.hide.empty()) settings.push_back("hide = " + patterns_text(rig.map.hide));
  if (!rig.map.show.empty()) settings.push_back("show = " + patterns_text(rig.map.show));
  return settings;
}

std::string bone_text(std::size_t bone, const std::string& name) {
  return fmt::format("{} = {}", name_of(static_cast<Bone>(bone)), name.empty() ? "false" : quoted_string(name));
}

std::string starting_map(const Rig& rig, const fs::path& file) {
  RigFile source = rig.source;
  if (!axis_name(rig.up).empty()) source.map.up = rig.up;
  if (!axis_name(rig.forward).empty()) source.map.forward = rig.forward;
  std::string text = fmt::format("# A rig map. Whatever is taken out of it is found without help.\nversion = {}\n{}\n",
                                 format_version, fmt::join(settings_of(source, file), "\n"));
  if (!source.map.scale) {
    text += fmt::format("# With a scale the rig keeps its size, whatever the character's height.\n# scale = {:.6g}\n",
                        rig.metres_per_unit);
  }
  if (!rig.left_out.empty() && source.map.show.empty()) {
    text +=
        fmt::format("# These meshes are left out, unless they are shown.\n# show = {}\n", patterns_text(rig.left_out));
  }
  text += "\n[bones]\n";
  for (std::size_t i = 0; i < bone_count; ++i) {
    text += bone_text(i, rig.map[i] == no_joint ? "" : rig.joints[rig.map[i]].name) + '\n';
  }
  return text;
}

}  // namespace

std::string axis_name(Vec3 direction) {
  for (std::size_t i = 0; i < axis_names.size(); ++i) {
    if (glm::distance(direction, axis_of(i)) < 1e-4F) return std::string(axis_names[i]);
  }
  return {};
}

RigFile read_rig(const Value& value) {
  if (!value.is_table()) return rig_at(value.path());
  value.allow_keys({"file", "up", "forward", "scale", "hide", "show", "bones"});
  RigFile rig = rig_at(value.require("file", "a rig").path());
  read_overrides(value, rig);
  return rig;
}

std::string rig_text(const RigFile& rig, const fs::path& file) {
  if (rig.map == RigMap{}) return path_text(rig.file, file);
  std::vector<std::string> settings = settings_of(rig, file);
  std::vector<std::string> bones;
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (rig.map.bones[i]) bones.push_back(bone_text(i, *rig.map.bones[i]));
  }
  if (!bones.empty()) settings.push_back(fmt::format("bones = {{ {} }}", fmt::join(bones, ", ")));
  return fmt::format("{{ {} }}", fmt::join(settings, ", "));
}

}  // namespace io

Result<RigFile> read_rig_file(const std::filesystem::path& file) {
  return io::guarded(file, [&] { return io::rig_at(file); });
}

Result<> write_rig_map(const Rig& rig, const std::filesystem::path& file) {
  return write_file(file, io::starting_map(rig, file));
}

}  // namespace traceur
