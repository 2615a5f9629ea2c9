// The tiles and the links that a world's agents use. They are state, and not a cache, since they lag behind the level:
// one that the level may have left behind goes on serving until it has been made again.
#pragma once

#include <tuple>

#include "navigation/links/links.hpp"

namespace traceur {

/// One tile's mesh, or its links, for one agent type.
struct BuildItem {
  /// A hash of the agent type that is the same in every process.
  std::uint64_t agent_type = 0;
  TileKey tile;
  bool links = false;

  friend bool operator==(const BuildItem&, const BuildItem&) = default;
  friend bool operator<(const BuildItem& a, const BuildItem& b) {
    return std::tie(a.agent_type, a.tile.z, a.tile.x, a.links) < std::tie(b.agent_type, b.tile.z, b.tile.x, b.links);
  }
};

/// Its clock counts the changes to the level.
struct NavTileSet {
  struct Entry {
    BuildItem piece;
    /// Whichever the piece is; null until it is first made.
    std::shared_ptr<const Tile> tile;
    std::shared_ptr<const TileLinks> links;
    /// The last change that may have touched it, and the last that it is known to allow for.
    std::uint64_t changed = 0;
    std::uint64_t checked = 0;
    /// It has a job in the build queue.
    bool ordered = false;

    bool is_made() const { return tile || links; }
    /// Whether it allows for every change up to that one.
    bool is_checked(std::uint64_t change) const { return checked >= std::min(changed, change); }
  };

  explicit NavTileSet(Allocator* host = nullptr) : entries(host) {}

  const Entry* find(const BuildItem& piece) const;
  /// Adds it if need be.
  Entry& at(const BuildItem& piece);
  /// Counts a change within `box` on the map; to the markup alone, unless it touches `meshes`.
  void note_change(const Box& box, bool meshes);

  /// In order of piece.
  Vector<Entry> entries;
  std::uint64_t changes = 1;
  /// The count of changes when a piece was last replaced by another.
  std::uint64_t replaced = 0;
};

inline constexpr Box everywhere{Point(-HUGE_VAL), Point(HUGE_VAL)};

}  // namespace traceur
