#include "traceur/io/motion_export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/scenario_format.hpp"
#include "scenario/glb_writer.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur {
namespace {

using io::BakedCharacter;

// As a rig, with a root.
RigRef mannequin_rig() {
  auto rig = std::make_shared<Rig>();
  const Skeleton skeleton = mannequin_skeleton();
  rig->joints = {{"mannequin"}, {"root", 0}};
  constexpr int first = 2;
  for (std::size_t i = 0; i < bone_count; ++i) {
    rig->map[i] = static_cast<int>(i) + first;
    rig->joints.push_back(
        {std::string(name_of(static_cast<Bone>(i))), i == 0 ? 1 : bone_parents[i] + first, {skeleton.rest[i]}});
  }
  rig->mesh = mannequin_mesh();
  for (SkinnedMesh::Vertex& vertex : rig->mesh.vertices) {
    for (std::uint16_t& joint : vertex.joints) joint += first;
  }
  return rig;
}

// Keeps one character's keys.
class Recorder {
 public:
  Recorder(std::size_t character, const std::string& name, RigRef rig, bool among_others)
      : character_(character), rig_(std::move(rig)), posed_(rig_->joints.size()), above_traveller_(posed_.size()) {
    figure_ = {.name = name, .mesh = &rig_->mesh};
    const std::vector<bool> kept = joints_to_keep();
    for (std::size_t i = 0; i < kept.size(); ++i) {
      const Rig::Joint& joint = rig_->joints[i];
      figure_.mesh_joints.push_back(kept[i] ? static_cast<int>(figure_.joints.size()) : no_joint);
      if (!kept[i]) continue;
      // Many importers tell nodes apart by their names alone.
      const std::string own = i == 0 ? name : among_others ? name + ":" + joint.name : joint.name;
      figure_.joints.push_back({own, i == 0 ? no_joint : figure_.mesh_joints[joint.parent], joint.bind});
    }
    find_traveller();
  }

  std::size_t joint_count() const { return figure_.joints.size(); }

  void record(const ScenarioPlayer& player) {
    const CharacterView view = *player.world().character(player.characters()[character_]);
    const Pose& pose = *view.pose;
    if (figure_.scales.empty()) {
      figure_.mesh_scale = pose.scale;
      for (BakedCharacter::Joint& joint : figure_.joints) joint.bind.position *= pose.scale;
    }
    const float growth = figure_.scales.emplace_back(pose.scale / figure_.mesh_scale);
    pose_joints(view);
    for (std::size_t i = 0; i < posed_.size(); ++i) {
      if (figure_.mesh_joints[i] == no_joint) continue;
      const int parent = rig_->joints[i].parent;
      const Transform from = parent == no_joint ? Transform{} : posed_[parent];
      // Joints are measured from the character, so that a level far from the origin costs them no precision.
      const int travels = int{!above_traveller_[i]} - int{parent != no_joint && !above_traveller_[parent]};
      const Vec3 offset = posed_[i].position - from.position + Vec3(pose.origin) * static_cast<float>(travels);
      const Quat undo = glm::conjugate(from.rotation);
      figure_.joints[figure_.mesh_joints[i]].keys.push_back(
          {undo * offset / (i == 0 ? 1 : growth), glm::normalize(undo * posed_[i].rotation)});
    }
  }

  BakedCharacter take() { return std::move(figure_); }

 private:
  // All but the nodes of meshes, which are joined into one.
  std::vector<bool> joints_to_keep() const {
    std::vector<bool> kept(rig_->joints.size());
    for (const SkinnedMesh::Vertex& vertex : rig_->mesh.vertices) {
      for (std::size_t i = 0; i < vertex.joints.size(); ++i)
        kept[vertex.joints[i]] = kept[vertex.joints[i]] || vertex.weights[i] > 0;
    }
    for (std::size_t i = kept.size() - 1; i > 0; --i) {
      if (kept[i] || !rig_->joints[i].is_mesh) kept[i] = kept[rig_->joints[i].parent] = true;
    }
    return kept;
  }

  // Engines look for root motion on the bone that the pelvis hangs from at the floor. Those above it stay still.
  void find_traveller() {
    const Vec3 pelvis = rig_->joints[rig_->map[Bone::pelvis]].bind.position;
    const float ankle = rig_->joints[rig_->map[Bone::foot_l]].bind.position.y;
    int joint = rig_->joints[rig_->map[Bone::pelvis]].parent;
    while (joint > 0 && rig_->joints[joint].bind.position.y > glm::mix(ankle, pelvis.y, 0.2F))
      joint = rig_->joints[joint].parent;
    if (joint == no_joint) return;
    while ((joint = rig_->joints[joint].parent) != no_joint) above_traveller_[joint] = true;
  }

  void pose_joints(const CharacterView& view) {
    if (rig_->binding) {
      pose_rig(*rig_->binding, *view.pose, view.motion.yaw, posed_);
    } else {
      std::ranges::fill(posed_, Transform{Vec3(0.0F), rotation_about(world_up, view.motion.yaw)});
      for (std::size_t i = 0; i < bone_count; ++i) posed_[rig_->map[i]] = view.pose->joints[i];
    }
    for (std::size_t i = 0; i < posed_.size(); ++i) {
      if (above_traveller_[i]) posed_[i] = figure_.joints[figure_.mesh_joints[i]].bind;
    }
  }

  std::size_t character_;
  RigRef rig_;
  BakedCharacter figure_;
  std::vector<Transform> posed_;
  std::vector<bool> above_traveller_;
};

std::vector<Recorder> recorders_for(const Scenario& scenario, const std::string& only) {
  const RigRef mannequin = mannequin_rig();
  std::vector<Recorder> recorders;
  for (std::size_t i = 0; i < scenario.characters.size(); ++i) {
    const ScenarioCharacter& character = scenario.characters[i];
    if (!only.empty() && character.name != only) continue;
    recorders.emplace_back(i, character.name, character.rig ? character.rig : mannequin,
                           only.empty() && scenario.characters.size() > 1);
  }
  return recorders;
}

}  // namespace

Result<std::string> export_motion(Stage stage, const ExportOptions& options) {
  Result<ScenarioPlayer> player = ScenarioPlayer::create(std::move(stage));
  if (!player) return tl::unexpected(player.error());
  const Scenario& scenario = player->scenario();
  const auto refuse = [&](std::string_view cause) { return fail(io::located(scenario.file, 0, cause)); };
  std::vector<Recorder> recorders = recorders_for(scenario, options.character);
  if (recorders.empty()) {
    return refuse("it has no character" +
                  (options.character.empty() ? "" : " named " + io::excerpt(options.character)));
  }
  const double to = options.to.value_or(scenario.seconds);
  if (!(options.from >= 0 && options.from < to && to <= scenario.seconds)) {
    return refuse(fmt::format("it lasts {} s, so there is nothing to export from {} to {} s", scenario.seconds,
                              options.from, to));
  }
  const auto first = static_cast<std::uint64_t>(io::ticks_before(options.from, scenario.tick_rate));
  const auto last = std::max(static_cast<std::uint64_t>(io::ticks_before(to, scenario.tick_rate)), first + 1);
  std::uint64_t bytes = 0;
  for (const Recorder& recorder : recorders) bytes += recorder.joint_count() * sizeof(Transform) * (last - first + 1);
  if (bytes > ExportOptions::max_bytes) {
    return refuse(
        fmt::format("its motion would take {} MB, and the limit is {}; export one character or a shorter time",
                    bytes >> 20U, ExportOptions::max_bytes >> 20U));
  }

  if (Result<> posed = player->pose_characters(); !posed) return tl::unexpected(posed.error());
  std::vector<float> times;
  for (std::uint64_t tick = 0; tick <= last; ++tick) {
    if (Result<> stepped = tick > 0 ? player->step() : Result<>(); !stepped) return tl::unexpected(stepped.error());
    if (options.progress && !options.progress(static_cast<double>(tick) / static_cast<double>(last)))
      return fail("stopped");
    if (tick < first) continue;
    times.push_back(static_cast<float>(static_cast<double>(tick - first) / scenario.tick_rate));
    for (Recorder& recorder : recorders) recorder.record(*player);
  }
  std::vector<BakedCharacter> figures;
  figures.reserve(recorders.size());
  for (Recorder& recorder : recorders) figures.push_back(recorder.take());
  return io::glb_of(figures, times, scenario.file.empty() ? "motion" : scenario.file.stem().string());
}

}  // namespace traceur
