// Movement modes: a game's own ways of moving, on the same footing as the built-in ones.
// docs/guides/your-own-movement.md is the guide. Metres, seconds and degrees. A mode's functions are called on
// whichever thread steps the character, so they write only through their ModeCall, and do not use the World.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

#include "traceur/motion/mover.hpp"
#include "traceur/motion/shift.hpp"
#include "traceur/movement/tuning.hpp"
#include "traceur/traversal/planner.hpp"
#include "traceur/world/event.hpp"

namespace traceur {

/// The game's own bytes on one character. They start as zeros, and are in every snapshot.
struct UserData {
  alignas(8) std::array<std::byte, 256> bytes{};

  /// Leave no padding or pointer in `T`, or equal worlds may save different bytes.
  template <typename T>
  T& as() {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8 && sizeof(T) <= sizeof bytes);
    return *reinterpret_cast<T*>(bytes.data());
  }
  template <typename T>
  const T& as() const {
    return const_cast<UserData&>(*this).as<T>();
  }
};

struct ModeFlags;

/// One character, for the length of one call to one mode.
class ModeCall {
 public:
  /// It names nobody while navigation tries a link.
  CharacterId id() const;
  const Tuning& tuning() const { return *tuning_; }
  const ControllerSettings& body() const { return tuning_->controller; }
  /// The length of a tick.
  float seconds() const { return seconds_; }
  /// Since it entered the mode that it is in: 0 on the first step.
  float seconds_in_mode() const;
  /// Without what is locked, or taken by an action.
  Input input() const;
  /// Set its velocity and its yaw freely. Move its position with move_and_slide(), walk() or a mover, which collide.
  MotionState& motion() { return *motion_; }
  const MotionState& motion() const { return *motion_; }
  /// The first volume that it is in whose type is the mode's name, or null.
  const VolumeDef* volume() const;
  /// Whether `place` is inside any such volume.
  bool is_in_volume(Point place) const;
  /// What it ran into on its last step, in any mode.
  const LevelContacts& contacts() const;
  /// Of the mode that it is in, which in a rule is another; and whether a montage is playing, even over walking.
  const ModeFlags& current_flags() const;
  bool plays_montage() const;
  /// Its height over 1.8 m.
  TRACEUR_INLINE float size() const { return body().height / ControllerSettings{}.height; }

  /// The mode's bytes for this character. They start as zeros, last between visits, and are in every snapshot.
  /// Leave no padding in `T`, or equal worlds may save different bytes.
  template <typename T>
  T& memory() {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
    return *static_cast<T*>(bytes());
  }
  template <typename T>
  const T& memory() const {
    return *static_cast<const T*>(bytes());
  }
  void* user() const;
  /// The character's, which all modes and the game share.
  UserData& user_data() const;

  /// Puts the character in this mode, or in the one named. Returns false, and changes nothing, if it is dead, crushed
  /// or locked out, is in an action that takes the legs, or has no room to leave the mode that it is in.
  bool enter();
  bool enter(const Name& other);
  /// Hands it back to walking, with its velocity. Returns false, and changes nothing, if it has no room to stand or
  /// crouch.
  bool leave(bool interrupted = false);
  /// It was interrupted where it had no room. It leaves after the first step that ends at a place with some.
  bool is_leaving() const;
  /// For so long it enters no mode from the air, unless that overrides: it does not catch again what it has let go of.
  void delay_grabs(float seconds);
  /// Says why the mode was not entered. It shows in the view, and raises `refusal` unless it was just said.
  void refuse(Refusal refusal);
  /// The event may be filled in until the next one is raised.
  Event& raise(EventKind kind, const Name& name = {});

  /// Moves by the velocity for one tick, and takes from it what ran into the level. On the ground, unless the velocity
  /// points up, it climbs steps and follows the floor. Contacts are in the local coordinates of level().
  Collisions move_and_slide();
  /// One tick of the character controller, with `input` in place of the character's own.
  void walk(const Input& input);
  /// For raycasts and sweeps.
  Surroundings& level() const;
  /// The character's capsule where it is, to move or reshape; apply() then makes that so, and notes a landing.
  Mover mover() const;
  void apply(const Mover& mover);
  /// For Riding::attached: the body that carries it from the next tick on.
  void attach_to(BodyId body);
  /// Metres a second of a moving body at `place`.
  Vec3 velocity_of(BodyId body, Point place) const;

  /// Asks the parkour planner what `traverse` would do with this input.
  Decision plan(const Input& input) const;
  /// Leaves for the planned move and returns true, or notes the refusals.
  bool take(const Decision& decision);

 protected:
  ModeCall(const Tuning& tuning, MotionState& motion, float seconds)
      : tuning_(&tuning), motion_(&motion), seconds_(seconds) {}
  ~ModeCall() = default;

 private:
  void* bytes() const;

  const Tuning* tuning_;
  MotionState* motion_;
  float seconds_;
};

/// What a mode allows. The rest of the library asks these, and never which mode a character is in.
struct ModeFlags {
  enum class Riding : std::uint8_t {
    ground,    ///< It goes with the body under it, and keeps that body's speed in the air.
    attached,  ///< It goes with the body of ModeCall::attach_to().
    none,      ///< It is fixed to the world.
  };
  Riding riding = Riding::ground;
  /// Characters and bodies push it aside. Otherwise it keeps its way, and is interrupted if something will not give.
  bool pushed = false;
  /// It can equip, attack and backstep. Otherwise entering ends any action.
  bool actions = false;
  /// A blow interrupts it with a hit reaction. Otherwise a blow only takes health, until it kills.
  bool hit_reactions = true;
  /// A long fall ends it with a roll.
  bool landing_roll = true;
  /// It is a way of walking: other modes' rules are asked, it pushes light bodies, and new tuning applies at once.
  bool free_moving = false;
  /// It is not the character's choice, as water is not. Its rule is asked in any mode and during any action.
  bool overrides = false;
  /// False lets only its own functions enter it, and not World::enter_mode().
  bool by_name = true;
  /// It leaves out `mode_start` and `mode_end`.
  bool own_events = false;
  /// False leaves the character alone altogether, as World::take_over() does.
  bool simulated = true;
  /// An impulse adds to its velocity, and wind carries it. Otherwise an impulse interrupts it, and wind does nothing.
  bool forces = true;
  /// It has no control of its body. A launch or a blow only sets its velocity, and one who is dead stays in it.
  bool limp = false;
};

/// What a mode tells the view, agents and other characters.
struct ModeStatus {
  State state = State::custom;
  /// Seconds into the montage that is playing, if one is.
  float montage_time = 0;
  /// The parkour move that it follows, or null; and whether it is still running up to that.
  const Plan* plan = nullptr;
  bool in_run_up = false;
  /// The path that it is on, metres from that one's first point, and whether it came in there.
  PathId path;
  float path_distance = 0;
  bool forward = true;
  /// Level and unit, or zero: the way for an agent to push to get to the end; and the seconds that the whole takes.
  Vec3 onward{0.0F};
  float duration = 0;
  /// Of two characters who block one another, the greater goes on. It starts as the seconds in the mode.
  double right_of_way = 0;
};

/// A place for a hand or a foot.
struct LimbTarget {
  /// Where the palm or the ball of the foot touches.
  Point point{0.0};
  /// Unit, out of the surface that it lies on.
  Vec3 normal = world_up;
  /// From 0, as the clip has it, to 1, where it counts as planted. The pose eases a change.
  float weight = 0;
  /// For a hand: from 0, flat, to 1, closed round a handle.
  float grip = 0;
  /// The way that the fingers or the toes point. Zero is ahead on a top, and up on a wall.
  Vec3 fingers{0.0F};
};

/// What a mode asks of the pose. Any change is blended.
struct ModePose {
  /// Of the character's animation set. Empty, or one that the set lacks, leaves it to walk, jump and fall.
  Name clip;
  /// Seconds. It starts as the seconds in the mode.
  float time = 0;
  /// A second clip at the same time, and its share, from 0 to 1.
  Name blend_clip;
  float blend = 0;
  /// Turns the whole body about the pelvis, in the world's axes.
  Quat tilt{1.0F, 0.0F, 0.0F, 0.0F};
  /// While it walks: the share of the usual width between its feet.
  float stance_width = 1;
  /// The body follows a hand whose target is out of reach.
  std::array<LimbTarget, 4> targets;
  /// If not null, the body lies as this does, and the clip takes over from it as `ragdoll_weight` goes from 1 to 0.
  const Ragdoll* ragdoll = nullptr;
  float ragdoll_weight = 1;
  /// The ragdoll has come to rest, so the pose need not be made again.
  bool at_rest = false;

  LimbTarget& target(Limb limb) { return targets[static_cast<std::size_t>(limb)]; }
  const LimbTarget& target(Limb limb) const { return targets[static_cast<std::size_t>(limb)]; }
};

/// How an agent might use a mode: it sets out from rest with this input, and holds it until it is on foot again.
struct ModeLink {
  /// On a floor.
  Point from{0.0};
  /// World X and Z.
  Vec2 heading{0.0F, 1.0F};
  Gait gait = Gait::run;
  bool traverse = false;
  /// Metres after which it presses `jump`, if it does.
  std::optional<float> jump_after;
  friend bool operator==(const ModeLink&, const ModeLink&) = default;
};

/// A place at which the navmesh ends, at a wall or at a drop.
struct MeshEdge {
  Point place{0.0};
  /// Level and unit, off the mesh.
  Vec3 out{0.0F};
  /// On the mesh, a short run-up behind `place`.
  Point start{0.0};
};

/// Gathers the off-mesh links that a mode offers in one tile of the navmesh. Each is tried with a copy of the character
/// and the mode's own functions, and is kept if it goes through the mode and ends on the mesh.
class LinkSearch {
 public:
  /// One that starts outside `region`, or off the mesh, is ignored.
  virtual void offer(const ModeLink& link) = 0;
  /// For raycasts and sweeps within a body's height of `region`. It serves until the next is made.
  virtual Surroundings level_at(Point place) const = 0;
  /// Whether `place` is inside a volume whose type is the mode's name.
  virtual bool is_in_volume(Point place) const = 0;

  Box region;
  /// Those of the tile, about 2.5 radii apart.
  std::span<const MeshEdge> edges;
  const Tuning* tuning = nullptr;
  const ControllerSettings* body = nullptr;
  void* user = nullptr;

 protected:
  ~LinkSearch() = default;
};

/// A way of moving. A character is in one at a time. Every function but `step` may be null.
struct MovementMode {
  static constexpr std::size_t max_modes = 64;
  static constexpr std::size_t max_memory = 1024;

  Name name;
  /// Rules are asked from the lowest order up, until one enters. Those of the built-in modes are from 100 to 999.
  int order = 0;
  ModeFlags flags;
  /// Bytes of ModeCall::memory().
  std::size_t memory = 0;
  void* user = nullptr;

  /// On each tick that the character is free to choose: calls ModeCall::enter() if it should.
  void (*rule)(ModeCall& call) = nullptr;
  /// Once it has entered, by its rule or by World::enter_mode().
  void (*enter)(ModeCall& call) = nullptr;
  /// Before `step`. If it leaves here, the next mode has the whole tick.
  void (*transition)(ModeCall& call) = nullptr;
  /// Moves it for one tick.
  void (*step)(ModeCall& call) = nullptr;
  /// Exactly once for each entry, however it ends.
  void (*leave)(ModeCall& call, bool interrupted) = nullptr;
  /// The simulation never reads what it asks for.
  void (*pose)(const ModeCall& call, ModePose& pose) = nullptr;
  /// It must offer the same until the level, a volume of the mode's name, or World::add_mode() changes something.
  void (*links)(LinkSearch& search) = nullptr;

  void (*status)(const ModeCall& call, ModeStatus& status) = nullptr;
  /// Whether it locks an action of World::lock().
  bool (*locks)(const ModeCall& call, const Name& action) = nullptr;
  /// Of every mode, when the character has landed as hard as from `fall` metres.
  void (*landed)(ModeCall& call, float fall) = nullptr;
  /// A moving body is about to take the character by `shift`, which it may change. It moves the places that it
  /// remembers.
  void (*carry)(ModeCall& call, Shift& shift) = nullptr;
  /// What it holds on to may be gone.
  void (*level_changed)(ModeCall& call) = nullptr;
  /// It was interrupted where it has no room to stand, and sees to leaving itself.
  void (*no_room)(ModeCall& call) = nullptr;
  /// With these it waits for another character, and is not interrupted. The first takes back this tick's way from
  /// `start`. The second is called on the one that is to back off.
  void (*hold_back)(ModeCall& call, Point start) = nullptr;
  void (*make_way)(ModeCall& call) = nullptr;
  /// Whether a loaded character's memory is possible; if not, the snapshot is refused as damaged.
  bool (*is_sound)(const ModeCall& call, bool current) = nullptr;
};

}  // namespace traceur
