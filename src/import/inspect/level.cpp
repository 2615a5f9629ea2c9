// What inspect() says of a level.
#include <fmt/format.h>

#include "import/inspect/inspect.hpp"
#include "import/level/nodes.hpp"
#include "traceur/core/text.hpp"

namespace traceur::io {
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

void report_meshes(std::span<const LevelNode> nodes, std::string_view label, bool collides, bool drawn,
                   Report& report) {
  constexpr std::size_t most_named = 12;
  std::string names;
  std::size_t count = 0;
  for (const LevelNode& node : nodes) {
    if (node.triangles == 0 || node.collides != collides || node.drawn != drawn || node.mark != LevelNode::Mark::none)
      continue;
    if (++count <= most_named) names += (names.empty() ? "" : ", ") + node.name();
  }
  if (count > most_named) names += fmt::format(" and {} more", count - most_named);
  if (count > 0) report.row(label, names);
}

void report_moving_parts(std::span<const LevelNode> nodes, const Level& level, Report& report) {
  const std::vector<Level> bodies = separate_moving_parts({level});
  auto body = bodies.begin() + (level.track.keys.empty() ? 1 : 0);
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (nodes[i].mover != i) continue;
    const BodyTrack& track = body->track;
    report.row("moves",
               fmt::format("{}: {} triangles, {} keys over {:.2f} s, {}", nodes[i].name(), body->mesh.triangles.size(),
                           track.keys.size(), track.keys.back().at, track.loop ? "in a loop" : "once"));
    ++body;
  }
}

}  // namespace

Result<> inspect_level(const Model& model, const InspectOptions& options, Report& report) {
  const LevelFile& file = options.level;
  if (!options.as_level && file == LevelFile{file.file} && !ModelContents(model).seems_a_level()) return {};
  LevelSource source(file, model);
  const Level level = build_level(source);
  const Box bounds = bounds_of(level.mesh);
  const Point size = bounds.high - bounds.low;
  report.heading("Level");
  report.row("size", fmt::format("{:.2f} x {:.2f} x {:.2f} m, from {} to {}", size.x, size.y, size.z,
                                 point_text(bounds.low), point_text(bounds.high)));
  const glm::dmat4 whole = source.nodes[0].transform;
  const Point up = glm::abs(Point(glm::transpose(whole)[1]));
  report.row("units", fmt::format("1 unit is {:g} m, and {} is up", glm::length(up),
                                  up.y > 0   ? 'Y'
                                  : up.z > 0 ? 'Z'
                                             : 'X'));
  report.row("triangles",
             fmt::format("{} collide, {} are drawn", level.mesh.triangles.size(), level.drawn().triangles.size()));
  report.row("materials", std::to_string(level.materials.size()));
  report_meshes(source.nodes, "collides only", true, false, report);
  report_meshes(source.nodes, "drawn only", false, true, report);
  report_meshes(source.nodes, "left out", false, false, report);
  report_moving_parts(source.nodes, level, report);
  report_markup(level, report);
  for (const std::string& warning : level.warnings) report.warning(warning);
  return {};
}

}  // namespace traceur::io
