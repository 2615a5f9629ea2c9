// The built-in kinds of path. Their montages are made for a body 1.8 m tall.
#include "traceur/core/enum.hpp"
#include "traceur/traversal/path.hpp"

namespace traceur {
namespace {

// A body that is turned sideways is this thick, and fits on a shelf 0.3 m wide.
constexpr Capsule sideways{{0, 0.15F, 0}, {0, 1.62F, 0}, 0.15F};
constexpr Capsule climbing{{0, 0.25F, 0}, {0, 1.5F, 0}, 0.25F};
// Bent over the head of a ladder, with the legs left out so that it clears the edge.
constexpr Capsule bent_over{{0, 0.68F, 0}, {0, 1.1F, 0.1F}, 0.23F};

MontageRef shared(Montage montage) { return std::make_shared<const Montage>(std::move(montage)); }

Montage named(const std::string& name, float length) { return {std::string_view(name), length}; }

WarpWindow turning_warp(const Name& target, float begin, float end, float forward = 0) {
  return {target, begin, end, true, true, false, {0, 0, forward}};
}

// `left` is +1 for travel to the left, and -1 for the right. A cycle is one step of the leading foot and one of the
// other, `stride` metres in all.
PathMontages sidling(const std::string& kind, float left, float stride, float speed, bool hands_push) {
  const std::string side = left > 0 ? "_left" : "_right";
  Montage entry = named(kind + "_enter" + side, 0.45F);
  entry.root = {{0, {0, 0, 0}, 0},
                {0.05F, {0, 0, 0.1F}, -4 * left},
                {0.36F, {0, 0, 0.72F}, -84 * left},
                {0.45F, {0, 0, 0.9F}, -90 * left}};
  entry.warps = {turning_warp(path_target, 0, entry.length)};
  entry.windows = {{on_foot_window, 0, entry.length}};
  entry.tuck = {{0, {}, 0}, {0.2F, sideways}};

  Montage cycle = named(kind + side, stride / speed);
  cycle.root = {{0}, {cycle.length, {stride * left, 0, 0}}};
  cycle.tuck = {{0, sideways}};
  const auto bears = [&](Limb limb, bool second_half) {
    const float begin = second_half ? cycle.length / 2 : 0.0F;
    cycle.holds.push_back({.limb = limb, .begin = begin, .end = begin + cycle.length / 2});
  };
  bears(Limb::foot_l, left > 0);
  bears(Limb::foot_r, left < 0);
  if (hands_push) {
    bears(Limb::hand_l, left < 0);
    bears(Limb::hand_r, left > 0);
  }

  Montage exit = named(kind + "_exit" + side, 0.45F);
  exit.root = {{0, {0, 0, 0}, 0},
               {0.12F, {0.18F * left, 0, 0}, 6 * left},
               {0.39F, {0.68F * left, 0, 0}, 85 * left},
               {0.45F, {0.8F * left, 0, 0}, 90 * left}};
  exit.warps = {turning_warp(path_target, 0, exit.length)};
  exit.windows = {{on_foot_window, 0, exit.length}};
  exit.tuck = {{0.3F, sideways}, {exit.length, {}, 0}};
  return {shared(entry), shared(cycle), shared(exit)};
}

PathKind sidling_kind(const std::string& name, PathStyle style, float speed, float stride) {
  const bool hands_push = style == PathStyle::wall_cling;
  return {std::string_view(name), style, speed, sidling(name, 1, stride, speed, hands_push),
          sidling(name, -1, stride, speed, hands_push)};
}

// On a ladder a hold says only that the limb is on the rungs. Which rung follows from the body's height.
void hold_rungs(Montage& montage, float feet_begin, float feet_end, float hands_begin, float hands_end) {
  montage.holds = {{Limb::foot_l, feet_begin, feet_end},
                   {Limb::foot_r, feet_begin, feet_end},
                   {Limb::hand_l, hands_begin, hands_end},
                   {Limb::hand_r, hands_begin, hands_end}};
}

Montage on_ladder(const std::string& name, bool holds) {
  Montage montage = named(name, 0.375F);
  montage.tuck = {{0, climbing}};
  if (holds) hold_rungs(montage, 0, montage.length, 0, montage.length);
  return montage;
}

// Getting on or off at the foot is a step along the floor.
Montage ladder_step(const std::string& name, float length, float forward) {
  Montage montage = named(name, length);
  montage.root = {{0}, {0.55F * length, {0, 0, 0.75F * forward}}, {length, {0, 0, forward}}};
  montage.warps = {turning_warp(path_target, 0, length)};
  montage.windows = {{on_foot_window, 0, length}};
  return montage;
}

Montage ladder_exit_head() {
  Montage montage = named("ladder_exit_head", 1.05F);
  montage.root = {{0, {0, 0, 0}},
                  {0.2F, {0, 0.3F, 0.02F}},
                  {0.4F, {0, 0.6F, 0.06F}},
                  {0.62F, {0, 0.9F, 0.16F}},
                  {0.86F, {0, 1.2F, 0.55F}},
                  {1.05F, {0, 1.2F, 0.9F}}};
  montage.warps = {turning_warp(top_target, 0, 0.86F, 0.15F), turning_warp(path_target, 0.86F, montage.length)};
  montage.windows = {{airborne_window, 0, 0.86F}, {on_foot_window, 0.86F, montage.length}};
  montage.tuck = {{0, climbing}, {0.35F, bent_over}, {0.72F, bent_over}, {0.86F, climbing}, {montage.length, {}, 0}};
  hold_rungs(montage, 0, 0.86F, 0, 0.58F);
  return montage;
}

// It turns its back to the drop, and then does the exit in reverse.
Montage ladder_enter_head() {
  Montage montage = named("ladder_enter_head", 1.36F);
  montage.root = {{0, {0, 0, 0}, 0},
                  {0.1F, {0, 0, 0.24F}, 22},
                  {0.36F, {0, 0, 0.6F}, 158},
                  {0.5F, {0, 0, 0.7F}, 180},
                  {0.74F, {0, -0.3F, 1.09F}, 180},
                  {0.96F, {0, -0.6F, 1.19F}, 180},
                  {1.16F, {0, -0.9F, 1.23F}, 180},
                  {1.36F, {0, -1.2F, 1.25F}, 180}};
  montage.warps = {turning_warp(top_target, 0, 0.5F, 0.15F), turning_warp(path_target, 0.5F, montage.length)};
  montage.windows = {{on_foot_window, 0, 0.5F}, {airborne_window, 0.5F, montage.length}};
  montage.tuck = {{0.2F, {}, 0}, {0.5F, climbing}, {0.62F, bent_over}, {1.0F, bent_over}, {montage.length, climbing}};
  hold_rungs(montage, 0.5F, montage.length, 0.78F, montage.length);
  return montage;
}

PathKind ladder() {
  return {"ladder",
          PathStyle::ladder,
          1.6F,
          {shared(ladder_step("ladder_enter_foot", 0.32F, 0.6F)), shared(on_ladder("ladder_up", true)),
           shared(ladder_exit_head())},
          {shared(ladder_enter_head()), shared(on_ladder("ladder_down", true)),
           shared(ladder_step("ladder_exit_foot", 0.3F, -0.2F))},
          shared(on_ladder("ladder_slide", false))};
}

}  // namespace

State state_of(PathStyle style) {
  constexpr EnumTable<PathStyle, State> states{
      {PathStyle::ledge, State::ledge}, {PathStyle::wall_cling, State::wall_cling}, {PathStyle::ladder, State::ladder}};
  return states[style];
}

std::vector<PathKind> default_path_kinds() {
  std::vector<PathKind> kinds{sidling_kind("ledge", PathStyle::ledge, 1.5F, 0.6F),
                              sidling_kind("wall_cling", PathStyle::wall_cling, 1.0F, 0.5F), ladder()};
  for (PathKind& kind : kinds) {
    kind.locks.push_back("sprint");
    kind.locks.push_back("jump");
  }
  return kinds;
}

}  // namespace traceur
