// The characters in one level, stepped at a fixed rate. Metres, seconds and degrees. Different worlds may be used by
// different threads at once, and may share a thread-safe scene.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "traceur/core/debug_draw.hpp"
#include "traceur/core/host.hpp"
#include "traceur/core/task_runner.hpp"
#include "traceur/world/character.hpp"
#include "traceur/world/event.hpp"

namespace traceur {

/// What stays the same for the life of a World.
struct WorldDef {
  static constexpr float most_navigation_work = 1e7F;

  /// Ticks a second, from 20 to 240.
  float tick_rate = 60;
  /// Metres below the level's lowest point at which a falling character dies.
  float kill_depth = 100;
  /// False lets characters pass through one another.
  bool characters_collide = true;
  /// True lets blades and arrows hurt their owner's team. Otherwise they pass through it.
  bool friendly_fire = false;
  /// How much of the navigation mesh is built in a second, counted in links tried. An agent waits for the part that it
  /// needs. With more, it sets out sooner and those ticks are slower; with 0, a tick builds all that is wanted.
  float navigation_work = 1200;
  /// Of every random choice that a behaviour makes.
  std::uint64_t seed = 1;
  /// Null steps on the caller's thread. It must outlive the world, and does not change a result. It is not used
  /// with a scene that is not thread safe.
  TaskRunner* tasks = nullptr;
  Kernels kernels = Kernels::vector;
  /// Seconds from any start. When given, it times the stages of each tick; nothing else reads it.
  double (*clock)() = nullptr;
  /// Null uses the heap. It must outlive the world. docs/reference/world.md says what goes through it.
  Allocator* allocator = nullptr;
  /// Null says nothing. It must outlive the world.
  Logger* logger = nullptr;
};

/// Seconds that each stage of the last tick took, for all characters together.
struct TickCost {
  double thinking = 0;
  double navigating = 0;
  double planning = 0;
  double moving = 0;
  double posing = 0;
  double events = 0;
};

/// What World::draw_debug() shows.
struct DebugLayers {
  bool capsule = true;
  bool probe = true;
  bool path = true;
  bool warp_targets = true;
  bool holds = true;
  bool refusal = true;
  /// Each foot's footprint, and how far ground IK moves the feet and the pelvis.
  bool ik = true;
  /// The paths and the volumes within 20 m.
  bool markup = true;
  /// The way to its goal.
  bool route = true;
  /// The navigation mesh and its links within 20 m, for a character that has been given a goal.
  bool navigation = true;
  /// For a character with a behaviour: what it sees and where it loses a target; how near a target may come before it
  /// avoids it; and its patrol.
  bool sight = true;
  bool avoid = true;
  bool patrol = true;
};

/// World::step() calls these last of all, on its caller's thread, for each `volume_start` and `volume_end` in order.
/// They may use the world as any other code does between ticks, but not step it. The character or the volume may be
/// gone.
struct VolumeHandlers {
  std::function<void(const Event&)> start;
  std::function<void(const Event&)> end;
};

/// Whether the scene is as it was when a snapshot was taken. With either, the next step moves out of the level anyone
/// who is in it.
enum class LevelState : std::uint8_t {
  same,     ///< Or not known. On the same level it continues bit for bit.
  changed,  ///< As after any change to the scene: arrows also drop from walls that have gone.
};

/// A copy in memory of a world at one tick, with its poses. It is immutable and cheap to pass round, and may outlive
/// the world. World::save() makes bytes instead.
class Snapshot {
 private:
  friend class World;
  std::shared_ptr<const struct SavedWorld> saved_;
};

/// One thread uses a world at a time, const functions included. A call that fails changes nothing, and one that
/// names a removed character fails.
class World {
 public:
  static constexpr std::size_t max_characters = 100000;
  static constexpr std::size_t max_volumes = 100000;

  /// `scene` must outlive the world. It may change between ticks.
  static Result<World> create(const Scene& scene, const WorldDef& def = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Fails, with the reason, if a setting is beyond its limits or there is no room nearby.
  Result<CharacterId> spawn(const CharacterDef& def);
  /// Whatever it had begun ends, with the events for that.
  Result<> remove(CharacterId id);

  /// Holds until the next call, except for presses, which are kept until a tick has seen them.
  Result<> set_input(CharacterId id, const Input& input);
  /// What set_input() would answer.
  Result<> check_input(CharacterId id, const Input& input) const;
  /// A move under way keeps its old tuning. Fails if a larger body has no room.
  Result<> tune(CharacterId id, const Tuning& tuning);
  /// Poses the character from now on, or with nothing, stops. A pose never changes the simulation.
  Result<> set_posing(CharacterId id, const std::optional<Posing>& posing);
  /// A level of detail, for one who is posed and far away. Its pose is worked out `rate` times a second, from 10 up,
  /// and blended in between; with 0, on every tick. It may change at any time, with no pop.
  Result<> set_pose_rate(CharacterId id, float rate);

  /// Ends any move, stops the character, and revives a dead one. Like spawn(), it looks for a free place.
  Result<> teleport(CharacterId id, Point position, std::optional<float> yaw = {});
  /// Throws it into the air at `velocity` (m/s), after ending any mode as cancel_move() does. A montage with no root
  /// motion plays on.
  Result<> launch(CharacterId id, Vec3 velocity);
  /// As launch(), except that a character on the ground stays there unless `velocity` points up.
  Result<> set_velocity(CharacterId id, Vec3 velocity);
  /// Adds `change` (m/s) to its velocity. A parkour move, a path or a montage's root motion ends; a game's mode goes
  /// on.
  Result<> add_impulse(CharacterId id, Vec3 change);
  /// Makes it a ragdoll, whatever it is doing, and adds `change` (m/s) to its velocity. It gets up once it has come to
  /// rest. One who is dead is only pushed. Fails if it is taken over or crushed, or "ragdoll" is locked.
  Result<> knock_down(CharacterId id, Vec3 change = Vec3(0.0F));
  /// Wind or a current: metres a second by which it is carried, on top of its own velocity, until the next call. It
  /// collides, and does not lift one who stands.
  Result<> set_external_velocity(CharacterId id, Vec3 velocity);
  /// One who sleeps is left exactly as it is, and nobody meets, sees or hits it, so its part of the level may be
  /// unloaded. It wakes in the middle of whatever it was doing.
  Result<> set_asleep(CharacterId id, bool asleep);
  /// Null if there is no such character. It holds until the next spawn, restore or load.
  UserData* user_data(CharacterId id);
  /// Ends an action and any mode, such as a move, a path or a montage, at once; or, where there is no room to stand, at
  /// the first place that has.
  Result<> cancel_move(CharacterId id);
  /// Plays a montage in place of any move. Its root motion collides: it stops at a wall, and slides along it.
  Result<> play_montage(CharacterId id, MontageRef montage, const MontageOptions& options = {});

  /// Interrupts whatever the character is doing with its hit reaction. At no health left, it is dead. It is a Blow like
  /// any other, for a Defense and the hit rule.
  Result<> damage(CharacterId id, float amount, const DamageOptions& options = {});
  /// Up to its full health. It fails for the dead, whom teleport() revives.
  Result<> heal(CharacterId id, float amount);
  Result<> set_team(CharacterId id, const Name& team);
  /// As CharacterDef::weapons. The one in hand stays there if one of its name is among them.
  Result<> set_weapons(CharacterId id, std::vector<WeaponRef> weapons);
  /// Replaces the rule, which may be empty. It is no part of a snapshot.
  Result<> set_hit_rule(HitRule rule);
  /// Those with a behaviour hear it on their next thought. The built-in `melee` goes to look.
  Result<> make_noise(const Noise& noise);
  /// The first character on a segment; or in the way of a capsule, which may be a sphere.
  std::optional<CharacterHit> raycast_characters(Point from, Point to, const CharacterFilter& filter = {}) const;
  std::optional<CharacterHit> sweep_characters(const WorldCapsule& shape, Vec3 displacement,
                                               const CharacterFilter& filter = {}) const;
  /// Those whom a capsule touches and who are in sight of its middle, in order of index.
  std::vector<CharacterId> overlap_characters(const WorldCapsule& shape, const CharacterFilter& filter = {}) const;

  // These five are kept for a character whether it is posed or not, and are in every snapshot.
  /// Plays a layer in a slot below AnimationLayer::slots, blending from what was there. A loop that is playing there
  /// keeps its time, so this also changes its weight.
  Result<> play_layer(CharacterId id, std::size_t slot, const AnimationLayer& layer);
  Result<> stop_layer(CharacterId id, std::size_t slot, float fade = 0.2F);
  /// Each holds until the next call. With `{}`, or no weight, the limb or the head eases back.
  Result<> set_ik_target(CharacterId id, Limb limb, const IkTarget& target);
  Result<> look_at(CharacterId id, const std::optional<LookAt>& look);
  /// With no weight, it blends out of the last pose that was given, and takes only `fade` from this one.
  Result<> override_pose(CharacterId id, const PoseOverride& given);

  /// Adds a way of moving, or replaces the game's own of that name; characters who are in it go on with the new one.
  Result<> add_mode(const MovementMode& mode);
  /// The built-in ones, then the game's. It holds until the world next changes.
  std::span<const MovementMode> modes() const;
  /// Interrupts the character's mode, and puts it in that one without asking its rule.
  Result<> enter_mode(CharacterId id, const Name& mode);
  /// ModeCall::memory(), for the game to read and write between ticks. It is empty if there is no such character or
  /// mode, and holds until the world next changes.
  std::span<std::byte> mode_memory(CharacterId id, const Name& mode);

  /// Ends any move and stops simulating the character, for a cutscene.
  Result<> take_over(CharacterId id);
  /// Moves a character that was taken over. With `collide` it slides along the level; without, it goes through.
  Result<> drive(CharacterId id, Point position, float yaw, bool collide = true);
  /// Simulates it again, from the nearest free place, at `velocity` (m/s).
  Result<> hand_back(CharacterId id, Vec3 velocity = Vec3(0.0F));

  /// Locks an action until there has been an unlock() for each lock(). The world obeys "jump", "sprint", "crouch",
  /// "traverse", "drop", "attack", "backstep", "equip", the name of a kind of move or of its state, such as "climb",
  /// and the name of a mode, such as "path", which is then not entered; any other name is the game's to obey. 16 locks
  /// at most.
  Result<> lock(CharacterId id, const Name& action);
  Result<> unlock(CharacterId id, const Name& action);
  /// By lock(), by the mode that the character is in, or by its action.
  bool is_locked(CharacterId id, const Name& action) const;

  /// Adds a kind, or replaces the one of that name; a world starts with default_path_kinds(). A character on a path
  /// keeps the kind as it was.
  Result<> define_path_kind(const PathKind& kind);
  /// It gets a `path_entry` volume at each end.
  Result<PathId> add_path(const PathDef& def);
  /// Whoever is on it leaves as after cancel_move().
  Result<> remove_path(PathId id);
  /// Whoever is in it gets `volume_start` on the next step; and `volume_end` when it is removed.
  Result<VolumeId> add_volume(const VolumeDef& def);
  Result<> remove_volume(VolumeId id);
  /// Replaces all the world's surfaces.
  Result<> set_surfaces(std::span<const SurfaceDef> surfaces);
  /// Replaces the handlers of one type of volume. Either may be empty. They are no part of a snapshot.
  void handle_volumes(const Name& type, VolumeHandlers handlers);

  /// Sends it to a goal by its own way, with parkour where that is quicker. Until CharacterView::goal_status leaves
  /// `moving`, the world sets `move`, `gait`, `traverse`, `jump`, `drop` and, under something low, `crouch` of its
  /// input.
  Result<> go_to(CharacterId id, const Goal& goal);
  /// For a target that moves. It is cheap enough for every tick, and starts a character that had ended off again.
  Result<> move_goal(CharacterId id, Point place);
  /// Forgets the goal. On a path or in a hang, the character first gets back onto a floor.
  Result<> stop(CharacterId id);
  /// The nearest place on the character's navigation mesh, within `reach` metres (up to 50) along each axis.
  std::optional<Point> nearest_place(CharacterId id, Point place, float reach = 2) const;
  /// Searches at once for the way that it would take from `from`, which is the first point. It fails with "off_mesh"
  /// or "no_way".
  Result<std::vector<RoutePoint>> find_route(CharacterId id, Point from, const Goal& goal) const;
  /// Builds the character's mesh and links in `region`, or everywhere, so that nobody like it waits for them.
  Result<> build_navigation(CharacterId id, std::optional<Box> region = {});
  /// That mesh and those links as bytes, to ship with the level. They are the same on every platform.
  Result<std::vector<std::byte>> save_navigation(CharacterId id, std::optional<Box> region = {}) const;
  /// As build_navigation(), from those bytes. It refuses them if the character or the level there differs.
  Result<> load_navigation(CharacterId id, std::span<const std::byte> bytes);
  /// Adds to `out` the character's mesh and links within `range` metres (up to 200) of `place`.
  void draw_navigation(CharacterId id, Point place, float range, DebugDraw& out) const;

  /// Aborts the tasks of the old behaviour, and begins the new one with an empty blackboard. With no tree, the game
  /// drives the character again.
  Result<> set_behavior(CharacterId id, const Behavior& behavior);
  /// Writes a key of its tree's blackboard, or with `{}` unsets it. CharacterView::mind reads them.
  Result<> set_key(CharacterId id, std::string_view key, const TreeValue& value);

  /// Advances one tick.
  void step();
  /// The number of steps so far.
  std::uint64_t tick() const;
  float tick_seconds() const;
  /// What the last step raised, after what the calls before it raised; then in order of character.
  /// It holds until the next step.
  std::span<const Event> events() const;
  /// What characters did to light bodies in the last step, in order of character, for the host's physics to apply.
  /// They are no part of a snapshot.
  std::span<const Push> pushes() const;
  /// All zero without WorldDef::clock.
  TickCost cost() const;

  /// Empty for one that was removed.
  std::optional<CharacterView> character(CharacterId id) const;
  /// Those in flight and those that are stuck, oldest first. It holds until the world next changes.
  std::span<const Arrow> arrows() const;
  /// What `traverse` would do now, for a prompt. Empty while the character could not start any move.
  std::optional<Decision> preview(CharacterId id) const;
  /// Adds to `out`.
  void draw_debug(CharacterId id, const DebugLayers& layers, DebugDraw& out) const;

  /// The scene is the game's to save. Put it back as it was before any call that restores or loads.
  Snapshot snapshot() const;
  /// Continues bit for bit from a snapshot of this world, or of another with the same tick rate.
  Result<> restore(const Snapshot& snapshot, LevelState level = LevelState::same);

  /// The whole world but its poses, as bytes that are the same on every platform and open in every later release.
  std::vector<std::byte> save() const;
  /// Continues bit for bit from save(), with the same handles. It refuses bytes that are damaged, are from other
  /// settings, or use a definition that this world lacks: one that is not built in, carried by a character, declared,
  /// or met in an earlier save or load.
  Result<> load(std::span<const std::byte> bytes, LevelState level = LevelState::same);
  /// As save(), for one character. Its arrows belong to the world.
  Result<std::vector<std::byte>> save_character(CharacterId id) const;
  /// As load(), on any tick: `id` becomes the saved character, and keeps its own handle. No event is raised.
  Result<> load_character(CharacterId id, std::span<const std::byte> bytes, LevelState level = LevelState::same);
  /// Lets load() find the move table, kinds of path, weapons, reactions and tree of `def`, without a spawn.
  Result<> declare(const CharacterDef& def);
  /// Likewise for a montage that the game plays.
  Result<> declare(MontageRef montage);

 private:
  explicit World(std::unique_ptr<struct Simulation> simulation);
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace traceur
