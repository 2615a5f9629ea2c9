#include "import/inspect/inspect.hpp"

#include <fmt/format.h>

#include "formats/input_file.hpp"

namespace traceur {
namespace io {

ModelContents::ModelContents(const Model& model) : clips(model.takes.size()) {
  constexpr std::size_t fewest_bones = 8;
  for (const ModelMesh& mesh : model.meshes) {
    meshes += mesh.primitives.size();
    skinned_meshes +=
        std::ranges::count_if(mesh.primitives, [](const Primitive& each) { return !each.influences.empty(); });
  }
  std::size_t joints = 0;
  for (const std::vector<SkinJoint>& skin : model.skins) joints += skin.size();
  has_skeleton = joints >= fewest_bones;
}

}  // namespace io

Inspection inspect(const InspectOptions& options) {
  const std::string file = options.level.file.string();
  io::Report report;
  if (io::lower_case(options.level.file.extension().string()) == ".toml") {
    report.outcome = inspect_animation_set(file, report);
    return report;
  }
  const Result<io::Model> model = io::guarded(file, [&] { return io::read_model(file); });
  if (!model) return {.outcome = tl::unexpected(model.error())};
  const io::ModelContents contents(*model);
  report.heading(file);
  report.row("holds",
             fmt::format("{} mesh{} ({} skinned), {} clip{}", contents.meshes, contents.meshes == 1 ? "" : "es",
                         contents.skinned_meshes, contents.clips, contents.clips == 1 ? "" : "s"));
  for (const std::string& warning : model->warnings) report.warning(warning);
  for (const auto part : {io::inspect_level, io::inspect_rig, io::inspect_clips}) {
    const Result<Result<>> done = io::guarded(file, [&] { return part(*model, options, report); });
    if (report.outcome) report.outcome = done ? *done : Result<>(tl::unexpected(done.error()));
  }
  return report;
}

}  // namespace traceur
