// Sixty-four bits that stand for the contents of a definition, on every platform and in every release.
#pragma once

#include "traceur/world/character.hpp"

namespace traceur {

std::uint64_t fingerprint_of(const Montage& montage);
std::uint64_t fingerprint_of(const MoveTable& table);
std::uint64_t fingerprint_of(const PathKind& kind);
std::uint64_t fingerprint_of(const std::vector<PathKind>& kinds);
std::uint64_t fingerprint_of(const Weapon& weapon);
/// What the same table had when the built-in rows and montages were those of snapshots of version 1.
std::uint64_t version_1_fingerprint_of(const MoveTable& table);
/// It covers the nodes, their attributes and the keys. It cannot cover the code of a game's node.
std::uint64_t fingerprint_of(const Tree& tree);

/// The places in a kind that hold a montage, in a fixed order. A path tells its montages apart by their addresses.
std::array<const MontageRef*, 7> montages_of(const PathKind& kind);
/// The first of those that holds `montage` itself, or their count.
std::size_t place_in(const PathKind& kind, const MontageRef& montage);

}  // namespace traceur
