// The mannequin's gaits, as curves over one cycle that starts when the left foot lands.
#include <string>

#include "mannequin/key_poses.hpp"
#include "mannequin/motions.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

constexpr int frames_per_cycle = 48;

struct Knot {
  float phase;
  float value;
};
// A smooth curve that repeats.
using Curve = std::vector<Knot>;

float value_at(const Curve& curve, float phase) {
  const auto count = static_cast<int>(curve.size());
  const auto knot = [&](int i) {
    const int lap = (i + count) / count - 1;
    const Knot& k = curve[i - lap * count];
    return Knot{k.phase + static_cast<float>(lap), k.value};
  };
  const auto slope = [&](int i) {
    // Of the parabola through a knot and its neighbours.
    const float before = knot(i).phase - knot(i - 1).phase;
    const float after = knot(i + 1).phase - knot(i).phase;
    return ((knot(i).value - knot(i - 1).value) * after / before +
            (knot(i + 1).value - knot(i).value) * before / after) /
           (before + after);
  };
  phase = curve[0].phase + wrap_phase(phase - curve[0].phase);
  int i = 0;
  while (i + 1 < count && phase >= knot(i + 1).phase) ++i;
  const float span = knot(i + 1).phase - knot(i).phase;
  return hermite(knot(i).value, slope(i) * span, knot(i + 1).value, slope(i + 1) * span,
                 (phase - knot(i).phase) / span);
}

// A swing once in each cycle.
struct Wave {
  float mean = 0;
  float size = 0;
  // The phase of its highest value.
  float peak = 0;

  float at(float phase) const { return mean + size * cos_degrees(360 * (phase - peak)); }
};

// Metres, seconds and degrees. Limbs are described for the left side.
struct GaitShape {
  float speed;
  float period;
  // The share of the cycle for which a foot is down; how far ahead it lands; and how far to the side.
  float stance;
  float lands_at;
  float track;
  float toe_out;
  Curve foot_pitch;
  // The ankle while it is off the ground.
  Curve ankle_ahead;
  Curve ankle_height;
  // Over one step, which is half of the cycle.
  Curve pelvis_height;
  float pelvis_ahead = 0;
  Wave sway;
  float hips_pitch;
  Wave hips_yaw;
  Wave hips_roll;
  // Over one step.
  Wave spine_pitch;
  Wave chest_yaw;
  // How far the face looks down.
  float gaze;
  Wave arm_forward;
  Wave elbow;
  Wave arm_out;
  float elbow_out;
  float knee_out = 0;
};

GaitShape walk() {
  return {.speed = 1.5F,
          .period = 0.98F,
          .stance = 0.59F,
          .lands_at = 0.335F,
          .track = 0.07F,
          .toe_out = 6,
          .foot_pitch = {{0, -19},
                         {0.05F, -7},
                         {0.1F, 0},
                         {0.15F, 0},
                         {0.25F, 0},
                         {0.32F, 1},
                         {0.42F, 10},
                         {0.5F, 27},
                         {0.59F, 62},
                         {0.66F, 74},
                         {0.76F, 48},
                         {0.86F, 10},
                         {0.95F, -17}},
          .ankle_ahead = {{0.66F, -0.355F}, {0.74F, -0.19F}, {0.82F, 0.02F}, {0.9F, 0.22F}, {0.96F, 0.315F}},
          .ankle_height = {{0.66F, 0.228F}, {0.74F, 0.222F}, {0.82F, 0.158F}, {0.9F, 0.118F}, {0.96F, 0.108F}},
          .pelvis_height = {{0.05F, 0.936F}, {0.3F, 0.955F}, {0.55F, 0.974F}, {0.8F, 0.957F}},
          .sway = {0, 0.02F, 0.29F},
          .hips_pitch = 2,
          .hips_yaw = {0, 7, 0.52F},
          .hips_roll = {0, 3, 0.17F},
          .spine_pitch = {1.5F, 0.7F, 0.15F},
          .chest_yaw = {0, 5, 0.0F},
          .gaze = 2,
          .arm_forward = {-5, 17, 0.5F},
          .elbow = {26, 13, 0.55F},
          .arm_out = {6.5F, 1.5F, 0},
          .elbow_out = 12};
}

GaitShape run() {
  return {.speed = 4,
          .period = 0.7F,
          .stance = 0.29F,
          .lands_at = 0.255F,
          .track = 0.055F,
          .toe_out = 4,
          .foot_pitch = {{0, -8},
                         {0.04F, 0},
                         {0.08F, 0},
                         {0.13F, 3},
                         {0.21F, 22},
                         {0.29F, 62},
                         {0.4F, 88},
                         {0.55F, 112},
                         {0.68F, 84},
                         {0.8F, 34},
                         {0.92F, -4}},
          .ankle_ahead = {{0.38F, -0.535F},
                          {0.48F, -0.52F},
                          {0.58F, -0.37F},
                          {0.68F, -0.14F},
                          {0.78F, 0.1F},
                          {0.87F, 0.26F},
                          {0.94F, 0.295F}},
          .ankle_height = {{0.38F, 0.3F},
                           {0.48F, 0.425F},
                           {0.58F, 0.465F},
                           {0.68F, 0.39F},
                           {0.78F, 0.28F},
                           {0.87F, 0.2F},
                           {0.94F, 0.145F}},
          .pelvis_height = {{0, 0.942F}, {0.25F, 0.906F}, {0.56F, 0.938F}, {0.8F, 0.975F}},
          .sway = {0, 0.01F, 0.15F},
          .hips_pitch = 8,
          .hips_yaw = {0, 7, 0.36F},
          .hips_roll = {0, 4, 0.14F},
          .spine_pitch = {4, 1.5F, 0.3F},
          .chest_yaw = {0, 12, 0.9F},
          .gaze = 4,
          .arm_forward = {-8, 36, 0.39F},
          .elbow = {97, 13, 0.42F},
          .arm_out = {7, 11, 0.89F},
          .elbow_out = 20};
}

GaitShape sprint() {
  return {.speed = 6,
          .period = 0.58F,
          .stance = 0.23F,
          .lands_at = 0.24F,
          .track = 0.05F,
          .toe_out = 2,
          .foot_pitch = {{0, 8},
                         {0.05F, 3},
                         {0.1F, 8},
                         {0.17F, 30},
                         {0.23F, 62},
                         {0.36F, 100},
                         {0.52F, 135},
                         {0.66F, 92},
                         {0.8F, 28},
                         {0.92F, 2}},
          .ankle_ahead = {{0.32F, -0.59F},
                          {0.42F, -0.57F},
                          {0.53F, -0.38F},
                          {0.64F, -0.1F},
                          {0.75F, 0.17F},
                          {0.85F, 0.36F},
                          {0.93F, 0.37F}},
          .ankle_height = {{0.32F, 0.35F},
                           {0.42F, 0.54F},
                           {0.53F, 0.65F},
                           {0.64F, 0.58F},
                           {0.75F, 0.44F},
                           {0.85F, 0.29F},
                           {0.93F, 0.18F}},
          .pelvis_height = {{0, 0.935F}, {0.2F, 0.908F}, {0.46F, 0.932F}, {0.74F, 0.968F}},
          .sway = {0, 0.006F, 0.12F},
          .hips_pitch = 13,
          .hips_yaw = {0, 9, 0.32F},
          .hips_roll = {0, 4, 0.12F},
          .spine_pitch = {7, 1.5F, 0.25F},
          .chest_yaw = {0, 15, 0.85F},
          .gaze = 6,
          .arm_forward = {2, 60, 0.34F},
          .elbow = {86, 18, 0.38F},
          .arm_out = {12, 6, 0.84F},
          .elbow_out = 10};
}

GaitShape crouch_walk() {
  return {.speed = 1.2F,
          .period = 0.8F,
          .stance = 0.6F,
          .lands_at = 0.25F,
          .track = 0.12F,
          .toe_out = 10,
          .foot_pitch = {{0, -12},
                         {0.07F, 0},
                         {0.14F, 0},
                         {0.22F, 3},
                         {0.35F, 20},
                         {0.48F, 42},
                         {0.6F, 62},
                         {0.7F, 60},
                         {0.82F, 26},
                         {0.93F, -6}},
          .ankle_ahead = {{0.68F, -0.18F}, {0.78F, -0.04F}, {0.88F, 0.15F}, {0.95F, 0.235F}},
          .ankle_height = {{0.68F, 0.195F}, {0.78F, 0.175F}, {0.88F, 0.135F}, {0.95F, 0.108F}},
          .pelvis_height = {{0.1F, 0.555F}, {0.35F, 0.565F}, {0.6F, 0.575F}, {0.85F, 0.565F}},
          .pelvis_ahead = -0.19F,
          .sway = {0, 0.025F, 0.3F},
          .hips_pitch = 32,
          .hips_yaw = {0, 8, 0.5F},
          .hips_roll = {0, 2, 0.2F},
          .spine_pitch = {30, 1, 0.2F},
          .chest_yaw = {0, 4, 0},
          .gaze = 18,
          .arm_forward = {26, 14, 0.5F},
          .elbow = {92, 8, 0.55F},
          .arm_out = {17, 2, 0},
          .elbow_out = 20,
          .knee_out = 10};
}

// How a gait is bent to travel another way than forward.
struct Way {
  const char* suffix;
  // Degrees to the left: of the line of the steps, and of the hips, which turn most of the way toward it.
  float line = 0;
  float hips = 0;
  // Backward steps are forward ones in reverse.
  bool reversed = false;
  // Shares of the forward gait's stride, and of its lean, kick and arm swing.
  float stride = 1;
  float vigour = 1;
};

constexpr Way straight_on{""};
constexpr Way leftward{"_left", 90, 62, false, 0.85F, 0.65F};
constexpr Way backward{"_back", 0, 0, true, 0.75F, 0.5F};

class GaitBaker {
 public:
  GaitBaker(const Skeleton& skeleton, GaitShape shape, const Way& way)
      : skeleton_(skeleton), shape_(std::move(shape)), way_(way), line_(direction_of_yaw(way.line)) {
    for (Knot& knot : shape_.ankle_ahead) knot.value *= way.stride;
    const float low = skeleton.rest[Bone::foot_l].y + 0.08F;
    for (Knot& knot : shape_.ankle_height) knot.value -= std::max(knot.value - low, 0.0F) * (1 - way.vigour);
    for (Knot& knot : shape_.foot_pitch) knot.value *= 0.5F + 0.5F * way.vigour;
    // The swing's curves run on through the stance, so that the foot leaves and lands without a jerk.
    for (const float share : {1.0F, 0.85F, 0.15F, 0.0F}) {
      const float phase = shape_.stance * share;
      const Vec3 ankle = planted_ankle(phase);
      shape_.ankle_ahead.insert(shape_.ankle_ahead.begin(), {phase, ankle.z});
      shape_.ankle_height.insert(shape_.ankle_height.begin(), {phase, ankle.y});
    }
  }

  Clip bake(const std::string& name) const {
    Clip clip{.name = Name(name + way_.suffix),
              .length = shape_.period * way_.stride,
              .loops = true,
              .velocity = line_ * (way_.reversed ? -shape_.speed : shape_.speed),
              .stances = {{{0, shape_.stance}, {0.5F, shape_.stance}}}};
    for (int frame = 0; frame <= frames_per_cycle; ++frame) {
      const float phase = static_cast<float>(frame) / frames_per_cycle;
      clip.frames.push_back(solve_key(skeleton_, key_at(way_.reversed ? shape_.stance - phase : phase)));
    }
    return clip;
  }

 private:
  Vec3 planted_ankle(float phase) const {
    const float ahead = (shape_.lands_at - shape_.speed * shape_.period * phase) * way_.stride;
    return Vec3(0, 0, ahead) + rolled_ankle(skeleton_, value_at(shape_.foot_pitch, phase));
  }

  LimbKey leg_at(float phase, std::size_t side) const {
    phase = wrap_phase(phase);
    const float pitch = value_at(shape_.foot_pitch, phase);
    const float swing = ramp(phase, shape_.stance, 1);
    Vec3 ankle = swing == 0 ? planted_ankle(phase)
                            : Vec3(0, value_at(shape_.ankle_height, phase), value_at(shape_.ankle_ahead, phase));
    // A swinging foot bows out round the other leg.
    ankle.x = outward(side) * (shape_.track + 0.025F * sin_degrees(180 * swing));
    const Vec3 centre = direction_of_yaw(way_.hips) * shape_.pelvis_ahead - line_ * shape_.pelvis_ahead;
    return {.at = from_frame(line_, ankle) + centre,
            .swivel = shape_.knee_out + 0.5F * shape_.toe_out,
            .turn = {pitch, shape_.toe_out + outward(side) * 0.5F * (way_.hips + way_.line), 0},
            .toes = std::max(pitch, 0.0F) * (1 - ease(4 * swing))};
  }

  LimbKey arm_at(float phase) const {
    const auto tamed = [&](const Wave& wave) { return glm::mix(wave.mean, wave.at(phase), way_.vigour); };
    const float swing = tamed(shape_.arm_forward) - shape_.arm_forward.mean;
    return {.forward = tamed(shape_.arm_forward),
            .bend = tamed(shape_.elbow),
            .out = tamed(shape_.arm_out),
            .swivel = shape_.elbow_out,
            // The hand trails the arm.
            .turn = {-0.2F * (shape_.arm_forward.at(phase - 0.2F) - shape_.arm_forward.mean), -12, 0},
            .hunch = 0.15F * swing};
  }

  KeyPose key_at(float phase) const {
    const bool crouched = shape_.pelvis_ahead != 0;
    const float lean = crouched ? 1 : way_.vigour * way_.vigour;
    const Angles hips{shape_.hips_pitch * lean, way_.hips + shape_.hips_yaw.at(phase) * way_.vigour,
                      shape_.hips_roll.at(phase)};
    // The chest keeps part of the hips' turn, and the head undoes the rest.
    const float chest_yaw = (crouched ? 0.75F : 0.42F) * way_.hips + shape_.chest_yaw.at(phase) * way_.vigour;
    const float spine_pitch = shape_.spine_pitch.at(2 * phase) * lean;
    return {
        .pelvis = from_frame(direction_of_yaw(way_.hips),
                             {shape_.sway.at(phase), value_at(shape_.pelvis_height, 2 * phase), shape_.pelvis_ahead}),
        .hips = hips,
        .spine = {spine_pitch, chest_yaw - hips.yaw, -1.3F * hips.roll},
        .head = {shape_.gaze - hips.pitch - spine_pitch, -0.9F * chest_yaw, 0.3F * hips.roll},
        .arm_l = arm_at(phase),
        .arm_r = arm_at(phase + 0.5F),
        .leg_l = leg_at(phase, 0),
        .leg_r = leg_at(phase + 0.5F, 1)};
  }

  const Skeleton& skeleton_;
  GaitShape shape_;
  Way way_;
  Vec3 line_;
};

}  // namespace

Clip with_steady_centre(const Skeleton& skeleton, Clip gait) {
  const Vec3 way = unit_or(gait.velocity, forward_axis);
  const auto lead = [&](const LocalPose& pose) {
    return glm::dot(centre_of_mass(skeleton, to_joints(skeleton, pose)), way);
  };
  float mean = 0;
  for (const LocalPose& pose : gait.frames) mean += lead(pose) / static_cast<float>(gait.frames.size());
  for (LocalPose& pose : gait.frames) {
    // The feet stay behind, so the pelvis goes a little further than the centre must.
    const Joints before = to_joints(skeleton, pose);
    pose.pelvis += way * (1.2F * (mean - lead(pose)));
    Joints joints = to_joints(skeleton, pose);
    for (const std::size_t side : sides) reach(skeleton, leg(side), before[chain_of(leg(side)).end].position, joints);
    pose = to_local_pose(joints, no_rotation, 1);
  }
  return gait;
}

void add_gait_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const std::array<std::pair<std::string, GaitShape>, 4> gaits{
      {{"walk", walk()}, {"run", run()}, {"sprint", sprint()}, {"crouch_walk", crouch_walk()}}};
  for (const auto& [name, shape] : gaits) {
    for (const Way& way : {straight_on, backward, leftward})
      clips.push_back(with_steady_centre(skeleton, GaitBaker(skeleton, shape, way).bake(name)));
    clips.push_back(mirrored(clips.back(), Name(name + "_right")));
  }
}

}  // namespace traceur
