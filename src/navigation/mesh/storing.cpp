// Moves whole pieces into and out of a world's tile set, between ticks: for building ahead, for saved meshes and for
// snapshots.
#include <algorithm>

#include "navigation/navigation_system.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

// With the meshes that those links depend on, and the empty ones round the level that a search may ask for.
NavTileSet cached_pieces(NavMeshQuery& navmesh, std::span<const TileKey> keys, bool with_trials) {
  const double reach = longest_link(navmesh.body, *navmesh.moves);
  NavTileSet pieces;
  for (const TileKey key : keys) {
    const std::shared_ptr<const TileLinks> links = navmesh.cached_links(key, with_trials);
    pieces.at(navmesh.piece(key, true)).links = links;
    const auto add = [&](TileKey nearby) {
      pieces.at(navmesh.piece(nearby, false)).tile = navmesh.cached_tile(nearby);
    };
    navmesh.settings.for_each_key_in(links->box, add);
    navmesh.settings.for_each_key_in(widened(navmesh.settings.source_box(key), reach), [&](TileKey nearby) {
      if (!overlap(navmesh.settings.source_box(nearby), navmesh.nav_worker.scene.bounds())) add(nearby);
    });
  }
  navmesh.tile_cache.collect();
  return pieces;
}

bool is_current(NavMeshQuery navmesh, const NavTileSet& tiles, const NavTileSet::Entry& entry) {
  navmesh.keep_to({&tiles});
  if (entry.tile) {
    const Point middle = navmesh.settings.origin_of(entry.piece.tile) + navmesh.settings.tile_size() / 2;
    return navmesh.matches_level({middle, middle});
  }
  return navmesh.matches_level(entry.links->box) && navmesh.stamp_of(entry.links->box, true) == entry.links->stamp;
}

}  // namespace

Result<> NavigationSystem::build(const Character& character, const Box& region, bool level_changed) {
  return build_in_cache(character, region).map([&](const std::vector<TileKey>& keys) {
    if (!spreads()) return;
    note_level_change(level_changed);
    NavMeshQuery navmesh = navmesh_for(character, 0);
    for (const NavTileSet::Entry& entry : cached_pieces(navmesh, keys, true).entries)
      builder_.enter(entry.piece, entry.tile, entry.links);
  });
}

Result<NavTileSet> NavigationSystem::pieces_in(const Character& character, const Box& region) {
  return build_in_cache(character, region).map([&](const std::vector<TileKey>& keys) {
    NavMeshQuery navmesh = navmesh_for(character, 0);
    return cached_pieces(navmesh, keys, false);
  });
}

Result<> NavigationSystem::adopt(const Character& character, const NavTileSet& pieces, bool level_changed) {
  NavMeshQuery navmesh = fresh_navmesh(character);
  for (const NavTileSet::Entry& entry : pieces.entries) {
    if (navmesh.piece(entry.piece.tile, entry.piece.links) != entry.piece)
      return fail("the navmesh was saved for a character with another body, other moves or other layers");
  }
  for (const bool links : {false, true}) {
    for (const NavTileSet::Entry& entry : pieces.entries) {
      if (entry.piece.links != links || is_current(navmesh, pieces, entry)) continue;
      const Point middle = navmesh.settings.origin_of(entry.piece.tile) + navmesh.settings.tile_size() / 2;
      return fail(std::string("the navmesh was saved with ") +
                  (links ? "other paths, volumes or modes" : "another level") + ": they differ near x " +
                  short_text(static_cast<float>(middle.x)) + ", z " + short_text(static_cast<float>(middle.z)));
    }
  }
  tile_cache_.collect();
  if (spreads()) note_level_change(level_changed);
  for (const NavTileSet::Entry& entry : pieces.entries) {
    std::shared_ptr<TileLinks> links;
    if (entry.links) {
      links = share_hosted<TileLinks>(host_, without_trials(*entry.links));
      links->moves = navmesh.moves;
      navmesh.keep(entry.piece.tile, links);
    }
    if (spreads()) builder_.enter(entry.piece, entry.tile, links);
  }
  return {};
}

const Character* NavigationSystem::user_of(const BuildItem& piece) {
  const Vector<Character>& characters = movement_.state.characters;
  const auto found = std::ranges::find_if(characters, [&](const Character& one) { return is_for(one, piece); });
  return found != characters.end() ? &*found : nullptr;
}

std::vector<bool> NavigationSystem::find_implied() {
  std::vector<bool> implied;
  if (state.tiles.entries.empty()) return implied;
  update_tile_cache();
  std::optional<std::uint64_t> agent_type;
  const Character* user = nullptr;
  for (const NavTileSet::Entry& entry : state.tiles.entries) {
    if (std::exchange(agent_type, entry.piece.agent_type) != entry.piece.agent_type) user = user_of(entry.piece);
    implied.push_back(user != nullptr && entry.is_made() && is_current(navmesh_for(*user, 0), state.tiles, entry));
  }
  tile_cache_.collect();
  return implied;
}

void NavigationSystem::build_implied(std::span<const ImpliedPiece> pieces) {
  if (pieces.empty()) return;
  update_tile_cache();
  while (!pieces.empty()) {
    const BuildItem first = pieces.front().piece;
    std::vector<TileKey> keys;
    for (const auto& [piece, has_trials] : pieces) {
      if (piece.agent_type != first.agent_type || piece.links != first.links) break;
      keys.push_back(piece.tile);
    }
    if (const Character* user = user_of(first)) {
      tile_cache_.build(agent_type_of(*user), keys, first.links);
      NavMeshQuery navmesh = navmesh_for(*user, 0);
      for (const auto& [piece, has_trials] : pieces.first(keys.size())) {
        NavTileSet::Entry& entry = state.tiles.at(piece);
        if (piece.links) entry.links = navmesh.cached_links(piece.tile, has_trials);
        if (!piece.links) entry.tile = navmesh.cached_tile(piece.tile);
      }
    }
    pieces = pieces.subspan(keys.size());
  }
  tile_cache_.collect();
}

NavigationState NavigationSystem::copy_state() {
  NavigationState copy = state;
  if (host_ == nullptr) return copy;
  if (state.build_queue.source) copy.build_queue.source = std::make_shared<const TileSource>(*state.build_queue.source);
  for (NavTileSet* set : {&copied_, &on_heap_})
    std::erase_if(set->entries, [&](const NavTileSet::Entry& old) { return state.tiles.find(old.piece) == nullptr; });
  for (NavTileSet* set : {&copy.tiles, &copy.superseded}) {
    for (NavTileSet::Entry& entry : set->entries) {
      NavTileSet::Entry& source = copied_.at(entry.piece);
      NavTileSet::Entry& twin = on_heap_.at(entry.piece);
      if (std::exchange(source.tile, entry.tile) != entry.tile)
        twin.tile = entry.tile ? std::make_shared<const Tile>(*entry.tile) : nullptr;
      if (std::exchange(source.links, entry.links) != entry.links)
        twin.links = entry.links ? std::make_shared<const TileLinks>(*entry.links) : nullptr;
      entry.tile = twin.tile;
      entry.links = twin.links;
    }
  }
  return copy;
}

}  // namespace traceur
