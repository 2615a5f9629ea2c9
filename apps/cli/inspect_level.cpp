// What `traceur inspect` says of a level.
#include "inspect.hpp"
#include "traceur/io/level.hpp"

namespace traceur::cli {
namespace {

class LevelInspector final : public Inspector {
 public:
  bool applies(const io::ModelContents& contents) const override {
    return contents.meshes > 0 && contents.skinned_meshes == 0;
  }

  Result<> inspect(const io::Model& model, Report& report) override {
    return load_level({model.file}).map([&](const Level& level) {
      report.heading("Level");
      report.row("triangles", std::to_string(level.mesh.triangles.size()));
    });
  }
};

}  // namespace

std::unique_ptr<Inspector> level_inspector() { return std::make_unique<LevelInspector>(); }

}  // namespace traceur::cli
