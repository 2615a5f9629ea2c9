// Pale, rigid shells over a dark body. Every limb ends in a ball round its joint, so no pose opens a gap or pinches.
// A section reads: centre, half width, reach to the front, reach to the back, tilt, arch.
#include <algorithm>

#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/shell.hpp"

namespace traceur {
namespace {

constexpr Colour pale = 0xE9E7E2;
constexpr Colour dark = 0x363B46;
constexpr Colour slate = 0x565D6B;
constexpr Colour accent = 0xF2661C;
constexpr Colour visor = 0x14171E;

void add_trunk(SkinnedMesh& mesh) {
  const Shell hips{.bone = Bone::pelvis,
                   .colour = slate,
                   .sides = 24,
                   .first_dome = 0.022F,
                   .last_dome = 0.012F,
                   .sections = {{{0, 0.868F, -0.006F}, 0.034F, 0.052F, 0.066F},
                                {{0, 0.915F, -0.008F}, 0.092F, 0.086F, 0.108F, 0, 0.012F},
                                {{0, 0.970F, -0.006F}, 0.152F, 0.098F, 0.116F, 0, 0.024F},
                                {{0, 1.016F, -0.002F}, 0.150F, 0.098F, 0.100F, -0.008F, 0.020F},
                                {{0, 1.042F, 0}, 0.140F, 0.096F, 0.090F, -0.012F, 0.018F}},
                   .patches = {{accent, 3, 5}},
                   .squareness = 0.2F};
  const Shell waist{.bone = Bone::pelvis,
                    .colour = dark,
                    .sides = 20,
                    .first_dome = 0.04F,
                    .last_dome = 0.04F,
                    .sections = {{{0, 1.02F, 0}, 0.132F, 0.088F, 0.084F},
                                 {{0, 1.08F, 0.003F}, 0.126F, 0.088F, 0.078F},
                                 {{0, 1.14F, 0.005F}, 0.122F, 0.090F, 0.078F},
                                 {{0, 1.21F, 0.004F}, 0.130F, 0.096F, 0.086F},
                                 {{0, 1.29F, 0}, 0.138F, 0.100F, 0.092F}},
                    .handovers = {{Bone::spine, 1.03F, 1.16F}, {Bone::chest, 1.15F, 1.31F}},
                    .squareness = 0.2F};
  const Shell chest{.bone = Bone::spine,
                    .colour = pale,
                    .sides = 28,
                    .first_dome = 0.012F,
                    .last_dome = 0.008F,
                    .sections = {{{0, 1.212F, 0.003F}, 0.136F, 0.108F, 0.096F, 0.026F, -0.030F},
                                 {{0, 1.270F, 0.002F}, 0.151F, 0.120F, 0.108F, 0.016F, -0.014F},
                                 {{0, 1.335F, 0}, 0.166F, 0.132F, 0.118F, 0.004F},
                                 {{0, 1.400F, -0.002F}, 0.172F, 0.127F, 0.121F},
                                 {{0, 1.460F, -0.006F}, 0.168F, 0.098F, 0.107F, -0.004F, 0.010F},
                                 {{0, 1.500F, -0.010F}, 0.122F, 0.066F, 0.080F, -0.012F, 0.010F},
                                 {{0, 1.526F, -0.012F}, 0.066F, 0.050F, 0.056F, -0.016F, 0.010F}},
                    .patches = {{accent, 3, 3.5F, 0, 26}, {dark, -1, 7, 167, 180}, {dark, 5.5F, 7}},
                    .handovers = {{Bone::chest, 1.15F, 1.31F}},
                    .squareness = 0.3F};
  for (const Shell* shell : {&hips, &waist, &chest}) add_shell(*shell, mesh);
}

void add_head(SkinnedMesh& mesh) {
  const Shell neck{.bone = Bone::chest,
                   .colour = dark,
                   .sides = 14,
                   .first_dome = 0.02F,
                   .last_dome = 0.03F,
                   .sections = {{{0, 1.49F, -0.012F}, 0.060F, 0.056F, 0.058F},
                                {{0, 1.56F, -0.004F}, 0.049F, 0.049F, 0.050F},
                                {{0, 1.64F, 0.002F}, 0.052F, 0.050F, 0.056F}},
                   .handovers = {{Bone::neck, 1.50F, 1.56F}, {Bone::head, 1.57F, 1.63F}}};
  const Shell head{.bone = Bone::head,
                   .colour = pale,
                   .sides = 28,
                   .first_dome = 0.014F,
                   .last_dome = 0.074F,
                   .sections = {{{0, 1.592F, 0.040F}, 0.046F, 0.058F, 0.050F, -0.018F},
                                {{0, 1.626F, 0.022F}, 0.066F, 0.084F, 0.072F, -0.014F},
                                {{0, 1.668F, 0.012F}, 0.076F, 0.101F, 0.090F, -0.010F, 0.012F},
                                {{0, 1.712F, 0.008F}, 0.080F, 0.103F, 0.099F, 0.002F},
                                {{0, 1.726F, 0.007F}, 0.079F, 0.101F, 0.099F, 0.002F}},
                   .patches = {{visor, 2, 4, 0, 78}, {accent, 2, 4, 78, 90}, {accent, 4, 5, 167, 180}},
                   .squareness = 0.1F};
  add_shell(neck, mesh);
  add_shell(head, mesh);
}

void add_left_arm(SkinnedMesh& mesh) {
  const Shell collar{
      .bone = Bone::clavicle_l,
      .colour = dark,
      .sides = 12,
      .rings = 1,
      .first_dome = 0.02F,
      .last_dome = 0.03F,
      .sections = {{{0.10F, 1.452F, -0.004F}, 0.048F, 0.058F, 0.058F}, {{0.18F, 1.456F, 0}, 0.050F, 0.054F, 0.054F}},
      .axis = {1, 0, 0}};
  const Shell upper_arm{.bone = Bone::upper_arm_l,
                        .colour = pale,
                        .first_dome = 0.012F,
                        .last_dome = 0.056F,
                        .sections = {{{0.190F, 1.180F, 0}, 0.037F, 0.036F, 0.040F, 0.012F},
                                     {{0.192F, 1.240F, 0}, 0.043F, 0.050F, 0.047F},
                                     {{0.194F, 1.305F, 0}, 0.046F, 0.055F, 0.054F},
                                     {{0.197F, 1.365F, 0}, 0.047F, 0.052F, 0.054F},
                                     {{0.202F, 1.410F, 0}, 0.057F, 0.062F, 0.062F},
                                     {{0.199F, 1.460F, 0}, 0.060F, 0.064F, 0.064F}},
                        .patches = {{accent, 3.5F, 7}}};
  const Shell forearm{.bone = Bone::forearm_l,
                      .colour = pale,
                      .first_dome = 0.006F,
                      .last_dome = 0.012F,
                      .sections = {{{0.190F, 0.900F, 0}, 0.023F, 0.029F, 0.029F},
                                   {{0.190F, 0.950F, 0}, 0.026F, 0.032F, 0.031F},
                                   {{0.192F, 1.015F, 0}, 0.037F, 0.041F, 0.040F},
                                   {{0.193F, 1.075F, 0}, 0.043F, 0.046F, 0.045F},
                                   {{0.191F, 1.124F, 0}, 0.039F, 0.038F, 0.042F, -0.012F}}};
  for (const Shell* shell : {&collar, &upper_arm, &forearm}) add_shell(*shell, mesh);
  add_shell(ball_shell(Bone::forearm_l, dark, {0.19F, 1.15F, 0}, 0.038F, 14), mesh);
}

// It curls toward the palm, which faces -X.
Shell left_finger(float z, float tip_z, float length) {
  constexpr float knuckle = 0.795F;
  return {
      .bone = Bone::hand_l,
      .colour = dark,
      .sides = 6,
      .rings = 1,
      .first_dome = 0.009F,
      .last_dome = 0.009F,
      .sections = {{{0.194F - 0.30F * length, knuckle - length, tip_z}, 0.0085F, 0.0085F, 0.0085F},
                   {{0.194F - 0.06F * length, knuckle - 0.55F * length, 0.5F * (z + tip_z)}, 0.011F, 0.010F, 0.010F},
                   {{0.193F, knuckle, z}, 0.012F, 0.011F, 0.011F}}};
}

// It goes from the knuckle round a handle, which lies lower toward the thumb.
Shell left_clenched_finger(float z) {
  const float y = 0.782F - 0.25F * z;
  return {.bone = Bone::hand_l,
          .colour = dark,
          .sides = 8,
          .first_dome = 0.012F,
          .last_dome = 0.012F,
          .sections = {{{0.146F, y + 0.016F, z}, 0.011F, 0.022F, 0.022F},
                       {{0.168F, y, z}, 0.012F, 0.020F, 0.020F},
                       {{0.194F, y + 0.006F, z}, 0.012F, 0.016F, 0.016F}},
          .axis = {1, 0, 0},
          .forward = world_up};
}

void add_left_hand(bool clenched, SkinnedMesh& mesh) {
  const Shell palm{.bone = Bone::hand_l,
                   .colour = dark,
                   .sides = 12,
                   .rings = 1,
                   .first_dome = 0.012F,
                   .last_dome = 0.012F,
                   .sections = {{{0.193F, 0.790F, 0}, 0.015F, 0.041F, 0.040F},
                                {{0.191F, 0.830F, 0}, 0.020F, 0.042F, 0.039F},
                                {{0.190F, 0.866F, 0}, 0.020F, 0.031F, 0.030F}},
                   .squareness = 0.5F};
  Shell thumb{.bone = Bone::hand_l,
              .colour = dark,
              .sides = 8,
              .rings = 1,
              .first_dome = 0.010F,
              .last_dome = 0.014F,
              .sections = {{{0.171F, 0.782F, 0.059F}, 0.010F, 0.010F, 0.010F},
                           {{0.176F, 0.816F, 0.052F}, 0.012F, 0.014F, 0.014F},
                           {{0.184F, 0.850F, 0.024F}, 0.016F, 0.020F, 0.020F}}};
  add_shell(ball_shell(Bone::hand_l, dark, {0.19F, 0.88F, 0}, 0.025F, 10), mesh);
  if (clenched) {
    thumb.sections[0].centre = {0.148F, 0.790F, 0.040F};
    thumb.sections[1].centre = {0.160F, 0.820F, 0.046F};
  }
  add_shell(palm, mesh);
  add_shell(thumb, mesh);
  // Of each finger: the Z of its knuckle and of its tip, and its length.
  for (const Vec3 finger : {Vec3(0.030F, 0.029F, 0.074F), Vec3(0.010F, 0.010F, 0.081F), Vec3(-0.010F, -0.009F, 0.075F),
                            Vec3(-0.029F, -0.027F, 0.060F)}) {
    add_shell(clenched ? left_clenched_finger(finger.x) : left_finger(finger.x, finger.y, finger.z), mesh);
  }
}

void add_left_leg(SkinnedMesh& mesh) {
  const Shell thigh{.bone = Bone::thigh_l,
                    .colour = pale,
                    .sides = 18,
                    .first_dome = 0.014F,
                    .last_dome = 0.030F,
                    .sections = {{{0.090F, 0.552F, 0}, 0.052F, 0.056F, 0.050F, -0.016F},
                                 {{0.091F, 0.620F, 0.003F}, 0.061F, 0.068F, 0.059F, -0.004F},
                                 {{0.094F, 0.720F, 0.005F}, 0.075F, 0.085F, 0.075F},
                                 {{0.096F, 0.820F, 0.003F}, 0.082F, 0.090F, 0.086F},
                                 {{0.096F, 0.900F, 0}, 0.080F, 0.083F, 0.086F}}};
  const Shell shin{.bone = Bone::shin_l,
                   .colour = pale,
                   .first_dome = 0.008F,
                   .last_dome = 0.014F,
                   .sections = {{{0.090F, 0.112F, -0.002F}, 0.031F, 0.036F, 0.035F},
                                {{0.090F, 0.180F, -0.002F}, 0.033F, 0.036F, 0.037F},
                                {{0.091F, 0.270F, -0.004F}, 0.045F, 0.043F, 0.053F},
                                {{0.092F, 0.355F, -0.006F}, 0.057F, 0.051F, 0.070F},
                                {{0.091F, 0.420F, -0.004F}, 0.055F, 0.053F, 0.064F},
                                {{0.090F, 0.472F, 0}, 0.049F, 0.053F, 0.048F, 0.018F}},
                   .patches = {{accent, 4.5F, 6, 0, 68}}};
  // It runs along Z, so its sections' fronts are the instep and their backs the sole.
  const Shell foot{.bone = Bone::foot_l,
                   .colour = dark,
                   .first_dome = 0.016F,
                   .last_dome = 0.022F,
                   .sections = {{{0.090F, 0.016F, -0.044F}, 0.033F, 0.060F, 0.016F},
                                {{0.090F, 0.016F, 0.010F}, 0.039F, 0.078F, 0.016F},
                                {{0.091F, 0.016F, 0.070F}, 0.044F, 0.056F, 0.016F},
                                {{0.092F, 0.014F, 0.125F}, 0.049F, 0.035F, 0.014F},
                                {{0.090F, 0.012F, 0.168F}, 0.041F, 0.027F, 0.012F}},
                   .patches = {{accent, -1, 5, 90, 180}},
                   .handovers = {{Bone::toes_l, 0.105F, 0.15F}},
                   .squareness = 0.55F,
                   .axis = {0, 0, 1},
                   .forward = world_up};
  for (const Shell* shell : {&thigh, &shin, &foot}) add_shell(*shell, mesh);
  add_shell(ball_shell(Bone::thigh_l, dark, {0.09F, 0.935F, 0}, 0.080F, 16), mesh);
  add_shell(ball_shell(Bone::shin_l, dark, {0.09F, 0.51F, 0}, 0.052F, 16), mesh);
  add_shell(ball_shell(Bone::foot_l, dark, {0.09F, 0.085F, 0}, 0.035F, 12), mesh);
}

// In Bone, each right limb follows the left one.
std::uint8_t right_joint_for(std::uint8_t left) {
  constexpr std::uint8_t bones_in_a_limb = 4;
  return left < static_cast<std::uint8_t>(Bone::clavicle_l) ? left : static_cast<std::uint8_t>(left + bones_in_a_limb);
}

void mirror(SkinnedMesh& mesh) {
  for (SkinnedMesh::Vertex& vertex : mesh.vertices) {
    vertex.position.x = -vertex.position.x;
    vertex.normal.x = -vertex.normal.x;
    for (std::uint16_t& joint : vertex.joints) joint = right_joint_for(static_cast<std::uint8_t>(joint));
  }
  // A mirror reverses the winding.
  std::ranges::reverse(mesh.indices);
}

void add_left_limbs(bool fist, SkinnedMesh& mesh) {
  add_left_arm(mesh);
  add_left_hand(fist, mesh);
  add_left_leg(mesh);
}

}  // namespace

SkinnedMesh mannequin_mesh(std::array<bool, 2> fists) {
  SkinnedMesh mesh;
  add_left_limbs(fists[1], mesh);
  mirror(mesh);
  add_left_limbs(fists[0], mesh);
  add_trunk(mesh);
  add_head(mesh);
  return mesh;
}

}  // namespace traceur
