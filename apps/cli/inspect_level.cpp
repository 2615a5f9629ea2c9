// What `traceur inspect` says of a level.
#include <fmt/format.h>

#include "core/text.hpp"
#include "inspect.hpp"
#include "io/level_nodes.hpp"
#include "level_options.hpp"

namespace traceur::cli {
namespace {

void report_markup(const Level& level, Report& report) {
  for (const LevelStart& start : level.starts) {
    report.row("start",
               fmt::format("\"{}\" at {}, yaw {}", start.name, point_text(start.position), fixed_text(start.yaw, 0)));
  }
  for (const PathDef& path : level.paths) {
    const std::string facing =
        path.facing == Vec2(0.0F) ? "" : ", facing yaw " + fixed_text(yaw_of(on_ground(path.facing)), 0);
    report.row("path", fmt::format("{} from {} to {}, {} points{}", path.kind.view(), point_text(path.points.front()),
                                   point_text(path.points.back()), path.points.size(), facing));
  }
  for (const VolumeDef& volume : level.volumes) {
    const Vec3 size = volume.size + 2 * volume.radius;
    report.row("volume", fmt::format("{} at {}, {:.2f} x {:.2f} x {:.2f} m", volume.type.view(),
                                     point_text(volume.centre), size.x, size.y, size.z));
  }
}

void report_meshes(std::span<const io::LevelNode> nodes, std::string_view label, bool collides, Report& report) {
  constexpr std::size_t most_named = 12;
  std::string names;
  std::size_t count = 0;
  for (const io::LevelNode& node : nodes) {
    if (node.triangles == 0 || node.collides != collides || node.drawn == collides) continue;
    if (++count <= most_named) names += (names.empty() ? "" : ", ") + node.name;
  }
  if (count > most_named) names += fmt::format(" and {} more", count - most_named);
  if (count > 0) report.row(label, names);
}

class LevelInspector final : public Inspector {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--level", asked_, "Take the file for a level, even if it has a skin");
    options_.declare(arguments);
  }

  bool applies(const io::ModelContents& contents) const override {
    // A level may hold a skinned flag or two, and a character a weapon or ten.
    constexpr std::size_t props_for_a_skin = 20;
    return asked_ || options_.for_file({}) != LevelFile{} ||
           contents.meshes > props_for_a_skin * contents.skinned_meshes;
  }

  Result<> inspect(const io::Model& model, Report& report) override {
    const LevelFile source = options_.for_file(model.file);
    const Level level = io::build_level(source, model);
    const Box bounds = bounds_of(level.mesh);
    const Point size = bounds.high - bounds.low;
    report.heading("Level");
    report.row("size", fmt::format("{:.2f} x {:.2f} x {:.2f} m, from {} to {}", size.x, size.y, size.z,
                                   point_text(bounds.low), point_text(bounds.high)));
    const glm::dmat4 whole = io::correction(source) * model.root;
    const Point up = glm::abs(Point(glm::transpose(whole)[1]));
    report.row("units", fmt::format("1 unit is {:g} m, and {} is up", glm::length(up),
                                    up.y > 0   ? 'Y'
                                    : up.z > 0 ? 'Z'
                                               : 'X'));
    report.row("triangles",
               fmt::format("{} collide, {} are drawn", level.mesh.triangles.size(), level.drawn().triangles.size()));
    report.row("materials", std::to_string(level.materials.size()));
    std::vector<std::string> repeated;
    const std::vector<io::LevelNode> nodes = io::read_nodes(source, model, repeated);
    report_meshes(nodes, "collides only", true, report);
    report_meshes(nodes, "drawn only", false, report);
    report_markup(level, report);
    for (const std::string& warning : level.warnings) report.warning(warning);
    return {};
  }

 private:
  bool asked_ = false;
  LevelOptions options_;
};

}  // namespace

std::unique_ptr<Inspector> level_inspector() { return std::make_unique<LevelInspector>(); }

}  // namespace traceur::cli
