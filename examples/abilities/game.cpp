#include "game.hpp"

#include <algorithm>
#include <array>
#include <traceur/pose/mannequin.hpp>

namespace abilities {
namespace {

Point lane_of(const Ability* ability) {
  return {40.0 * static_cast<double>(std::ranges::find(all_abilities(), ability) - all_abilities().begin()), 0, 0};
}

void sync_scene(Game& game) {
  for (const Ability* ability : all_abilities()) {
    if (ability->sync != nullptr) ability->sync(game, lane_of(ability));
  }
}

}  // namespace

std::span<const Ability* const> all_abilities() {
  static constexpr std::array all{&double_jump, &air_dash, &grapple, &surfaces, &carry, &door,
                                  &look_at,     &stamina,  &guard,   &pick_up,  &noise, &streaming};
  return all;
}

Game::Game(const Ability& shown) : clips(mannequin_clips()) {
  for (const Ability* ability : all_abilities()) add_box(lane_of(ability), {{-8, -6, -6}, {8, 0, 6}});
  hero = must(world.spawn({.position = lane_of(&shown)}));
  for (const Ability* ability : all_abilities()) ability->set_up(*this, lane_of(ability));
  const Posing posing{must(make_animation_set(mannequin_skeleton(), clips))};
  for (const CharacterId id : {hero, duellist, sentry}) must(world.set_posing(id, posing));
  sync_scene(*this);
}

void Game::step(Pad pad) {
  for (const Ability* ability : all_abilities()) {
    if (ability->update != nullptr) ability->update(*this, pad, lane_of(ability));
  }
  must(world.set_input(hero, pad.input));
  world.step();
  sync_scene(*this);
}

void Game::load(std::span<const std::byte> bytes) {
  must(world.load(bytes));
  sync_scene(*this);
}

bool Game::happened(EventKind kind, const Name& name) const {
  return std::ranges::any_of(world.events(), [&](const Event& event) {
    return event.character == hero && event.kind == kind && event.name == name;
  });
}

BodyId Game::add_box(Point start, const Box& bounds, SurfaceTag surface, const BodyDef& def) {
  Mesh mesh;
  mesh.add_box({start + bounds.low, start + bounds.high}, surface);
  return must(scene.add_body(mesh, def));
}

Clip arms_clip(const Name& name, float raised, float bent, float inward) {
  LocalPose pose{mannequin_skeleton().rest[Bone::pelvis]};
  pose.rotations.fill(no_rotation);
  pose.rotations[Bone::upper_arm_l] = about(world_up, -inward) * about(left_axis, -raised);
  pose.rotations[Bone::upper_arm_r] = mirrored(pose.rotations[Bone::upper_arm_l]);
  pose.rotations[Bone::forearm_l] = pose.rotations[Bone::forearm_r] = about(left_axis, -bent);
  return {.name = name, .length = 1, .frames = {pose}, .loops = true, .upper_body = true};
}

}  // namespace abilities
