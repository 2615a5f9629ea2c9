// What is on order for a world's tile set, and how far it has got. It is state.
#pragma once

#include "navigation/mesh/tile_set.hpp"

namespace traceur {

struct NavBuildQueue {
  /// To make a piece, or to check it and make it again if the level has changed there.
  struct Job {
    BuildItem piece;
    /// The index of the character whose body and moves it is made with.
    std::uint32_t character = 0;
    /// The last change that it allows for.
    std::uint64_t change = 0;
  };

  explicit NavBuildQueue(Allocator* host = nullptr) : meshes(host), links(host), starts(host), draft(host) {}

  /// Whether every job that was ordered up to that change is done.
  bool has_caught_up(std::uint64_t change) const {
    return (meshes.empty() || meshes.front().change > change) && (links.empty() || links.front().change > change);
  }

  /// The first links begin again.
  void clear_draft() {
    parts = 0;
    has_starts = false;
    starts.clear();
    draft = TileLinks(starts.get_allocator().host);
  }

  /// The oldest first. The first of each may be under way.
  Vector<Job> meshes;
  Vector<Job> links;
  /// Of the mesh that is under way: its triangles, or null; and the steps that have been paid for.
  std::shared_ptr<const TileSource> source;
  std::uint32_t steps = 0;
  /// Of the links that are under way: the parts of the tile whose starts have been chosen, and whether that is all;
  /// those starts; and the trials that have been made.
  std::uint32_t parts = 0;
  bool has_starts = false;
  Vector<LinkTrial::Start> starts;
  TileLinks draft;
  /// Work that may still be done; below 0 after a long step.
  float credit = 0;
};

}  // namespace traceur
