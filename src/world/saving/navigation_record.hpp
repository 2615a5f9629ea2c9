// Navigation's part of a snapshot, and a saved navmesh.
#pragma once

#include "navigation/navigation_system.hpp"
#include "world/saving/archive.hpp"

namespace traceur {

void transfer(Archive& archive, Agent& agent, const ModeSet& modes);
/// All but the agents. A writer leaves out the pieces that `is_implied`, and a reader lists them in `implied`.
void transfer_navigation(Archive& archive, NavigationState& navigation, const ModeSet& modes,
                         const std::vector<bool>& is_implied, std::vector<ImpliedPiece>& implied);

// In navmesh_record.cpp.
void transfer(Archive& archive, BuildItem& piece);
void transfer(Archive& archive, RoutePoint& point, const ModeSet& modes);
void transfer(Archive& archive, TileSource& source);
void transfer(Archive& archive, LinkTrial::Start& start, const ModeSet& modes);
void transfer(Archive& archive, TileLinks& links, const ModeSet& modes);
/// The mesh or the links of an entry that has its piece. A reader's are in the memory of `host`.
void transfer_contents(Archive& archive, NavTileSet::Entry& entry, const ModeSet& modes, Allocator* host);
/// A set whose pieces are all made, with nothing else about them.
void transfer_pieces(Archive& archive, NavTileSet& pieces, const ModeSet& modes, Allocator* host);
void expect_in_order(Archive& archive, const NavTileSet& pieces);

/// The fields of a point of a route, but for its mode.
void transfer(Archive& archive, RoutePoint& point);

}  // namespace traceur
