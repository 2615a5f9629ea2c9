#include "traceur/traversal/move_table.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "traceur/core/text.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

Result<> check(std::string_view key, Range range, float least = 0) {
  if (range.low >= least && range.low < unlimited && range.high >= range.low) return {};
  return fail(std::string(key) + " runs from " + short_text(range.low) + " to " + short_text(range.high) +
              ", and must start at " + short_text(least) + " or more and not end before it starts");
}

Result<> check_montage(const MoveRow& row, const MoveTable& table) {
  const MontageRef montage = find_montage(table, row.montage);
  if (!montage) {
    std::string known;
    for (const MontageRef& other : table.montages) {
      if (other) known += (known.empty() ? "" : ", ") + quoted_text(other->name);
    }
    return fail("montage " + quoted_text(row.montage) + " is unknown; the table has " +
                (known.empty() ? "none" : known));
  }
  const Result<float> start = section_time(*montage, row.section);
  if (!start) return fail(start.error().message);
  const bool lands = std::any_of(montage->warps.begin(), montage->warps.end(), [&](const WarpWindow& window) {
    return window.target == end_target && window.translation && window.end > *start;
  });
  if (lands == is_about(row.kind, MoveTraits::Subject::fall)) {
    return fail("montage " + quoted_text(row.montage) + " cannot serve a " + std::string(name_of(row.kind)) +
                ", which " + (lands ? "has no" : "needs a warp window for the") + " target " + quoted_text(end_target));
  }
  const bool ends_in_air = airborne_at(*montage, std::nextafter(end_time(*montage, *start), 0.0F));
  if (ends_in_air != (traits_of(row.kind).ending == MoveTraits::Ending::hanging)) {
    return fail("montage " + quoted_text(row.montage) + " cannot serve a " + std::string(name_of(row.kind)) +
                ", which ends " + (ends_in_air ? "on the ground" : "in the air"));
  }
  return {};
}

}  // namespace

std::optional<MoveKind> move_kind_named(std::string_view name) {
  for (const MoveKind kind : all_move_kinds) {
    if (name_of(kind) == name) return kind;
  }
  return std::nullopt;
}

MoveTable scaled(MoveTable table, float factor) {
  const auto scale = [](Range& range, float by) { range = {range.low * by, range.high * by}; };
  table.look_ahead *= factor;
  table.max_drop *= factor;
  table.mount_depth = std::min(table.mount_depth * factor, 10000.0F);
  table.max_obstacle_speed *= std::sqrt(factor);
  for (MoveRow& row : table.rows) {
    for (Range* length : {&row.distance, &row.height, &row.depth}) scale(*length, factor);
    scale(row.speed, std::sqrt(factor));
    row.room *= factor;
    row.width *= factor;
  }
  return table;
}

MontageRef find_montage(const MoveTable& table, const Name& name) {
  const auto found = std::find_if(table.montages.begin(), table.montages.end(),
                                  [&](const MontageRef& montage) { return montage && montage->name == name; });
  return found == table.montages.end() ? nullptr : *found;
}

std::span<const Setting<MoveTable>> move_table_settings() {
  static constexpr std::array<Setting<MoveTable>, 6> list{{
      {"look_ahead", &MoveTable::look_ahead, 0.1F, 25, "m"},
      {"max_angle", &MoveTable::max_angle, 0, 75, "degrees"},
      {"max_drop", &MoveTable::max_drop, 0, 50, "m"},
      {"max_obstacle_speed", &MoveTable::max_obstacle_speed, 0, 50, "m/s"},
      {"press_buffer", &MoveTable::press_buffer, 0, 1, "s"},
      {"mount_depth", &MoveTable::mount_depth, 0, 10000, "m"},
  }};
  return list;
}

Result<> validate(const MoveRow& row, const MoveTable& table) {
  for (const Result<>& checked :
       {check("distance", row.distance),
        check("height", row.height, is_about(row.kind, MoveTraits::Subject::chasm) ? -100.0F : 0.0F),
        check("depth", row.depth), check("speed", row.speed), check_range("room", row.room, 0, 100, "m"),
        check_range("width", row.width, 0, 100, "m"), check_range("rate", row.rate, 0.1F, 10, ""),
        check_montage(row, table)}) {
    if (!checked) return checked;
  }
  return {};
}

Result<> validate(const MoveTable& table) {
  if (Result<> checked = check_ranges(table, move_table_settings()); !checked) return checked;
  if (table.rows.size() > MoveTable::max_rows) {
    return fail("the table has " + std::to_string(table.rows.size()) + " rows, and the limit is " +
                std::to_string(MoveTable::max_rows));
  }
  for (const MontageRef& montage : table.montages) {
    if (!montage) return fail("the table holds a null montage");
    if (Result<> checked = validate(*montage); !checked) return checked;
  }
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (Result<> checked = validate(table.rows[i], table); !checked) {
      return fail("row " + std::to_string(i + 1) + ": " + checked.error().message);
    }
  }
  return {};
}

}  // namespace traceur
