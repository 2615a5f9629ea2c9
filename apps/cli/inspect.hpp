// The parts of `traceur inspect`. Each is one file, with a line here and a line in inspect.cpp.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "import/model.hpp"

namespace traceur::cli {

/// What `inspect` prints. Control characters are escaped, so any of it may be a user's text.
class Report {
 public:
  /// Starts a part, such as "Rig".
  void heading(std::string_view text);
  /// The values of a part line up. An empty label continues the row above.
  void row(std::string_view label, std::string_view value);
  /// Printed last, once each.
  void warning(std::string_view text);

  std::string text() const;

 private:
  std::string body_;
  std::vector<std::string> warnings_;
};

/// How many of each a model holds. A mesh counts once for each of its materials.
struct ModelContents {
  explicit ModelContents(const io::Model& model);
  /// A level may hold a skinned flag or two, and a character a weapon or ten.
  bool seems_a_level() const { return meshes > 20 * skinned_meshes || (meshes > skinned_meshes && !has_skeleton); }

  std::size_t meshes = 0;
  /// Of those, the ones that bones deform.
  std::size_t skinned_meshes = 0;
  std::size_t clips = 0;
  /// Its skins have enough joints for a humanoid.
  bool has_skeleton = false;
};

class Inspector {
 public:
  virtual ~Inspector() = default;
  /// Its own options, such as one that writes a starting file.
  virtual void declare(Arguments& /*arguments*/) {}
  /// Whether the file is of its kind, or one of its options was given.
  virtual bool applies(const ModelContents& contents) const = 0;
  /// May also throw io::BadInput. After a failure the other parts still run, and the exit status is 2.
  virtual Result<> inspect(const io::Model& model, Report& report) = 0;
};

std::unique_ptr<Inspector> level_inspector();
std::unique_ptr<Inspector> rig_inspector();
std::unique_ptr<Inspector> clips_inspector();
/// For a TOML file, which has no model of its own.
Result<> inspect_animation_set(const std::string& file, Report& report);

}  // namespace traceur::cli
