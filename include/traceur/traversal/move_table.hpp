// The move table: which montage serves which obstacle. Metres, seconds and degrees. Any thread may call these
// functions, and any number may read a value that none is changing.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "traceur/core/enum.hpp"
#include "traceur/core/setting.hpp"
#include "traceur/movement/state.hpp"
#include "traceur/timeline/montage.hpp"

namespace traceur {

/// docs/guides/parkour.md describes each.
enum class MoveKind : std::uint8_t {
  hurdle,
  vault,
  wall_vault,
  mantle,
  climb,
  slide,
  roll,
  leap,         ///< Over a gap in the floor.
  hang,         ///< Catching an edge from the air.
  hang_down,    ///< From a top into a hang.
  shimmy,       ///< One reach along an edge.
  hang_corner,  ///< Round an inside or an outside corner.
  hang_leap,    ///< To another hold, above or beside.
  hang_climb,   ///< From a hang onto the top.
  hang_vault,   ///< From a hang over a thin top.
};
inline constexpr auto all_move_kinds = [] {
  std::array<MoveKind, enum_count<MoveKind>> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<MoveKind>(i);
  return all;
}();

/// All that the rest of the library knows of a kind of move.
struct MoveTraits {
  /// What it gets past, and so what a row's ranges measure.
  enum class Subject : std::uint8_t {
    top,      ///< An obstacle, which it goes over or onto.
    opening,  ///< A gap under an obstacle.
    fall,
    chasm,  ///< A gap in the floor.
    edge,   ///< A hold for the hands.
  };
  enum class Ending : std::uint8_t { on_floor, on_top, hanging };

  State state = State::idle;
  Subject subject = Subject::top;
  Ending ending = Ending::on_floor;
  /// It can be made with a weapon in hand.
  bool frees_hands = false;
  /// It begins a hang, and does not go on with one.
  bool begins_hang = false;
};
const MoveTraits& traits_of(MoveKind kind);
/// Whether there is a move, and that is what it gets past.
inline bool is_about(std::optional<MoveKind> kind, MoveTraits::Subject subject) {
  return kind && traits_of(*kind).subject == subject;
}

/// As the enumerator is spelt; and back.
std::string_view name_of(MoveKind kind);
std::optional<MoveKind> move_kind_named(std::string_view name);

/// The warp targets that a plan supplies: the near edge (for a slide, the floor under it); the far edge (for a move
/// that ends on top, the near edge again); and where the feet come down. A roll has only the yaw of the first.
/// For a move in a hang they are the old grip, the corner, and the new grip.
inline constexpr Name start_target = "start";
inline constexpr Name middle_target = "middle";
inline constexpr Name end_target = "end";

/// For a range with no upper end, or a measure that found no end.
/// Under -ffast-math, test for it with is_finite().
inline constexpr float unlimited = std::bit_cast<float>(0x7F800000U);

/// Both ends count as inside.
struct Range {
  float low = 0;
  float high = unlimited;
  friend bool operator==(Range, Range) = default;
};

/// One way to make a move. For a leap and for hanging, docs/guides/parkour.md says what each range measures.
struct MoveRow {
  MoveKind kind = MoveKind::vault;
  /// Metres from the feet to the face, along the heading.
  Range distance;
  /// Metres: of the near edge above the floor; for a slide, of the gap; for a roll, of the fall.
  Range height;
  /// Metres: of the top; for a slide, of the roof over the gap.
  Range depth;
  /// Metres a second.
  Range speed;
  /// Metres of free height over the top, at least.
  float room = 0;
  /// Metres of top from side to side, at least.
  float width = 0;
  Name montage;
  /// Where the montage starts; empty for its beginning.
  Name section;
  float rate = 1;
  /// Asks the camera to stay where it is during the move.
  bool hold_camera = false;

  friend bool operator==(const MoveRow&, const MoveRow&) = default;
};

/// Shared and immutable once a character has it.
struct MoveTable {
  static constexpr std::size_t max_rows = 256;

  /// Metres ahead of the feet in which obstacles are seen. More starts moves from further away.
  float look_ahead = 1.8F;
  /// Degrees off square at which an obstacle is still taken. Much more grabs walls that the player runs along.
  float max_angle = 45.0F;
  /// Metres that a landing may lie below the start.
  float max_drop = 3.0F;
  /// Metres a second at which an obstacle may move against the character's ground. Much more drags the run-up along.
  float max_obstacle_speed = 2.0F;
  /// The first row whose ranges hold and whose path is clear is taken.
  std::vector<MoveRow> rows;
  /// What the rows name.
  std::vector<MontageRef> montages;
  /// Seconds for which `traverse` still counts after it is let go. Much more takes moves that were not meant.
  float press_buffer = 0.2F;
  /// Metres. With the stick at rest, it gets onto a top so deep, where it would otherwise go over.
  float mount_depth = 0.6F;
};

/// The built-in rows and montages, for a character 1.8 m tall.
MoveTable default_move_table();
/// `table` for a body `factor` times as large: lengths grow by `factor`, and speeds by its square root.
MoveTable scaled(MoveTable table, float factor);
/// Null if the table has none of that name.
MontageRef find_montage(const MoveTable& table, const Name& name);

/// The table's own numbers, with their limits.
std::span<const Setting<MoveTable>> move_table_settings();
/// The message starts with the key at fault.
Result<> validate(const MoveRow& row, const MoveTable& table);
/// Checks the numbers, the montages and every row.
Result<> validate(const MoveTable& table);

}  // namespace traceur
