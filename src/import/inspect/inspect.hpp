// The parts of inspect(). Each may also throw BadInput.
#pragma once

#include <algorithm>

#include "import/model.hpp"
#include "traceur/io/inspect.hpp"

namespace traceur::io {

struct Report : Inspection {
  void heading(std::string text) { parts.push_back({std::move(text)}); }
  void row(std::string_view label, std::string_view value) {
    parts.back().rows.push_back({std::string(label), std::string(value)});
  }
  void warning(const std::string& text) {
    if (std::ranges::find(warnings, text) == warnings.end()) warnings.push_back(text);
  }
};

/// How many of each a model holds. A mesh counts once for each of its materials.
struct ModelContents {
  explicit ModelContents(const Model& model);
  /// A level may hold a skinned flag or two, and a character a weapon or ten.
  bool seems_a_level() const { return meshes > 20 * skinned_meshes || (meshes > skinned_meshes && !has_skeleton); }

  std::size_t meshes = 0;
  /// Of those, the ones that bones deform.
  std::size_t skinned_meshes = 0;
  std::size_t clips = 0;
  /// Its skins have enough joints for a humanoid.
  bool has_skeleton = false;
};

Result<> inspect_level(const Model& model, const InspectOptions& options, Report& report);
Result<> inspect_rig(const Model& model, const InspectOptions& options, Report& report);
Result<> inspect_clips(const Model& model, const InspectOptions& options, Report& report);
/// For a TOML file, which has no model of its own.
Result<> inspect_animation_set(const std::string& file, Report& report);

}  // namespace traceur::io
