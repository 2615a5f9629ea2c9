// Which tiles and links a world's agents may use so far, and which they wait for. Whether the tile cache happens to
// hold a piece must not change a result, so the waiting is kept here, as state, and is counted in work.
#pragma once

#include <tuple>

#include "navigation/mesh/tile.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

/// One tile's mesh, or its links, for one kind of agent type.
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

struct NavBuildQueue {
  struct Entry {
    BuildItem piece;
    bool ordered = false;
    bool made = false;
    /// The tick on which it was last made, and the shape that its tile had then.
    std::uint64_t made_on = 0;
    std::uint64_t shape = 0;
  };
  struct Job {
    BuildItem piece;
    /// The index of the character whose body and moves it is made with.
    std::uint32_t character = 0;
    /// Of a tile's links: the trials that have been paid for.
    std::uint32_t trials_done = 0;
  };

  explicit NavBuildQueue(Allocator* host = nullptr) : entries(host), jobs(host) {}

  /// Null unless it has been made.
  const Entry* find(const BuildItem& piece) const;
  bool is_ordered(const BuildItem& piece) const;
  /// Adds a job, unless the piece has one.
  void order(const BuildItem& piece, std::uint32_t character);
  /// These two are for a job that is about to be taken off `jobs`.
  void finish(const BuildItem& piece, std::uint64_t shape, std::uint64_t tick);
  void cancel(const BuildItem& piece);
  /// Takes many pieces at once, each of them once, and drops their jobs.
  void enter(std::span<const Entry> made);

  /// In order of piece.
  Vector<Entry> entries;
  /// The oldest first.
  Vector<Job> jobs;
  /// Trials' worth of work that may still be done; below 0 after a tile of many triangles.
  float credit = 0;
};

}  // namespace traceur
