#include "navigation/mesh/tile_set.hpp"

#include <algorithm>

namespace traceur {

const NavTileSet::Entry* NavTileSet::find(const BuildItem& piece) const {
  const auto place = std::ranges::lower_bound(entries, piece, std::less{}, &Entry::piece);
  return place != entries.end() && place->piece == piece ? &*place : nullptr;
}

NavTileSet::Entry& NavTileSet::at(const BuildItem& piece) {
  const auto place = std::ranges::lower_bound(entries, piece, std::less{}, &Entry::piece);
  return place != entries.end() && place->piece == piece ? *place : *entries.insert(place, {piece});
}

void NavTileSet::note_change(const Box& box, bool meshes) {
  ++changes;
  for (Entry& entry : entries) {
    const bool is_touched = !entry.is_made() || (entry.tile && overlap(entry.tile->source_box, at_any_height(box))) ||
                            (entry.links && overlap(entry.links->box, at_any_height(box)));
    if (is_touched && (meshes || entry.piece.links)) entry.changed = changes;
  }
}

}  // namespace traceur
