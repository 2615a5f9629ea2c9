// Finds where a player can go in a level, and what a designer should look at. It is the target traceur::audit, and
// docs/guides/levels.md defines each kind of finding. Metres. Any thread may call these functions.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "traceur/core/enum.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/io/scenario.hpp"
#include "traceur/traversal/refusal.hpp"

namespace traceur::audit {

enum class Kind : std::uint8_t { trap, escape, near_miss, move };
inline constexpr std::array all_kinds{Kind::trap, Kind::escape, Kind::near_miss, Kind::move};

inline std::string_view name_of(Kind kind) { return enum_name(kind); }

/// The moves whose places are listed. The rest only go on from one of these.
inline constexpr std::array<std::string_view, 17> listed_moves{
    "hurdle",    "vault", "wall_vault", "mantle", "climb",    "slide",       "roll",    "leap", "hang",
    "hang_leap", "ledge", "wall_cling", "ladder", "wall_run", "slope_slide", "balance", "swim"};

/// What a player's hands do, from one tick on.
struct Cue {
  std::uint32_t tick = 0;
  Vec2 move{0.0F};
  bool walk = false;
  bool sprint = false;
  bool crouch = false;
  bool traverse = false;
  /// Presses.
  bool jump = false;
  bool drop = false;
  friend bool operator==(const Cue&, const Cue&) = default;
};

/// A piece of play, at the default tick rate.
struct Script {
  Point position{0.0};
  float yaw = 0;
  std::vector<Cue> cues;
  std::uint32_t ticks = 0;
};

struct Finding {
  Kind kind = Kind::move;
  /// Such as "trap-1", "near_miss-2" or "vault-3".
  std::string id;
  /// One of `listed_moves`; empty for a trap or an escape.
  std::string move;
  /// For a person to read.
  std::string text;
  /// Where its script shows it; and all the spots that were merged into it.
  Point place{0.0};
  std::vector<Point> spots;
  /// The name of the material there: any bytes.
  std::string surface;
  bool reachable = true;
  /// Square metres of mesh in a trap.
  double area = 0;
  /// For a near miss.
  std::optional<Refusal> refusal;
  Script script;
};

enum class Access : std::uint8_t {
  open,     ///< It can be reached from a start, and a start can be reached from it.
  one_way,  ///< It can be reached and left, but there is no way back to a start.
  trap,
  unreached,
};

/// Part of the navigation mesh, all of which can be walked to from any of it.
struct Floor {
  using Outline = InlineList<Point, 6>;

  std::vector<Outline> polygons;
  /// Square metres.
  double area = 0;
  Access access = Access::unreached;
};

/// A place to stand that is too small for the mesh. Only those that were reached are known.
struct Perch {
  Point place{0.0};
  Access access = Access::open;
};

struct Report {
  /// Settled onto the floor.
  std::vector<LevelStart> starts;
  /// In order of kind.
  std::vector<Finding> findings;
  std::vector<Floor> floors;
  std::vector<Perch> perches;

  std::size_t count(Kind kind) const;
  /// Square metres.
  double area(Access access) const;
  double reached_area() const { return area(Access::open) + area(Access::one_way) + area(Access::trap); }
};

/// Findings inside a volume of this type are left out.
inline constexpr Name no_audit_volume = "no_audit";

struct Request {
  /// At least one.
  std::vector<LevelStart> starts;
  Tuning tuning;
  /// The game's own. Their links count as ways, so a place that a zip line leaves is no trap.
  std::vector<MovementMode> modes;
  /// May be null. It changes no result.
  TaskRunner* tasks = nullptr;
  /// Called on the caller's thread. The total of a stage may grow as it goes.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> progress;
};

/// The errors do not name the level's file.
Result<Report> audit_level(const Level& level, const Request& request);

/// One character, "player", shows the finding.
Scenario scenario_of(const Finding& finding, const LevelFile& level, const Tuning& tuning);

/// One HTML file that needs no other and has no script. `title` may be any bytes.
std::string page_of(const Report& report, const Level& level, std::string_view title);
std::string json_of(const Report& report, const Level& level, std::string_view title);

}  // namespace traceur::audit
