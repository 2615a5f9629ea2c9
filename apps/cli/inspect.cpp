// traceur inspect: says what Traceur makes of a level, a rig or clips.
#include "inspect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/input_file.hpp"
#include "terminal.hpp"

namespace traceur::cli {
namespace {

class Inspect final : public Command {
 public:
  Inspect() {
    parts_.push_back(level_inspector());
    parts_.push_back(rig_inspector());
    parts_.push_back(clips_inspector());
  }

  void declare(Arguments& arguments) override {
    arguments.file("file", file_, "A level, a rig or clips: OBJ, glTF, GLB, VRM, FBX or BVH; or an animation set",
                   Arguments::required);
    for (const auto& part : parts_) part->declare(arguments);
  }

  Result<> run() override {
    if (io::lower_case(std::filesystem::path(file_).extension().string()) == ".toml") {
      Report report;
      return inspect_animation_set(file_, report).map([&] { print(stdout, report.text()); });
    }
    const Result<io::Model> model = io::guarded(file_, [&] { return io::read_model(file_); });
    if (!model) return tl::unexpected(model.error());
    const ModelContents contents(*model);
    Report report;
    report.heading(file_);
    report.row("holds",
               fmt::format("{} mesh{} ({} skinned), {} clip{}", contents.meshes, contents.meshes == 1 ? "" : "es",
                           contents.skinned_meshes, contents.clips, contents.clips == 1 ? "" : "s"));
    for (const std::string& warning : model->warnings) report.warning(warning);
    Result<> outcome;
    for (const auto& part : parts_) {
      if (!part->applies(contents)) continue;
      const Result<Result<>> done = io::guarded(file_, [&] { return part->inspect(*model, report); });
      if (outcome) outcome = done ? *done : Result<>(tl::unexpected(done.error()));
    }
    print(stdout, report.text());
    return outcome;
  }

 private:
  std::string file_;
  std::vector<std::unique_ptr<Inspector>> parts_;
};

}  // namespace

ModelContents::ModelContents(const io::Model& model) : clips(model.takes.size()) {
  constexpr std::size_t fewest_bones = 8;
  for (const io::ModelMesh& mesh : model.meshes) {
    meshes += mesh.primitives.size();
    skinned_meshes +=
        std::ranges::count_if(mesh.primitives, [](const io::Primitive& each) { return !each.influences.empty(); });
  }
  std::size_t joints = 0;
  for (const std::vector<io::SkinJoint>& skin : model.skins) joints += skin.size();
  has_skeleton = joints >= fewest_bones;
}

void Report::heading(std::string_view text) {
  body_ += fmt::format("{}{}\n", body_.empty() ? "" : "\n", printable(text));
}

void Report::row(std::string_view label, std::string_view value) {
  body_ += fmt::format("  {:<14} {}\n", printable(label), printable(value));
}

void Report::warning(std::string_view text) {
  if (std::ranges::find(warnings_, text) == warnings_.end()) warnings_.emplace_back(text);
}

std::string Report::text() const {
  std::string whole = body_ + (warnings_.empty() ? "" : "\n");
  for (const std::string& warning : warnings_) whole += fmt::format("warning: {}\n", printable(warning));
  return whole;
}

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace traceur::cli
