// What the reader and the writer of scenarios share.
#pragma once

#include <array>

#include "formats/toml_value.hpp"
#include "traceur/io/scenario.hpp"

namespace traceur::io {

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
/// From the keys `keys`, `loop` and `ease` of a body's table.
BodyTrack read_track(const Value& body);
/// Those keys, each after `separator`; empty for a fixed body.
std::string track_text(const BodyTrack& track, std::string_view separator);
Vec2 read_direction(const Value& value, float limit);
/// In TOML, a key below a [[table]] belongs to that table.
void refuse_stray_top_keys(const Value& table, std::string_view except = {});

/// The tables [[path_kind]], [[path]] and [[volume]].
void read_markup(const Value& root, Scenario& scenario);
std::string markup_text(const Scenario& scenario);
/// The built-in ones as the scenario has changed them, and then its own.
std::vector<PathKind> path_kinds_of(const Scenario& scenario);
Result<> add_markup(const Scenario& scenario, World& world, std::vector<PathId>& paths, std::vector<VolumeId>& volumes);
/// The same for the markup in the levels' own files.
Result<> add_markup(std::span<const Level> levels, World& world, std::vector<PathId>& paths,
                    std::vector<VolumeId>& volumes);
/// Gives each character that names a start its place and its yaw.
Result<> place_at_starts(std::span<const Level> levels, Scenario& scenario);

}  // namespace traceur::io
