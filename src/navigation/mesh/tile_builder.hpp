// Makes a tile with Recast, in steps that are each a small share of a frame.
#pragma once

#include <memory>

#include "navigation/mesh/tile.hpp"

namespace traceur {

class TileBuilder {
 public:
  TileBuilder(const MeshSettings& settings, TileKey key, const TileSource& source, Allocator* host);
  TileBuilder(TileBuilder&&) noexcept;
  TileBuilder& operator=(TileBuilder&&) noexcept;
  ~TileBuilder();

  /// Does the next step, and returns its work.
  Work advance();
  /// Null until the last step. Where Recast can make nothing of the source, the tile is empty.
  std::shared_ptr<const Tile> tile() const;

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace traceur
