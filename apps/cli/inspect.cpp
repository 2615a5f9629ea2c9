// traceur inspect: says what Traceur makes of a level, a rig or clips.
#include "traceur/io/inspect.hpp"

#include <fmt/format.h>

#include "commands.hpp"
#include "level_options.hpp"
#include "terminal.hpp"

namespace traceur::cli {
namespace {

std::string text_of(const Inspection& inspection) {
  std::string text;
  for (const auto& [heading, rows] : inspection.parts) {
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", printable(heading));
    for (const auto& [label, value] : rows) text += fmt::format("  {:<14} {}\n", printable(label), printable(value));
  }
  if (!inspection.warnings.empty()) text += '\n';
  for (const std::string& warning : inspection.warnings) text += fmt::format("warning: {}\n", printable(warning));
  return text;
}

class Inspect final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("file", file_, "A level, a rig or clips: OBJ, glTF, GLB, VRM, FBX or BVH; or an animation set",
                   Arguments::required);
    arguments.flag("--level", as_level_, "Take the file for a level, even if it has a skin");
    level_.declare(arguments);
    arguments.file("--rig-map", rig_map_, "See the rig as this rig map has it");
    arguments.file("--write-rig-map", write_rig_map_, "Write what was found as a rig map, to edit");
    arguments.file("--write-animations", write_animations_, "Write a starting animation set for its clips");
  }

  Result<> run() override {
    const Inspection inspection =
        inspect({level_.for_file(file_), as_level_, rig_map_, write_rig_map_, write_animations_});
    print(stdout, text_of(inspection));
    return inspection.outcome;
  }

 private:
  std::string file_;
  bool as_level_ = false;
  LevelOptions level_;
  std::string rig_map_;
  std::string write_rig_map_;
  std::string write_animations_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace traceur::cli
