// Tiles and links as bytes. A reader refuses whatever could take a query out of bounds.
#include <algorithm>

#include "world/saving/fields.hpp"
#include "world/saving/navigation_record.hpp"

namespace traceur {

void transfer(Archive& archive, BuildItem& piece) {
  auto& [agent_type, tile, links] = piece;
  archive(agent_type, tile.x, tile.z, links);
  // No place is in a tile so far out, and its neighbours' numbers could overflow.
  constexpr std::int32_t furthest = 1 << 30;
  archive.expect(std::min(tile.x, tile.z) > -furthest && std::max(tile.x, tile.z) < furthest, "a tile is out of range");
}

void transfer(Archive& archive, RoutePoint& point) {
  [[maybe_unused]] auto& [place, passage, move, gait, forward, moves, falls, heading, run_up, seconds, path, mode,
                          traverse, jumps, crouches, mounts, winds, shimmies] = point;
  archive(place, passage, move, gait, forward, moves, falls, heading, run_up, seconds, path);
  if (passage == Passage::mode) archive(traverse, jumps);
  if (archive.version() >= 2 && passage != Passage::walk) archive(crouches, mounts, winds, shimmies);
  archive.expect(std::abs(shimmies) <= 1, "a link goes to no side");
}

void transfer(Archive& archive, RoutePoint& point, const ModeSet& modes) {
  archive(point);
  if (point.passage == Passage::mode) transfer(archive, point.mode, modes);
}

template <typename T, std::size_t Size>
static void transfer(Archive& archive, std::array<T, Size>& items) {
  for (T& item : items) archive(item);
}

void transfer(Archive& archive, TileSource& source) {
  auto& [triangles, stamp, block_stamps] = source;
  transfer_list(archive, triangles, ~0U, [&](TileSource::Triangle& triangle) {
    for (Vec3& corner : triangle) archive(corner);
  });
  archive(stamp, block_stamps);
}

namespace {

// Metres: far wider than any body's tile, and than any link.
constexpr double widest_tile = 2000;
constexpr double widest_box = 20000;

// On the map.
void transfer_box(Archive& archive, Box& box) {
  archive(box.low.x, box.low.z, box.high.x, box.high.z);
  archive.expect(std::max(box.high.x - box.low.x, box.high.z - box.low.z) < widest_box, "a box is too large");
}

void transfer_polygon(Archive& archive, Polygon& polygon) {
  auto& [corners, beyond, size] = polygon;
  archive(size);
  if (!archive.expect(size >= 3 && size <= Polygon::max_corners, "a polygon has too few or too many corners")) return;
  for (std::size_t corner = 0; corner < size; ++corner) archive(corners[corner], beyond[corner]);
}

bool is_sound(const Tile& tile) {
  const auto is_joined = [&](const Polygon& polygon) {
    for (std::size_t edge = 0; edge < polygon.size; ++edge) {
      const std::uint16_t beyond = polygon.beyond[edge];
      const Vec3 run = flat(polygon.corner_after(edge) - polygon.corners[edge]);
      const bool is_seam = beyond >= Polygon::seam && beyond < Polygon::seam + tile_sides.size();
      if (glm::length(polygon.corners[edge] * Vec3(1, 0, 1)) > widest_tile || !(glm::length(run) > 1e-4F) ||
          (is_seam ? run[beyond % 2 == 0 ? 2 : 0] == 0 : beyond != Polygon::wall && beyond >= tile.polygons.size()))
        return false;
    }
    return true;
  };
  return std::ranges::all_of(tile.polygons, is_joined) &&
         std::ranges::all_of(tile.details, [&](const Tile::Detail& one) {
           return std::uint64_t{one.first} + one.count <= tile.detail_triangles.size();
         });
}

void transfer_tile(Archive& archive, Tile& tile) {
  // The key is its piece's, and the rest follows.
  [[maybe_unused]] auto& [key, origin, source_box, source_stamp, block_stamps, polygons, details, detail_triangles,
                          seams, shape_stamp] = tile;
  archive(origin, source_stamp, block_stamps);
  transfer_box(archive, source_box);
  source_box = at_any_height(source_box);
  transfer_list(archive, polygons, Polygon::seam, [&](Polygon& polygon) { transfer_polygon(archive, polygon); });
  details.resize(polygons.size());
  for (Tile::Detail& detail : details) archive(detail.first, detail.count);
  transfer_list(archive, detail_triangles, ~0U, [&](TileSource::Triangle& triangle) {
    for (Vec3& corner : triangle) archive(corner);
  });
  if (archive.reading() && archive.ok() && archive.expect(is_sound(tile), "a tile is not possible")) tile.index();
}

// Only what a later build may use again.
void transfer_trial(Archive& archive, LinkTrial& trial, const ModeSet& modes) {
  auto& [start, attempts, box, stamp, questions] = trial;
  transfer(archive, start, modes);
  transfer_list(archive, attempts, ~0U, [&](Attempt& attempt) {
    archive(attempt.outcome);
    if (attempt.outcome == Attempt::Outcome::arrived) transfer(archive, attempt.way, modes);
  });
  transfer_box(archive, box);
  archive(stamp);
  transfer_list(archive, questions, ~0U, [&](LinkTrial::Question& question) {
    auto& [place, reach, answer] = question;
    archive(place, reach.aside, reach.below, reach.above, answer);
    archive.expect(reach.aside < widest_tile && overlap(at_any_height(widened(trial.box, widest_tile)), {place, place}),
                   "a trial is not possible");
  });
}

}  // namespace

void transfer(Archive& archive, LinkTrial::Start& start, const ModeSet& modes) {
  auto& [place, heading, run_up, path, forward, mode, offer, perch, landing, manner, side] = start;
  archive(place, heading, run_up, path, forward, perch, landing, manner, side);
  archive.expect(std::abs(glm::length(heading) - 1) < 0.01F && std::abs(side) <= 1, "a start is not possible");
  transfer(archive, mode, modes);
  if (mode == default_mode) return;
  auto& [from, way, gait, traverse, jump_after] = offer;
  archive(from, way, gait, traverse, jump_after);
}

void transfer(Archive& archive, TileLinks& links, const ModeSet& modes) {
  [[maybe_unused]] auto& [all, firsts, shape, trials, has_trials, box, stamp, moves] = links;
  transfer_list(archive, all, ~0U, [&](Link& link) {
    auto& [from, to, to_tile, to_polygon, to_shape] = link;
    BuildItem end{.tile = to_tile};
    archive(from, end, to_polygon, to_shape);
    to_tile = end.tile;
    transfer(archive, to, modes);
    archive.expect(to.passage != Passage::walk && to.seconds >= 0 && glm::distance(from, to.place) < widest_box &&
                       std::abs(glm::length(to.heading) - 1) < 0.01F,
                   "a link is not possible");
  });
  transfer_list(archive, firsts);
  archive.expect(std::ranges::is_sorted(firsts) && (firsts.empty() || firsts.back() == all.size()),
                 "links are out of order");
  transfer_list(archive, trials, ~0U, [&](LinkTrial& trial) { transfer_trial(archive, trial, modes); });
  transfer_box(archive, box);
  archive(shape, has_trials, stamp);
}

void transfer_contents(Archive& archive, NavTileSet::Entry& entry, const ModeSet& modes, Allocator* host) {
  // A writer works on a copy, since others may be reading the piece.
  if (entry.piece.links) {
    TileLinks links = entry.links ? *entry.links : TileLinks(host);
    transfer(archive, links, modes);
    if (archive.reading()) entry.links = share_hosted<TileLinks>(host, std::move(links));
  } else {
    Tile tile = entry.tile ? *entry.tile : Tile(host);
    tile.key = entry.piece.tile;
    transfer_tile(archive, tile);
    if (archive.reading()) entry.tile = share_hosted<Tile>(host, std::move(tile));
  }
}

void transfer_pieces(Archive& archive, NavTileSet& pieces, const ModeSet& modes, Allocator* host) {
  transfer_list(archive, pieces.entries, ~0U, [&](NavTileSet::Entry& entry) {
    archive(entry.piece);
    transfer_contents(archive, entry, modes, host);
  });
  expect_in_order(archive, pieces);
}

void expect_in_order(Archive& archive, const NavTileSet& pieces) {
  const auto is_misplaced = [](const NavTileSet::Entry& a, const NavTileSet::Entry& b) { return !(a.piece < b.piece); };
  archive.expect(std::ranges::adjacent_find(pieces.entries, is_misplaced) == pieces.entries.end(),
                 "the tiles are out of order");
}

}  // namespace traceur
