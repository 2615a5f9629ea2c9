// How a game describes a character, and what it reads back. Metres, seconds and degrees. Definitions are plain values.
// Read a view while no other thread uses its World.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "traceur/ai/behavior.hpp"
#include "traceur/combat/action.hpp"
#include "traceur/combat/blow.hpp"
#include "traceur/movement/mode.hpp"
#include "traceur/movement/surface.hpp"
#include "traceur/navigation/goal.hpp"
#include "traceur/pose/controls.hpp"
#include "traceur/pose/pose.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/planner.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur {

/// How to pose a character.
struct Posing {
  /// Null for the mannequin. It is scaled to the character's height.
  AnimationSetRef animations;
};

/// What World::spawn() makes a character from.
struct CharacterDef {
  /// The feet. The character is moved out of walls and settled onto the floor.
  Point position{0.0};
  float yaw = 0;
  float health = 100;
  Tuning tuning;
  /// The bodies that it collides with.
  Filter filter;
  /// Characters on different teams are hostile.
  Name team = "players";
  /// What it carries: up to Weapon::max_carried, with different names. It starts with none in hand.
  std::vector<WeaponRef> weapons;
  Reactions reactions;
  /// With a tree, it drives its own input, and also carries the built-in weapons that the tree equips.
  Behavior behavior;
};

/// How to play a game's own montage.
struct MontageOptions {
  /// Where to start; empty for the beginning.
  Name section;
  float rate = 1;
  /// A warp window with no target keeps its authored motion.
  std::span<const WarpTarget> targets;
};

/// What goes with a loss of health.
struct DamageOptions {
  /// Who did it, if anyone. The events name it.
  CharacterId attacker;
  /// Metres by which the character is pushed along level ground, and which way. Its height is ignored.
  Vec3 push{0.0F};
  /// False takes the health and interrupts nothing, as for poison.
  bool reacts = true;
};

/// A character as the last tick, and any call since, left it. Its pointers hold until the world next changes.
struct CharacterView {
  State state = State::idle;
  MotionState motion;
  /// The shape that collides.
  WorldCapsule capsule;
  float health = 0;
  Input input;
  /// Its `moves` is never null.
  const Tuning* tuning = nullptr;
  /// The move under way, or null.
  const Plan* plan = nullptr;
  /// The montage that is playing, or null; and how far it has got, in its own seconds.
  const Montage* montage = nullptr;
  float montage_time = 0;
  /// The last obstacle that it probed, or null.
  const Obstacle* obstacle = nullptr;
  /// Why it last could not move over an obstacle, the nearest miss first, and on which tick. A move clears them.
  std::span<const Refusal> refusals;
  std::uint64_t refused_on = 0;
  /// Its body, and the skeleton that the body is scaled from. Both are null unless it is posed.
  const Pose* pose = nullptr;
  const Skeleton* skeleton = nullptr;
  /// How its last World::go_to() stands, and the points of its route that are still ahead.
  GoalStatus goal_status = GoalStatus::none;
  std::span<const RoutePoint> route;
  /// The path that it is on, if any, and how many metres it is from the first point.
  PathId path;
  float path_distance = 0;
  /// The volumes that it is in: up to 64, in the order in which it entered them.
  std::span<const VolumeId> volumes;
  Name team;
  float full_health = 0;
  /// The weapon in hand, or null; and all that it carries, that one included.
  const Weapon* weapon = nullptr;
  std::span<const WeaponRef> weapons;
  /// What plays over its movement.
  ActionView action;
  MindView mind;
  /// The name of the movement mode that it is in, also under an action.
  Name mode;
  /// What World::tune() last gave it, which is `tuning` unless that waits for the end of a move.
  const Tuning* wanted_tuning = nullptr;
  /// What it ran into on the last tick.
  const LevelContacts* contacts = nullptr;
  bool asleep = false;

  /// As a trace has it: the name of `state`, or for State::custom, of the mode.
  std::string_view state_name() const { return state == State::custom ? mode.view() : name_of(state); }
};

}  // namespace traceur
