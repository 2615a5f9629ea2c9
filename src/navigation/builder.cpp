#include "navigation/builder.hpp"

#include <algorithm>

namespace traceur {
namespace {

// In surveys that take as long: a tile that has any triangles, and each of those; and a tile that has none.
constexpr float tile_work = 25;
constexpr float triangle_work = 0.01F;
constexpr float empty_tile_work = 0.1F;

float work_for(const Tile& tile) {
  return tile.triangle_count == 0 ? empty_tile_work
                                  : tile_work + triangle_work * static_cast<float>(tile.triangle_count);
}

template <typename Visit>
void for_each_round(TileKey key, const Visit& visit) {
  for (int around = 0; around < 9; ++around) visit(TileKey{key.x + around % 3 - 1, key.z + around / 3 - 1});
}

}  // namespace

Builder::Builder(Atlas& atlas, Allocator* host)
    : atlas_(atlas), starts_(host), draft_{.surveys = Vector<Survey>(host)} {}

bool Builder::advance(const Traveller& traveller, Ledger::Job& job, Ledger& ledger, std::uint64_t tick) {
  Chart chart(atlas_, 0, traveller);
  const TileKey key = job.piece.tile;
  if (job.piece.links) {
    open_draft(chart, job.piece);
    const std::size_t first = std::min<std::size_t>(job.surveyed, starts_.size());
    const std::size_t count = std::min(starts_.size() - first, static_cast<std::size_t>(std::ceil(ledger.credit)));
    survey(traveller, first, count);
    ledger.credit -= static_cast<float>(count);
    job.surveyed = static_cast<std::uint32_t>(first + count);
    if (job.surveyed < starts_.size()) return false;
    Chart(atlas_, 0, traveller).links(key, &draft_);
    draft_.surveys.clear();
  } else {
    ledger.credit -= work_for(chart.tile(key));
  }
  ledger.finish(job.piece, Chart(atlas_, 0, traveller).tile(key).shape_stamp, tick);
  return true;
}

void Builder::open_draft(Chart& chart, const Piece& piece) {
  // Two tables that differ only in their montages have one piece, but not the same surveys.
  const bool is_same = piece == piece_ && chart.moves == draft_.moves;
  const std::uint64_t edition = chart.surveyor.scene.revision();
  if (!is_same) draft_.surveys.clear();
  if (!is_same || edition != edition_) starts_ = survey_starts(chart, piece.tile);
  piece_ = piece;
  edition_ = edition;
  draft_.moves = chart.moves;
}

void Builder::survey(const Traveller& traveller, std::size_t first, std::size_t count) {
  const TileLinks* before = Chart(atlas_, 0, traveller).last_links(piece_.tile);
  // A rollback pays for the same surveys again, and they take the places of those that it undid.
  draft_.surveys.resize(first + count);
  atlas_.for_each(count, [&](std::size_t item, std::size_t worker) {
    Chart chart(atlas_, worker, traveller);
    draft_.surveys[first + item] = survey_again(chart, starts_[first + item], before);
  });
  atlas_.collect();
}

void Builder::build(const Traveller& traveller, std::span<const TileKey> keys, Ledger& ledger, std::uint64_t tick) {
  Vector<TileKey> meshed(starts_.get_allocator());
  for (const TileKey key : keys) for_each_round(key, [&](TileKey near) { meshed.push_back(near); });
  std::ranges::sort(meshed, {}, [](TileKey key) { return std::pair(key.z, key.x); });
  meshed.erase(std::unique(meshed.begin(), meshed.end()), meshed.end());
  atlas_.build(traveller, meshed, false);
  atlas_.build(traveller, keys, true);

  Chart chart(atlas_, 0, traveller);
  Vector<Ledger::Entry> made(starts_.get_allocator());
  const auto add = [&](TileKey key, bool links) {
    made.push_back({chart.piece(key, links), false, true, tick, chart.tile(key).shape_stamp});
  };
  for (const TileKey key : meshed) add(key, false);
  for (const TileKey key : keys) add(key, true);
  ledger.enter(made);
}

void order_piece(Chart& chart, const Piece& piece, std::uint32_t character, Ledger& ledger) {
  if (piece.links) {
    for_each_round(piece.tile, [&](TileKey near) {
      const Piece mesh = chart.piece(near, false);
      if (ledger.find(mesh) == nullptr) ledger.order(mesh, character);
    });
  }
  ledger.order(piece, character);
}

}  // namespace traceur
