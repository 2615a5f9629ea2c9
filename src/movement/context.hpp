// One character's movement, for one piece of work on one thread. It writes only to that character. It is what a mode's
// functions get as their ModeCall.
#pragma once

#include "movement/diagnostics.hpp"
#include "movement/markup/markup.hpp"
#include "movement/mode_set.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur {

class MovementContext;

/// What movement asks of, and tells, the modules above it. As it stands, it serves a character that only moves.
class MovementListener {
 public:
  /// Takes from `input` what an action or an agent's link does not leave to it.
  virtual void restrict_input(const Character&, Input&) const {}
  virtual bool locks(const Character&, const Name& /*action*/) const { return false; }
  /// Whether an agent means to take that path, or with none, a link of that mode.
  virtual bool means_to_enter(const Character&, ModeId, PathId) const { return true; }
  /// Starts to fetch what those three read.
  virtual void prefetch_character(std::size_t /*index*/) const {}
  virtual void interrupt_action(MovementContext&) {}
  virtual void fell_out(MovementContext&) {}
  /// It has been put somewhere else; and that has been told with an event.
  virtual void placed(const Character&) {}
  virtual void teleported(MovementContext&) {}
  /// A moving body takes it along; and has moved the origin of its plan.
  virtual void carried(const Character&, const Shift&) {}
  virtual void plan_carried(const Character&, Point /*from*/, Point /*to*/) {}

 protected:
  ~MovementListener() = default;
};

/// What all characters move in.
struct MovementWorld {
  const Scene& scene;
  const std::shared_ptr<const ModeSet>& modes;
  const Markup& markup;
  const BodyMotions& bodies;
  MovementListener& listener;
  const std::uint64_t& tick;
  float tick_seconds = 0;
  /// See WorldDef.
  float kill_depth = 0;

  PlacedPath placed(const Path& path) const { return {path, path.def.body ? bodies.find(path.def.body) : nullptr}; }
  /// How the ground with that normal has moved on this tick: with its body, and with any belt.
  Shift shift_of(const Source& source, Vec3 normal) const {
    Shift shift = bodies.shift_of(source.body);
    if (!markup.surfaces.all.empty()) shift.travel += Point(markup.surfaces.belt_at(source, normal) * tick_seconds);
    return shift;
  }
};

struct RaisedEvent {
  /// The character's index, then its count of events.
  std::uint64_t order = 0;
  Event event;
};

/// A Surroundings that adds all that it was asked about to a box, if it has one.
class TrackedLevel : public Surroundings {
 public:
  TrackedLevel(const Surroundings& level, Box* reached) : Surroundings(level), box_(reached) {}
  TrackedLevel(const TrackedLevel&) = delete;
  TrackedLevel& operator=(const TrackedLevel&) = delete;
  ~TrackedLevel() {
    if (box_ != nullptr) *box_ = joined(*box_, reached().value_or(*box_));
  }

 private:
  Box* box_;
};

class MovementContext final : public ModeCall {
 public:
  struct Workspace {
    /// The character's, for all modes.
    std::uint64_t* mode_memory;
    TriangleCache& cache;
    TriangleCache& overflow;
    Vector<RaisedEvent>& raised;
    Diagnostics& diagnostics;
    /// For a call that a game makes, whose events are the next tick's.
    bool between_ticks = false;
    Box* reached = nullptr;
  };
  /// Where it was when its step began.
  struct Start {
    Point feet;
    float yaw;
  };

  MovementContext(const MovementWorld& shared, Character& own, const Workspace& space, ModeId mode)
      : ModeCall(own.tuning, own.motion, shared.tick_seconds),
        world(shared),
        character(own),
        workspace(space),
        called_(mode) {}
  /// For a call to one mode, with a level() of its own.
  MovementContext calling(ModeId mode) const { return {world, character, workspace, mode}; }

  const MovementMode& mode() const { return (*world.modes)[character.mode]; }
  const ModeFlags& flags() const { return mode().flags; }
  ModeStatus status() const;
  std::uint64_t now() const { return world.tick + character.clock_lead; }
  /// The tick that is `delay` seconds from now.
  std::uint64_t tick_in(float delay) const { return now() + static_cast<std::uint64_t>(delay / seconds()); }
  /// By the game, by its mode or by its action.
  bool is_locked(const Name& action) const;
  /// As input(), but with `traverse` as it was given.
  Input allowed_input() const;
  TrackedLevel surroundings_at(Point place) const {
    return {{world.scene, character.filter, place, workspace.cache, workspace.overflow}, workspace.reached};
  }
  void note(Diagnostic diagnostic) const {
    workspace.diagnostics.note(diagnostic, character.id.index, motion().position);
  }

  /// Null in the air, and on plain ground.
  const SurfaceDef* surface() const {
    const SurfaceSet& surfaces = world.markup.surfaces;
    return motion().grounded && !surfaces.all.empty() ? surfaces.find(motion().ground.source) : nullptr;
  }

  // The stages of a tick, in order.
  /// In riding.cpp: goes with the body that bears it, and gives way to the others.
  void ride();
  /// In transitions.cpp: asks the modes' rules.
  void choose_mode();
  /// In stepping.cpp. `level_changed` says that a body may have been put where the character is.
  Start advance(bool level_changed);
  /// Drops the presses, and senses the volumes.
  void finish_tick(Point from);
  /// In pushing.cpp: pushes the light bodies in its way, and fends off those that come at it.
  void push_bodies(Vector<std::pair<std::uint64_t, Push>>& pushes);

  // From one mode to another, in transitions.cpp.
  /// Whether it is free to begin a move or a path.
  bool can_grab() const;
  /// Why it cannot be put in that mode whatever it is doing, or null.
  const char* bar_to(ModeId next) const;
  /// Ends its mode where it is, and begins the next.
  void switch_to(ModeId next);
  void end_mode(bool interrupted);
  /// Returns to its own capsule, standing or else crouching. Returns false, and changes nothing, without room.
  bool stand_up();
  /// Interrupts its mode at once if there is room to stand up; otherwise at the first place that has.
  void cancel();
  bool has_room_to_cancel() const;
  /// Interrupts its mode where it is, whatever its shape.
  void abandon();
  void give_velocity(Vec3 velocity, bool leave_ground);
  void add_impulse(Vec3 change);

  // Putting it somewhere, in placing.cpp.
  /// A free place near `position`, settled onto a floor within `drop` metres.
  Result<MotionState> find_place(Point position, float yaw, float drop) const;
  /// Logs that the place that was asked for was inside the level.
  void note_if_moved(Point asked, const MotionState& place) const;
  void stand_at(const MotionState& place);
  /// Tells of a stand_at() that the player would see.
  void raise_teleport();
  /// Moves it out of a solid, or of an overlap of `ignored_depth` metres or more.
  void clear_of_level(float ignored_depth);
  /// The last resort, when the level has closed round it.
  void escape();
  /// Returns false, and changes nothing, if the new capsule has no room.
  bool try_tuning(const Tuning& next);
  void slide_to(Point position);
  /// For one that the game moves: finds what it stands on, and leaves it where it is.
  void look_for_ground(bool was_grounded);
  /// Goes by a level `way`, as far as the level lets it, to make room for another character.
  void step_aside(Vec3 way);

  // For modes, in mode_call.cpp.
  void run_controller(const Input& input, float duration);
  void note_refusals(const Decision& decision);
  /// Raises the cues of `playhead` up to `until` seconds; and closes its open windows.
  void play_cues(float until);
  void raise_cue(const Cue& cue);
  void close_windows(Playhead& playhead, const Montage& montage);

  /// Raises `volume_end` for one volume that it is in, or for all.
  void leave_volumes(std::optional<VolumeId> only = {});

  const MovementWorld& world;
  Character& character;
  const Workspace workspace;
  /// During MovementMode::level_changed: body ids mean what they did. After a load, the same geometry may have others.
  bool ids_hold = true;

 private:
  friend class ModeCall;
  void step_mode();
  void land(float fall);
  void drift();
  Shift own_shift() const;
  /// Metres a second of its ground, with any belt.
  Vec3 ground_velocity() const;
  void give_way_to_bodies(const Shift& shift);
  /// On new ground, keeps its speed through the world and measures it from that ground.
  void change_base(SurfaceTag surface_before);
  void sense_volumes(Point from);
  void raise_volume(EventKind kind, const Volume& volume);

  /// The mode whose function is being called.
  ModeId called_;
  /// That function is `leave`, which may not begin anything.
  bool ending_ = false;
  mutable std::optional<TrackedLevel> level_;
};

inline MovementContext& context_of(ModeCall& call) { return static_cast<MovementContext&>(call); }
inline const MovementContext& context_of(const ModeCall& call) { return static_cast<const MovementContext&>(call); }

/// Metres a second. Anything faster that a game gives a character is a mistake.
inline constexpr float fastest_given = 500;

}  // namespace traceur
