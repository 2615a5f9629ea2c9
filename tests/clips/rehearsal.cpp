#include "clips/rehearsal.hpp"

#include <algorithm>
#include <sstream>

#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

constexpr std::array bone_names{
    "Hips",        "Spine",    "Spine1",        "Neck",       "Head",         "LeftShoulder", "LeftArm",
    "LeftForeArm", "LeftHand", "RightShoulder", "RightArm",   "RightForeArm", "RightHand",    "LeftUpLeg",
    "LeftLeg",     "LeftFoot", "LeftToeBase",   "RightUpLeg", "RightLeg",     "RightFoot",    "RightToeBase"};

std::ostream& operator<<(std::ostream& out, Vec3 v) { return out << v.x << ' ' << v.y << ' ' << v.z << ' '; }

// The bones are in the order of a walk that goes deep first, as the file needs.
void write_joint(std::size_t bone, const Filming& filming, std::ostream& out) {
  const Skeleton skeleton = mannequin_skeleton();
  const Vec3 offset = skeleton.rest[bone] - (bone == 0 ? Vec3(0.0F) : skeleton.rest[bone_parents[bone]]);
  out << (bone == 0 && filming.travel != Filming::Travel::on_root ? "ROOT " : "JOINT ") << bone_names[bone]
      << "\n{\nOFFSET " << offset * filming.units
      << (bone == 0 ? "\nCHANNELS 6 Xposition Yposition Zposition" : "\nCHANNELS 3")
      << " Yrotation Zrotation Xrotation\n";
  bool is_end = true;
  for (std::size_t child = bone + 1; child < bone_count; ++child) {
    if (bone_parents[child] != bone) continue;
    write_joint(child, filming, out);
    is_end = false;
  }
  const auto end = static_cast<Bone>(bone);
  const Vec3 tip = end == Bone::head ? Vec3(0, 0.19F, 0) : end < Bone::thigh_l ? Vec3(0, -0.15F, 0) : Vec3(0, 0, 0.06F);
  if (is_end) out << "End Site\n{\nOFFSET " << tip * filming.units << "\n}\n";
  out << "}\n";
}

// Degrees about Y, then Z, then X.
Vec3 angles_of(Quat rotation) {
  const glm::mat3 m = glm::mat3_cast(rotation);
  return {atan2_degrees(-m[0][2], m[0][0]), 90 - acos_degrees(m[0][1]), atan2_degrees(-m[2][1], m[1][1])};
}

void write_frame(const Joints& joints, Vec3 root, const Filming& filming, std::ostream& out) {
  const Quat turn = rotation_about(world_up, filming.turn);
  const Vec3 travel = filming.travel == Filming::Travel::none ? Vec3(0.0F) : turn * root + filming.shift;
  const bool on_root = filming.travel == Filming::Travel::on_root;
  if (on_root) out << travel * filming.units << "0 0 0 ";
  out << (turn * joints[0].position + (on_root ? Vec3(0.0F) : travel)) * filming.units
      << angles_of(turn * joints[0].rotation);
  for (std::size_t i = 1; i < bone_count; ++i) {
    out << angles_of(glm::conjugate(joints[bone_parents[i]].rotation) * joints[i].rotation);
  }
  out << '\n';
}

TrialDef dressed(TrialDef def, const Animations& animations) {
  def.tuning = with_animations(def.tuning, animations, default_path_kinds());
  return def;
}

}  // namespace

std::string film(Trial& trial, const Input& input, float seconds, const Filming& filming) {
  (void)trial.world.set_posing(trial.id, Posing{});
  const bool on_root = filming.travel == Filming::Travel::on_root;
  const auto frames = static_cast<int>(seconds / trial.world.tick_seconds());
  std::ostringstream out;
  out << std::fixed << "HIERARCHY\n";
  if (on_root)
    out << "ROOT Root\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Yrotation Zrotation Xrotation\n";
  write_joint(0, filming, out);
  out << (on_root ? "}\n" : "") << "MOTION\nFrames: " << frames + (filming.reference_frame ? 1 : 0)
      << "\nFrame Time: " << trial.world.tick_seconds() << '\n';
  if (filming.reference_frame) {
    LocalPose rest{mannequin_skeleton().rest[0]};
    rest.rotations.fill(no_rotation);
    write_frame(to_joints(mannequin_skeleton(), rest), Vec3(0.0F), filming, out);
  }
  (void)trial.world.set_input(trial.id, input);
  const Point start = trial.view().motion.position;
  for (int frame = 0; frame < frames; ++frame) {
    write_frame(trial.view().pose->joints, Vec3(trial.view().pose->origin - start), filming, out);
    trial.tick();
  }
  return out.str();
}

Rehearsal::Rehearsal(const Animations& animations, const Mesh& level, TrialDef def, double longest_brush)
    : trial(level, dressed(std::move(def), animations)),
      body(trial, longest_brush, make_animation_set(mannequin_skeleton(), animations).value()) {}

float skating(const Clip& gait) {
  const Skeleton skeleton = mannequin_skeleton();
  constexpr float step = 1.0F / 60;
  std::vector<float> speeds;
  for (const std::size_t side : sides) {
    const Stance stance = gait.stances[side];
    for (float time = stance.begin * gait.length; time + step < (stance.begin + stance.length) * gait.length;
         time += step) {
      const Joints before = to_joints(skeleton, sample(gait, time));
      const Joints after = to_joints(skeleton, sample(gait, time + step));
      const auto speed = [&](auto end) {
        return glm::length(flat(end(skeleton, after, side) - end(skeleton, before, side)) / step + gait.velocity);
      };
      speeds.push_back(std::min(speed(heel_of), speed(toe_of)));
    }
  }
  std::ranges::sort(speeds);
  return speeds.empty() ? unlimited : speeds[speeds.size() / 2];
}

}  // namespace traceur::testing
