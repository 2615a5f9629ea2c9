// The capsule controller: walking, steps, slopes, crouching and jumping. Metres, seconds and degrees. Any number of
// threads may call these at once, each with a state and a Surroundings of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "traceur/collision/surroundings.hpp"
#include "traceur/core/name.hpp"
#include "traceur/core/result.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {

/// Which of the speeds of ControllerSettings is wanted.
enum class Gait : std::uint8_t { walk, run, sprint };

/// A character's size and abilities. The table below says what each does.
struct ControllerSettings {
  float height = 1.8F;
  float radius = 0.3F;
  float crouch_height = 1.2F;
  float walk_speed = 1.5F;
  float run_speed = 4.0F;
  float sprint_speed = 6.0F;
  float crouch_speed = 1.2F;
  float acceleration = 16.0F;
  float braking = 22.0F;
  float air_acceleration = 6.0F;
  float turn_rate = 720.0F;
  float step_height = 0.35F;
  float max_slope = 45.0F;
  float gravity = 16.0F;
  float max_fall_speed = 50.0F;
  float jump_height = 1.0F;
  float coyote_time = 0.12F;
  float jump_buffer = 0.15F;
  float push_mass = 60.0F;
  float short_jump = 0.4F;
  int air_jumps = 0;

  friend bool operator==(const ControllerSettings&, const ControllerSettings&) = default;
};

inline SettingsTable<ControllerSettings> table_of(const ControllerSettings&) {
  using S = ControllerSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"height", &S::height, 0.2F, 20, "m", "Of the capsule. Montages are scaled with it."},
    {"radius", &S::radius, 0.03F, 5, "m", "Too wide a capsule misses doors; too thin a one lets shoulders into walls."},
    {"crouch_height", &S::crouch_height, 0.1F, 20, "m", "From twice the radius to the height."},
    {"walk_speed", &S::walk_speed, 0, 100, "m/s", "Along the ground."},
    {"run_speed", &S::run_speed, 0, 100, "m/s", "The default gait."},
    {"sprint_speed", &S::sprint_speed, 0, 100, "m/s", "Along the ground."},
    {"crouch_speed", &S::crouch_speed, 0, 100, "m/s", "At any gait."},
    {"acceleration", &S::acceleration, 0.5F, 1000, "m/s²", "Low feels like ice; high starts with a jerk."},
    {"braking", &S::braking, 0.5F, 1000, "m/s²", "Against the way that it is going: stops and sharp turns."},
    {"air_acceleration", &S::air_acceleration, 0, 1000, "m/s²", "Steering in the air. 0 makes a jump ballistic."},
    {"turn_rate", &S::turn_rate, 1, 10000, "degrees/s", "At most. The last part of a turn eases in."},
    {"step_height", &S::step_height, 0, 5, "m", "Anything lower is walked over. Much more than the radius hops."},
    {"max_slope", &S::max_slope, 1, 80, "degrees", "A steeper surface cannot be stood on."},
    {"gravity", &S::gravity, 0, 200, "m/s²", "Over the Earth's, which feels slow. Under 0.1, a jump pushes off as at 16."},
    {"max_fall_speed", &S::max_fall_speed, 1, 200, "m/s", "Terminal velocity."},
    {"jump_height", &S::jump_height, 0, 50, "m", "That the feet rise."},
    {"coyote_time", &S::coyote_time, 0, 1, "s", "A jump still works for so long after an edge. Players see over 0.2."},
    {"jump_buffer", &S::jump_buffer, 0, 1, "s", "A press of jump so long before landing is kept for it."},
    {"push_mass", &S::push_mass, 0, 100000, "kg", "The heaviest loose body that it pushes, with that body's weight."},
    {"short_jump", &S::short_jump, 0.05F, 1, "", "The share of jump_height that is left if cut_jump is true throughout."}};
  static constexpr Setting<S, int> counts[]{
    {"air_jumps", &S::air_jumps, 0, 100, "", "Jumps in the air before it must land or take a hold. 1 is a double jump."}};
  // clang-format on
  return {"controller", numbers, counts};
}
/// The numbers of that table.
inline std::span<const Setting<ControllerSettings>> controller_settings() {
  return table_of(ControllerSettings{}).numbers;
}
/// The message starts with the key at fault.
Result<> validate(const ControllerSettings& settings);
/// `settings` for a body `factor` times as large: lengths grow by `factor`, speeds by its square root, and
/// strength by its square.
ControllerSettings scaled(ControllerSettings settings, float factor);

/// What a player or an AI wants on one tick.
struct Input {
  /// World X and Z. Its length, up to 1, is the share of the gait's speed.
  Vec2 move{0.0F};
  /// World X and Z to look along. Zero faces the way of `move`.
  Vec2 face{0.0F};
  Gait gait = Gait::run;
  bool crouch = false;
  /// While true, the character takes any parkour move that it is heading into.
  bool traverse = false;
  /// A press: it counts for one tick.
  bool jump = false;
  /// A press: goes from a top into a hang, or lets go of a hang or a ladder.
  bool drop = false;
  /// A press: swings a blade or goes on with its combo, draws a bow fully and shoots, or warps to `aim`.
  bool attack = false;
  /// A press.
  bool backstep = false;
  /// Draws the bow in hand. It shoots at `aim` when this goes false.
  bool draw = false;
  /// A press: takes the carried weapon of this name, or puts it away if it is in hand. "none" puts any away.
  Name equip;
  /// The point that an arrow is to pass through, or that a warp is to reach. Without one, both go straight ahead.
  std::optional<Point> aim;
  /// For variable jump height, set it while the jump button is up: a jump then stops rising sooner.
  bool cut_jump = false;

  friend bool operator==(const Input&, const Input&) = default;
};

/// What a character stands on.
struct Ground {
  Point point{0.0};
  /// Unit. Straight up on the edge of a step.
  Vec3 normal = world_up;
  Source source;
};

/// Everything that the controller remembers. Plain data.
struct MotionState {
  /// Between the feet.
  Point position{0.0};
  /// Metres a second, on top of `carried`. Level while on the ground.
  Vec3 velocity{0.0F};
  /// Metres a second of the moving body that bears it; in the air, of the one that it left. A World applies it.
  Vec3 carried{0.0F};
  /// Degrees, from -180 to 180.
  float yaw = 0;
  bool grounded = false;
  bool crouched = false;
  /// In the air because of a jump or a launch.
  bool jumping = false;
  /// The last ground, while in the air.
  Ground ground;
  /// Seconds since it left the ground.
  float air_time = 0;
  /// Seconds for which an unanswered press of jump still counts.
  float jump_wanted = 0;
  /// The greatest height of the feet since it left the ground.
  double peak = 0;
  /// It is rising from a jump of its own, which Input::cut_jump may shorten.
  bool rising = false;
  /// Since it last stood or took a hold.
  std::uint8_t air_jumps_made = 0;
};

/// What a character ran into on one tick, apart from its ground. Each has the surface's true normal.
struct LevelContacts {
  std::optional<Ground> wall;
  /// Within 45 degrees of facing down.
  std::optional<Ground> ceiling;
  /// Too steep to stand on, and over 5 degrees from upright.
  std::optional<Ground> slope;

  /// Adds `hits`, which are in the local coordinates of `level`.
  void add(std::span<const Hit> hits, const Surroundings& level);
};

/// What happened in one step of the controller.
struct MotionReport {
  bool jumped = false;
  bool landed = false;
  /// On landing: metres from the peak down to the feet, and the downward speed in metres a second.
  float fall_height = 0;
  float impact_speed = 0;
  LevelContacts contacts;
};

/// Advances `state` by `seconds`. `level` must have been made at `state.position`, which must be a free place.
MotionReport step_controller(const ControllerSettings& settings, const Input& input, float seconds, Surroundings& level,
                             MotionState& state);

/// A state at rest at `position`, or at the nearest free place if that is in a wall or a solid, settled onto any floor
/// within `drop` metres below. Fails, with the reason, if there is no room nearby. A place in sight of `seen_from`
/// beats a nearer one that is behind a wall.
Result<MotionState> place_character(const ControllerSettings& settings, Point position, float yaw, float drop,
                                    Surroundings& level, std::optional<Point> seen_from = {});

/// Metres: the height of the plain fall that lands as hard as the step of `seconds` that gave `report`. It differs from
/// `fall_height` after a glide, a slide down a slope, or a throw at the floor.
float landing_height(const ControllerSettings& settings, const MotionReport& report, float seconds);

/// Metres of fall that end at `speed` (m/s); and the speed that a rise of `height` metres takes. Without gravity, both
/// go by the default one.
float fall_for(float speed, const ControllerSettings& settings);
float speed_to_rise(float height, const ControllerSettings& settings);

/// The level velocity that `input` asks for, in metres a second.
Vec3 wanted_velocity(const ControllerSettings& settings, const Input& input, bool crouched);

/// The upright capsule, relative to the feet.
Capsule upright_capsule(const ControllerSettings& settings, bool crouched);

}  // namespace traceur
