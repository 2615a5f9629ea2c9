// Makes what a ledger has on order, a little on each tick. A job costs the same whatever the atlas already holds.
#pragma once

#include "navigation/chart.hpp"

namespace traceur {

class Builder {
 public:
  Builder(Atlas& atlas, Allocator* host);

  /// Spends the ledger's credit, which must be above 0, on a job whose piece is for `traveller`. Returns whether the
  /// job is finished.
  bool advance(const Traveller& traveller, Ledger::Job& job, Ledger& ledger, std::uint64_t tick);
  /// Makes these tiles and their links at once, and enters them.
  void build(const Traveller& traveller, std::span<const TileKey> keys, Ledger& ledger, std::uint64_t tick);

 private:
  void open_draft(Chart& chart, const Piece& piece);
  void survey(const Traveller& traveller, std::size_t first, std::size_t count);

  Atlas& atlas_;
  /// The links that are under way: whose they are, the edition of the level that `starts_` were chosen in, and the
  /// surveys so far. All of it is only a cache.
  Piece piece_;
  std::uint64_t edition_ = 0;
  Vector<Survey::Start> starts_;
  TileLinks draft_;
};

/// Orders a piece, after the tiles round it that its links are likely to look at.
void order_piece(Chart& chart, const Piece& piece, std::uint32_t character, Ledger& ledger);

}  // namespace traceur
