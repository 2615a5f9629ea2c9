// One character's state machine. An Actor is made for one piece of work, and writes only to its character.
#pragma once

#include "core/memory.hpp"
#include "world/simulation.hpp"

namespace traceur {

struct Warper;

class Actor {
 public:
  /// For a stage of a tick.
  Actor(Simulation& simulation, Character& character, Worker& worker);
  /// For a call between ticks.
  Actor(Simulation& simulation, Character& character);

  /// Before anything else in a tick: goes with the body that bears it, and gives way to the others.
  void ride();
  /// The planning stage: enters the nearest path that the character is heading into.
  void try_paths();
  /// Then: starts the move that the input asks for, or notes why there is none.
  void plan();
  /// The moving stage. `level_changed` says that a body may have been put where the character is.
  void advance(bool level_changed);
  /// After it, in actor_pushing.cpp: pushes the light bodies in its way, and fends off those that come at it.
  void push_bodies(Worker& worker);
  /// The posing stage, in posing.cpp.
  void pose();
  /// Poses it with no memory of where its limbs were.
  void pose_afresh();

  bool can_start_move() const;
  Decision decide();

  /// Ends a move, a path or a montage at once if the body has room to unfold; otherwise has it end at the first place
  /// that has.
  void cancel();
  bool has_room_to_cancel();
  /// Ends a move or a montage where it is, whatever its shape.
  void abandon();
  /// Stands it at a free place near `position`, settled onto a floor within `drop` metres.
  Result<MotionState> find_place(Point position, float yaw, float drop);
  /// Logs that the place that was asked for was inside the level.
  void note_if_moved(Point asked, const MotionState& place);
  void stand_at(const MotionState& place);
  void give_velocity(Vec3 velocity, bool leave_ground);
  void start_montage(MontageRef montage, float start, const MontageOptions& options);
  /// Returns false, and changes nothing, if the new body has no room.
  bool try_tuning(const Tuning& tuning);
  void slide_to(Point position);
  /// Goes by a level `way`, as far as the level lets it, to make room for another character.
  void step_aside(Vec3 way);

  // Actions, in actor_actions.cpp.
  /// The planning stage, first of all: notes the presses, and begins the action that they ask for if it can.
  void choose_action();
  /// Ends the action if its montage is over.
  void finish_action();
  /// Ends any action now: its windows close, and an equip completes.
  void interrupt_action();
  /// Returns the health lost.
  float take_blow(const Blow& blow);
  void die(CharacterId killer = {});
  /// Its height over that of the action's montage.
  float action_size() const;
  /// Where the arrow of the bow in use starts.
  Point muzzle() const;
  Warper warper() const;

  /// Raises `volume_end` for one volume that it is in, or for all.
  void leave_volumes(std::optional<VolumeId> only = {});

  Event& raise(EventKind kind, const Name& name = {});

 private:
  Surroundings surroundings_at(Point place);
  std::uint64_t now() const { return simulation_.tick_of(state_); }
  void note(Diagnostic diagnostic) { diagnostics_.note(diagnostic, character_.id.index, motion_.position); }
  const ControllerSettings& body() const { return character_.tuning.controller; }

  /// The input without its locked actions.
  Input allowed_input() const;
  void run_controller(float seconds, Surroundings& level);
  /// `fall` is the height in metres that the landing is judged by.
  void land(float fall, Surroundings& level);
  /// Moves it out of a solid, or of an overlap of `ignored_depth` metres or more.
  void clear_of_level(Surroundings& level, float ignored_depth);
  void escape();

  /// Without the plan, if a volume forbids it.
  Decision permitted(Decision decision);
  /// Begins the planned move and returns true, or notes the refusals.
  bool take(const Decision& decision);
  /// At rest at the end of a move that has a grip.
  bool is_hanging() const;
  void plan_from_hang();
  /// Returns whether a press of `drop` has begun a move.
  bool plan_lowering();

  // Among moving bodies, in actor_riding.cpp.
  Vec3 velocity_of(BodyId body, Point place) const;
  Shift own_shift() const;
  /// Takes the plan along with its obstacle, and returns what that does to the character.
  Shift carry_move();
  void give_way_to_bodies(const Shift& shift);
  /// On new ground, keeps its speed through the world and measures it from that ground.
  void change_base();
  void refuse_fast_obstacle(Decision& decision) const;
  /// After a load, the same geometry may have other ids.
  void end_move_without_obstacle(bool ids_hold);

  void begin_move(const Plan& plan);
  void note_refusals(const Decision& decision);
  void run_move(Surroundings& level);
  void run_montage(Surroundings& level);
  void move_root(float until, Mover& mover);
  void play_cues(float until);
  void close_windows();
  void end_playing(bool interrupted);
  void resume_control();

  const Weapon* weapon_in_use() const;
  bool attacks_with(WeaponKind kind) const;
  void note_presses();
  bool has_footing();
  void begin_action(Action action, MontageRef montage, bool upper_body, std::int8_t weapon = no_weapon);
  void begin_equip();
  void begin_attack(std::size_t index);
  void chain_attack();
  /// Takes from `input` what the action does not leave to it.
  void apply_action(Input& input) const;
  void run_action(Point position_before, float yaw_before);
  float draw_bow(float until);
  void follow_action_root(float from, float until);
  void take_in_hand(std::int8_t index);
  void end_action(bool interrupted);

  bool enter_path(const Volume& entry);
  void run_path(Surroundings& level);
  void play_path_cues();
  bool leave_path(bool interrupted);
  void cancel_path();
  /// Whether it died in a gap too narrow for its own capsule, and still has the path's.
  bool is_wedged() const;
  void lie_wedged(Surroundings& level);
  void end_path(bool interrupted);

  /// `from` is where the feet were when the tick began.
  void sense_volumes(Point from);
  void raise_volume(EventKind kind, const Volume& volume);
  /// Where a plan first touches a `no_traversal` volume.
  std::optional<Point> forbidden_place(const Plan& plan);

  Simulation& simulation_;
  Character& character_;
  CharacterState& state_;
  MotionState& motion_;
  TriangleCache& overflow_;
  Vector<RaisedEvent>& raised_;
  Diagnostics& diagnostics_;
};

/// Gathers the workers' pushes, in order of character.
void publish_pushes(Simulation& simulation);
State state_of(const Character& character);
/// Seconds into the montage that is playing.
float montage_time_of(const CharacterState& state);
bool is_locked(const Character& character, const Name& action);

}  // namespace traceur
