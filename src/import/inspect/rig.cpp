// What inspect() says of a rig.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "import/inspect/inspect.hpp"
#include "import/rig/humanoid.hpp"
#include "import/rig/rig_file.hpp"
#include "traceur/core/enum.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

std::string direction_text(Vec3 direction) {
  const std::string name = axis_name(direction);
  return name.empty() ? fmt::format("({:.2f}, {:.2f}, {:.2f})", direction.x, direction.y, direction.z) : name;
}

void report_measures(const Rig& rig, Report& report) {
  const Skeleton& skeleton = skeleton_of(*rig.binding);
  report.row("size",
             fmt::format("{:.2f} m tall; {}", skeleton.height,
                         rig.source.map.scale ? "it keeps that size" : "it is scaled to the character's height"));
  report.row("units", rig.metres_per_unit == 1 ? "metres"
                      : rig.source.map.scale   ? fmt::format("scaled by {:g}, as the rig map says", rig.metres_per_unit)
                                               : fmt::format("unlikely: the file makes it {:.4g} m tall",
                                                             skeleton.height / rig.metres_per_unit));
  const auto place = [&](Bone bone) { return rig.joints[rig.map[bone]].bind.position; };
  const float raised = acos_degrees(-glm::normalize(place(Bone::hand_l) - place(Bone::upper_arm_l)).y);
  report.row("stands", fmt::format("up is {}, it faces {}, with its arms {} ({:.0f} degrees from hanging)",
                                   direction_text(rig.up), direction_text(rig.forward),
                                   raised > 70   ? "in a T"
                                   : raised > 20 ? "in an A"
                                                 : "down",
                                   raised));
  const auto span = [&](Bone from, Bone to) { return glm::distance(skeleton.rest[from], skeleton.rest[to]); };
  report.row("limbs", fmt::format("legs {:.2f} m, arms {:.2f} m", span(Bone::thigh_l, Bone::foot_l),
                                  span(Bone::upper_arm_l, Bone::hand_l)));
  const float ball = skeleton.rest[Bone::toes_l].z - skeleton.rest[Bone::foot_l].z;
  report.row("sole", fmt::format("{:.3f} m below the ankle, from {:.3f} behind it to {:.3f} ahead", -skeleton.heel.y,
                                 -skeleton.heel.z, ball + skeleton.toe.z));
}

void report_bones(const Rig& rig, Report& report) {
  using By = MapSource;
  constexpr EnumTable<By, std::string_view> sources{{By::none, ""},
                                                    {By::rig_map, "from the rig map"},
                                                    {By::vrm, "from the VRM's map"},
                                                    {By::name, "by name"},
                                                    {By::shape, "by shape"}};
  report.heading("Bones");
  std::size_t width = 0;
  for (const int joint : rig.map) width = std::max(width, joint == no_joint ? 0 : rig.joints[joint].name.size());
  for (std::size_t i = 0; i < bone_count; ++i) {
    const std::string name = rig.map[i] == no_joint ? "(none)" : rig.joints[rig.map[i]].name;
    const std::string_view source = sources[rig.found_by[i]];
    report.row(name_of(static_cast<Bone>(i)), source.empty() ? name : fmt::format("{:<{}}  {}", name, width, source));
  }
}

// What a user needs to write the map of a rig that was not understood.
void report_nodes(const Model& model, Report& report) {
  constexpr std::size_t most = 300;
  const Hierarchy hierarchy = rig_hierarchy(model);
  report.heading("Nodes");
  std::vector<std::size_t> depths;
  for (const Node& node : std::span(hierarchy.nodes).first(std::min(hierarchy.nodes.size(), most))) {
    depths.push_back(node.parent == no_joint ? 0 : depths[node.parent] + 1);
    report.row(node.has_mesh()   ? "mesh"
               : node.weight > 0 ? "moves skin"
                                 : "",
               std::string(depths.back(), ' ') + node.name);
  }
}

}  // namespace

Result<> inspect_rig(const Model& model, const InspectOptions& options, Report& report) {
  const ModelContents contents(model);
  const std::string out = options.write_rig_map.string();
  if ((contents.skinned_meshes == 0 || contents.seems_a_level()) && options.rig_map.empty() && out.empty()) return {};
  const Result<RigFile> source = options.rig_map.empty() ? RigFile{} : read_rig_file(options.rig_map);
  if (!source) return tl::unexpected(source.error());
  const Result<RigRef> loaded = guarded(model.file, [&] { return rig_from(model, source->map); });
  if (!loaded) {
    report_nodes(model, report);
    return tl::unexpected(loaded.error());
  }
  const Rig& rig = **loaded;
  report.heading("Rig");
  report_measures(rig, report);
  report.row("triangles", std::to_string(rig.mesh.indices.size() / 3));
  report.row("textures", std::to_string(rig.mesh.images.size()));
  report.row("joints", std::to_string(std::ranges::count(rig.joints, false, &Rig::Joint::is_mesh)));
  if (!rig.left_out.empty()) report.row("left out", fmt::format("{}", fmt::join(rig.left_out, ", ")));
  report_bones(rig, report);
  for (const std::string& warning : rig.warnings) report.warning(warning);
  if (out.empty()) return {};
  // It may hold a user's edits.
  if (std::error_code ignored; fs::is_regular_file(out, ignored)) {
    return fail(fmt::format("{}: this file exists; give the rig map another name, or remove it", out));
  }
  return write_rig_map(rig, out).map([&] { report.heading("Wrote " + out); });
}

}  // namespace traceur::io
