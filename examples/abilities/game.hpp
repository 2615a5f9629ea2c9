// A small game with twelve abilities, each in a file of its own and each with a lane of the level to show it.
#pragma once

#include <future>
#include <stdexcept>
#include <traceur/backends/mesh_scene.hpp>
#include <traceur/pose/rotation.hpp>
#include <traceur/world/world.hpp>

namespace abilities {

using namespace traceur;

/// What the player does on one tick. The last four are presses.
struct Pad {
  Input input;
  bool jump_held = false;
  bool guard = false;
  bool dash = false;
  bool grapple = false;
  bool use = false;
  bool throw_stone = false;
};

/// All that the game remembers. It lives in the hero's UserData, so a snapshot of the world has it.
struct Progress {
  Point box_place;
  float fatigue;
  /// Seconds since the hand went out to the door, or 0.
  float door_time;
  std::uint32_t carrying;
  std::uint32_t parries;
};

struct Game;

struct Ability {
  const char* name;
  /// Builds its lane, which runs along +Z from `start`.
  void (*set_up)(Game& game, Point start);
  /// Before each step. It may change the input.
  void (*update)(Game& game, Pad& pad, Point start) = nullptr;
  /// After each step and each load: makes the scene agree with the world.
  void (*sync)(Game& game, Point start) = nullptr;
  /// A player who shows it off, at so many ticks from the start.
  Pad (*demo)(int tick) = nullptr;
};

extern const Ability double_jump, air_dash, grapple, surfaces, carry, door, look_at, stamina, guard, pick_up, noise,
    streaming;
std::span<const Ability* const> all_abilities();

template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

struct Game {
  /// Every ability is in play. The hero starts in the lane of `shown`.
  explicit Game(const Ability& shown);

  void step(Pad pad);
  void load(std::span<const std::byte> bytes);

  CharacterView view() const { return world.character(hero).value(); }
  Progress& progress() { return world.user_data(hero)->as<Progress>(); }
  /// Whether the last step raised it for the hero.
  bool happened(EventKind kind, const Name& name) const;
  BodyId add_box(Point start, const Box& bounds, SurfaceTag surface = 0, const BodyDef& def = {});

  MeshScene scene;
  World world = must(World::create(scene));
  CharacterId hero;
  /// Definitions and handles, which play never changes.
  std::vector<Clip> clips;
  BodyId door;
  CharacterId duellist, sentry, villager;
  /// Where to draw the box.
  BodyPlacement box;
  /// The part of the level that is streamed; and its body, while it is loaded.
  std::shared_future<PreparedBody> village;
  BodyId village_body;
};

/// A clip of one frame: the arms are raised forward and bent at the elbow, by degrees.
Clip arms_clip(const Name& name, float raised, float bent, float inward);
inline constexpr BoneMask arms = BoneMask::from(Bone::clavicle_l) | BoneMask::from(Bone::clavicle_r);

}  // namespace abilities
