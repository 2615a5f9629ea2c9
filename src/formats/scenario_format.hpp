// What the reader and the writer of scenarios share.
#pragma once

#include <array>

#include "formats/toml_value.hpp"
#include "traceur/io/scenario.hpp"

namespace traceur::io {

inline constexpr std::size_t max_name_bytes = 255;
inline constexpr float max_health = 1e9F;
inline constexpr float max_yaw = 1e6F;

template <typename Enum, std::size_t Count>
Enum read_enum(const Value& value, const std::array<std::string_view, Count>& names) {
  return static_cast<Enum>(value.choice({names.begin(), names.end()}));
}

/// The number of ticks that start before `seconds`.
inline double ticks_before(double seconds, float tick_rate) {
  // Ticks. A time such as 0.1 s is not exactly six sixtieths, and must not slip to the tick after.
  constexpr double rounding_allowance = 1e-6;
  return std::ceil(seconds * tick_rate - rounding_allowance);
}

Scenario scenario_from(const Value& root);
/// For a file of that name, which is not touched. It may be too large to read back. Throws BadInput.
std::string scenario_text(const Scenario& scenario, const std::filesystem::path& file);
Point read_point(const Value& value);
/// Metres a second.
Vec3 read_velocity(const Value& value);
/// The key `at`. `owner` is what a message calls the table.
double read_time(const Value& entry, std::string_view owner);
/// The level of `owner`, and then its further bodies.
std::vector<LevelFile> read_levels(const Value& owner, std::string_view what);
/// `prefix` goes before the name of each table.
std::string levels_text(std::span<const LevelFile> levels, const std::filesystem::path& file, std::string_view prefix);
/// From the keys `keys`, `loop` and `ease` of a body's table.
BodyTrack read_track(const Value& body);
/// Those keys, each after `separator`; empty for a fixed body.
std::string track_text(const BodyTrack& track, std::string_view separator);
Vec2 read_direction(const Value& value, float limit);
/// In TOML, a key below a [[table]] belongs to that table.
void refuse_stray_top_keys(const Value& table, std::string_view except = {});

/// The tables [[event]]. `tunings` holds each character's so far.
void read_events(const Value& list, class TuningReader& tuning, Scenario& scenario);
std::string event_text(const ScenarioEvent& event, const Scenario& scenario, const std::filesystem::path& file,
                       std::vector<Tuning>& tunings);

/// The tables [[path_kind]], [[path]], [[volume]] and [[surface]].
void read_markup(const Value& root, Scenario& scenario);
std::string markup_text(const Scenario& scenario);
/// The built-in ones as the scenario has changed them, and then its own.
std::vector<PathKind> path_kinds_of(const Scenario& scenario);
Result<> add_markup(const Scenario& scenario, std::span<const BodyId> bodies, World& world, std::vector<PathId>& paths,
                    std::vector<VolumeId>& volumes);
/// The same for the markup in the levels' own files.
Result<> add_markup(std::span<const Level> levels, World& world, std::vector<PathId>& paths,
                    std::vector<VolumeId>& volumes);
/// The scenario's surfaces, for the materials of `levels`, which are the scene's `bodies`.
Result<> set_surfaces(const Scenario& scenario, std::span<const Level> levels, std::span<const BodyId> bodies,
                      World& world);
/// Gives each character that names a start its place and its yaw.
Result<> place_at_starts(std::span<const Level> levels, Scenario& scenario);

}  // namespace traceur::io
