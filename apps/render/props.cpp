// A section reads: centre, half width, reach to the front, reach to the back.
#include "render/props.hpp"

#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/shell.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur::render {
namespace {

constexpr Colour steel = 0xE4ECF5;
constexpr Colour brass = 0xD9A441;
constexpr Colour leather = 0x4A3326;
constexpr Colour wood = 0x8A5527;
constexpr Colour cord = 0x2A2A2E;
constexpr Colour feather = 0xE8412F;
constexpr Colour glow = 0x35E0FF;

Shell::Section round_at(Vec3 centre, float radius) { return {centre, radius, radius, radius}; }

Shell rod(Colour colour, float from, float to, float radius) {
  return {.colour = colour,
          .sides = 8,
          .rings = 1,
          .first_dome = radius,
          .last_dome = radius,
          .sections = {round_at({0, from, 0}, radius), round_at({0, to, 0}, radius)}};
}

PropModel made_of(std::initializer_list<Shell> shells) {
  PropModel model;
  for (const Shell& shell : shells) add_shell(shell, model.mesh);
  return model;
}

PropModel sword() {
  constexpr float point = 0.08F;
  const Shell blade{.colour = steel,
                    .sides = 8,
                    .rings = 1,
                    .first_dome = 0.002F,
                    .last_dome = 0.01F,
                    .sections = {{{0, 0.075F, 0}, 0.014F, 0.034F, 0.034F},
                                 {{0, sword_model_length - point, 0}, 0.011F, 0.026F, 0.026F},
                                 {{0, sword_model_length - 0.01F, 0}, 0.002F, 0.004F, 0.004F}},
                    .patches = {{0xA3AFBF, 0, 1, 45, 135}},
                    .squareness = -0.6F};
  const Shell guard{.colour = brass,
                    .sides = 8,
                    .first_dome = 0.012F,
                    .last_dome = 0.012F,
                    .sections = {round_at({0, 0.088F, -0.1F}, 0.011F), round_at({0, 0.07F, 0}, 0.017F),
                                 round_at({0, 0.088F, 0.1F}, 0.011F)},
                    .axis = forward_axis,
                    .forward = world_up};
  return made_of(
      {blade, guard, rod(leather, -0.08F, 0.06F, 0.016F), ball_shell(Bone{}, brass, {0, -0.1F, 0}, 0.025F, 10)});
}

PropModel bow() {
  constexpr float tip = 0.5F * bow_model_length - 0.03F;
  constexpr Bone string_joint{3};
  PropModel model = made_of({rod(leather, -bow_riser, bow_riser, 0.02F)});
  model.rest = {Vec3(0.0F), {0, bow_riser, 0}, {0, -bow_riser, 0}, {0, 0, -brace_height}};
  for (const auto& [limb, up] : {std::pair(Bone{1}, 1.0F), std::pair(Bone{2}, -1.0F)}) {
    add_shell({.colour = wood,
               .sides = 8,
               .rings = 3,
               .first_dome = 0.01F,
               .last_dome = 0.01F,
               .sections = {round_at({0, up * bow_riser, 0}, 0.018F),
                            {{0, up * 0.26F, -0.012F}, 0.024F, 0.014F, 0.014F},
                            {{0, up * 0.44F, -0.085F}, 0.02F, 0.013F, 0.013F},
                            {{0, up * (tip - 0.04F), 0.012F - brace_height}, 0.013F, 0.012F, 0.012F},
                            round_at({0, up * (tip + 0.03F), 0.022F - brace_height}, 0.009F)},
               .patches = {{brass, 3, 5}},
               .handovers = {{limb, bow_riser, 0.5F}},
               .axis = world_up * up},
              model.mesh);
    add_shell({.bone = string_joint,
               .colour = cord,
               .sides = 6,
               .rings = 1,
               .first_dome = 0.001F,
               .last_dome = 0.001F,
               .sections = {round_at({0, 0, -brace_height}, 0.004F), round_at({0, up * tip, -brace_height}, 0.004F)},
               .handovers = {{limb, 0.1F, 0.5F}},
               .axis = world_up * up},
              model.mesh);
  }
  return model;
}

PropModel arrow() {
  constexpr float tail = -arrow_model_length;
  const auto vane = [](Vec3 forward, Colour colour, float from, float widest, float to, float width) {
    return Shell{.colour = colour,
                 .sides = 4,
                 .rings = 1,
                 .first_dome = 0.002F,
                 .last_dome = 0.002F,
                 .sections = {{{0, from, 0}, 0.002F, 0.006F, 0.006F},
                              {{0, widest, 0}, 0.004F, width, width},
                              {{0, to, 0}, 0.002F, 0.003F, 0.003F}},
                 .forward = forward};
  };
  PropModel model = made_of({rod(0xD8B878, tail, -0.05F, 0.007F)});
  for (const Vec3 forward : {forward_axis, left_axis}) {
    add_shell(vane(forward, 0x59626F, -0.075F, -0.06F, 0, 0.018F), model.mesh);
    add_shell(vane(forward, feather, tail + 0.04F, tail + 0.06F, tail + 0.2F, 0.03F), model.mesh);
  }
  return model;
}

PropModel orb() {
  Shell ball = ball_shell(Bone{}, glow, Vec3(0.0F), 0.5F * orb_model_width, 16);
  ball.patches = {{0xFFFFFF, -1, -0.6F}, {0xFFFFFF, 0.6F, 1}};
  return made_of({ball});
}

// Its rows of vertices are joined in order, and each row round to its own start. It is seen from both sides.
void add_sheet(std::size_t row_length, SkinnedMesh& mesh) {
  const auto length = static_cast<std::uint32_t>(row_length);
  for (std::uint32_t i = 0; i + length < mesh.vertices.size(); ++i) {
    const std::uint32_t next = i - i % length + (i + 1) % length;
    mesh.indices.insert(mesh.indices.end(), {i, next, next + length, i, next + length, i + length});
  }
}

// Level, and 1 m in radius.
PropModel ring() {
  constexpr int segments = 40;
  constexpr int sides = 6;
  PropModel model;
  for (int segment = 0; segment <= segments; ++segment) {
    const Vec3 out = direction_of_yaw(360.0F * static_cast<float>(segment) / segments);
    for (int side = 0; side < sides; ++side) {
      const float angle = -360.0F * static_cast<float>(side) / sides;
      const Vec3 normal = out * cos_degrees(angle) + world_up * sin_degrees(angle);
      model.mesh.vertices.push_back(
          {.position = out + 0.02F * normal, .normal = normal, .colour = glow, .weights = {1}});
    }
  }
  add_sheet(sides, model.mesh);
  return model;
}

// A crescent behind a sword's point.
PropModel trail() {
  PropModel model{.rest = std::vector(trail_joints, Vec3(0.0F))};
  for (std::uint8_t joint = 0; joint < trail_joints; ++joint) {
    const float left = 1 - static_cast<float>(joint) / (trail_joints - 1);
    for (const float along : {sword_model_length, sword_model_length - 0.2F * left * left}) {
      model.mesh.vertices.push_back(
          {.position = world_up * along, .normal = world_up, .colour = 0xFFFFFF, .joints = {joint}, .weights = {1}});
    }
  }
  add_sheet(2, model.mesh);
  return model;
}

PropModel mannequin_with(bool left_fist, bool right_fist) {
  const Skeleton skeleton = mannequin_skeleton();
  return {mannequin_mesh({left_fist, right_fist}), {skeleton.rest.begin(), skeleton.rest.end()}};
}

}  // namespace

std::vector<PropModel> prop_models() {
  return {mannequin_with(true, false),
          mannequin_with(false, true),
          mannequin_with(true, true),
          sword(),
          bow(),
          arrow(),
          orb(),
          ring(),
          trail()};
}

}  // namespace traceur::render
