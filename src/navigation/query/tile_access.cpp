// Where a query's tiles and links come from: the tile cache, which makes what it lacks, or a world's tile set.
#include <algorithm>
#include <utility>

#include "navigation/mesh/hash.hpp"
#include "navigation/mesh/tile_builder.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

// Scaled tables are made for each character, so it is their content that tells two agent types apart.
std::uint64_t hash_of_rules(const ControllerSettings& body, const MoveTable& table, const Tuning* tuning,
                            Filter filter) {
  static const Tuning usual;
  Hash64 hash{filter.layers};
  for_each_settings(tuning != nullptr ? *tuning : usual, [&]<typename S>(const S& settings) {
    if constexpr (!std::is_same_v<S, ControllerSettings> && !std::is_same_v<S, FootSettings>) {
      for (const auto& setting : table_of(settings).numbers) hash.pair(settings.*setting.member, 0);
      for (const auto& setting : table_of(settings).switches) hash.bits(settings.*setting.member ? 1 : 0);
    }
  });
  for (const auto& setting : controller_settings()) hash.pair(body.*setting.member, 0);
  for (const auto& setting : move_table_settings()) hash.pair(table.*setting.member, 0);
  for (const MoveRow& row : table.rows) {
    for (const Range range : {row.distance, row.height, row.depth, row.speed}) hash.pair(range.low, range.high);
    hash.pair(row.room, row.width).pair(row.rate, static_cast<float>(row.kind));
    hash.text(row.montage.view()).text(row.section.view());
  }
  for (const MontageRef& montage : table.montages) hash.text(montage->name.view()).pair(montage->length, 0);
  return hash.value;
}

// This one holds only within a process.
std::uint64_t hash_of_montages(const MoveTable& table) {
  Hash64 hash;
  for (const MontageRef& montage : table.montages) hash.bits(std::bit_cast<std::uintptr_t>(montage.get()));
  return hash.value;
}

// The item if it is up to date, either in the tile cache or with this thread; or else whatever `renew` makes of the old
// one.
template <typename T, typename Renew>
const std::shared_ptr<const T>& fetch(const TileMap<T>& shared, TileMap<T>& own, const typename TileMap<T>::Key& key,
                                      std::uint64_t edition, const Renew& renew) {
  const auto* old = shared.find(key);
  if (old != nullptr && old->edition.load(std::memory_order_relaxed) == edition) return old->item;
  if (const auto* made = own.find(key)) return made->item;
  std::shared_ptr<const T> item = renew(old != nullptr ? old->item : nullptr);
  const auto& entry = old != nullptr && old->item == item ? *old : own.entries[key];
  if (&entry != old) own.entries[key].item = std::move(item);
  entry.edition.store(edition, std::memory_order_relaxed);
  return entry.item;
}

}  // namespace

std::uint64_t hash_of(const Volume& volume, const Markup& markup) {
  Hash64 hash;
  hash.text(volume.def.type.view())
      .point(volume.def.centre)
      .vector(volume.def.size)
      .pair(volume.def.radius, volume.def.yaw);
  hash.pair(volume.def.pitch, volume.def.roll);
  if (!volume.path) return hash.value;
  const Markup::Slot& slot = markup.paths[volume.path.index];
  const PathKind& kind = *markup.kinds[slot.kind];
  hash.bits(std::uint64_t{volume.path.index} << 32U | volume.path.generation);
  for (const Point point : slot.path->def.points) hash.point(point);
  hash.vector(slot.path->facing).vector({slot.path->def.rung_spacing, kind.speed, static_cast<float>(kind.style)});
  return hash.value;
}

std::uint64_t NavMeshQuery::note_served(std::uint64_t agent_type) {
  if (std::ranges::find(nav_worker.served, agent_type) == nav_worker.served.end())
    nav_worker.served.push_back(agent_type);
  return agent_type;
}

std::uint64_t NavMeshQuery::mesh_name() {
  if (mesh_name_ == 0) {
    mesh_name_ = note_served(
        Hash64{settings.filter.layers}.pair(body.height, body.radius).pair(body.step_height, body.max_slope).value);
  }
  return mesh_name_;
}

std::uint64_t NavMeshQuery::rules_name() {
  if (rules_name_ == 0) rules_name_ = hash_of_rules(body, *moves, tuning_, settings.filter);
  return rules_name_;
}

std::uint64_t NavMeshQuery::links_name() {
  if (links_name_ == 0) links_name_ = note_served(Hash64{rules_name()}.bits(hash_of_montages(*moves)).value);
  return links_name_;
}

BuildItem NavMeshQuery::piece(TileKey key, bool links) { return {links ? rules_name() : mesh_name(), key, links}; }

void NavMeshQuery::keep_to(const TileView& view) {
  view_ = view;
  last_tile_ = links_of_ = nullptr;
}

// Null if it has not been made.
const NavTileSet::Entry* NavMeshQuery::entry_for(TileKey key, bool links) {
  const BuildItem wanted = piece(key, links);
  if (const NavTileSet::Entry* entry = view_.earlier != nullptr ? view_.earlier->find(wanted) : nullptr) return entry;
  const NavTileSet::Entry* entry = view_.tiles->find(wanted);
  if (entry == nullptr || !entry->is_made()) {
    // Steering goes on without it, and has it soon.
    if (view_.character && !links && !lack_ && entry == nullptr)
      nav_worker.doubted.push_back({wanted, *view_.character});
    if (!lack_) lack_ = wanted;
    return nullptr;
  }
  // A snapshot may have been restored into another level, with nothing said.
  const bool is_belied = !links && entry->is_checked(view_.tiles->changes) && !matches_level(entry->tile);
  if (entry->is_checked(view_.since) && !is_belied) return entry;
  if (view_.character && !entry->ordered && doubt_ != wanted) nav_worker.doubted.push_back({wanted, *view_.character});
  doubt_ = wanted;
  return entry;
}

bool NavMeshQuery::matches_level(const std::shared_ptr<const Tile>& tile) {
  const TileMap<Tile>::Key key{mesh_name(), tile->key};
  for (const auto* known : {tile_cache.tiles_.find(key), nav_worker.tiles.find(key)}) {
    if (known != nullptr && known->edition.load(std::memory_order_relaxed) == tile_cache.tiles_edition_)
      return known->item->source_stamp == tile->source_stamp;
  }
  // It may have been read from a file.
  const bool is_in_place = map_distance2(tile->origin, settings.origin_of(tile->key)) == 0;
  if (!is_in_place || source_of(tile->key).stamp != tile->source_stamp) return false;
  nav_worker.tiles.entries[key].item = tile;
  nav_worker.tiles.entries[key].edition = tile_cache.tiles_edition_;
  return true;
}

bool NavMeshQuery::matches_level(const Box& box) {
  bool matches = true;
  settings.for_each_key_in(box, [&](TileKey key) {
    const NavTileSet::Entry* entry = view_.tiles->find(piece(key, false));
    matches = matches && entry != nullptr && entry->tile && matches_level(entry->tile);
  });
  return matches;
}

const std::shared_ptr<const Tile>& NavMeshQuery::cached_tile(TileKey key) {
  const auto renew = [&](const std::shared_ptr<const Tile>& old) {
    const TileSource source = source_of(key);
    if (old && old->source_stamp == source.stamp) return old;
    ++nav_worker.tiles_made;
    TileBuilder builder(settings, key, source, nav_worker.host);
    while (!builder.tile()) builder.advance();
    return builder.tile();
  };
  return fetch(tile_cache.tiles_, nav_worker.tiles, {mesh_name(), key}, tile_cache.tiles_edition_, renew);
}

const Tile& NavMeshQuery::tile(TileKey key) {
  if (last_tile_ != nullptr && last_tile_->key == key) return *last_tile_;
  if (view_.tiles == nullptr) return *(last_tile_ = cached_tile(key).get());
  const NavTileSet::Entry* entry = entry_for(key, false);
  return entry != nullptr ? *(last_tile_ = entry->tile.get()) : tile_cache.no_tile_;
}

bool NavMeshQuery::has_links(TileKey key) {
  const auto* entry = tile_cache.links_.find({links_name(), key});
  return entry != nullptr && entry->edition == tile_cache.links_edition_;
}

const std::shared_ptr<const TileLinks>& NavMeshQuery::fetch_links(TileKey key) {
  const auto renew = [&](const std::shared_ptr<const TileLinks>& old) -> std::shared_ptr<const TileLinks> {
    if (old && old->stamp == stamp_of(old->box, true)) return old;
    // What the cache lacks is not this query's work.
    NavMeshQuery own = *this;
    return share_hosted<TileLinks>(nav_worker.host, find_links(own, key, old.get()));
  };
  return fetch(tile_cache.links_, nav_worker.links, {links_name(), key}, tile_cache.links_edition_, renew);
}

const TileLinks& NavMeshQuery::links(TileKey key) {
  if (view_.tiles == nullptr) return *fetch_links(key);
  const NavTileSet::Entry* entry = entry_for(key, true);
  return entry != nullptr ? *entry->links : tile_cache.no_links_;
}

std::shared_ptr<const TileLinks> NavMeshQuery::cached_links(TileKey key, bool with_trials) {
  std::shared_ptr<const TileLinks> known = fetch_links(key);
  if (known->has_trials == with_trials) return known;
  return share_hosted<TileLinks>(nav_worker.host,
                                 with_trials ? find_links(*this, key, nullptr) : without_trials(*known));
}

void NavMeshQuery::keep(TileKey key, std::shared_ptr<const TileLinks> links) {
  auto& entry = tile_cache.links_.entries[{links_name(), key}];
  entry.item = std::move(links);
  entry.edition = 0;
}

std::uint64_t NavMeshQuery::stamp_of(const Box& box, bool whole_tiles) {
  constexpr int blocks = TileSource::blocks;
  const double block_width = settings.tile_size() / blocks;
  const auto block_of = [&](double coordinate) {
    return static_cast<int>(glm::clamp(coordinate / block_width, 0.0, blocks - 1.0));
  };
  Hash64 hash;
  settings.for_each_key_in(box, [&](TileKey key) {
    const Tile& here = tile(key);
    if (whole_tiles) hash.bits(here.source_stamp);
    for (int z = block_of(box.low.z - here.origin.z); z <= block_of(box.high.z - here.origin.z); ++z) {
      for (int x = block_of(box.low.x - here.origin.x); x <= block_of(box.high.x - here.origin.x); ++x) {
        hash.bits(here.block_stamps[z * blocks + x]);
      }
    }
  });
  markup.volumes.for_each_in(at_any_height(box), [&](const Volume& volume) {
    if (volume.path || modes->bears_on_links(volume.def.type)) hash.value += hash_of(volume, markup);
  });
  for (const MovementMode& mode : modes->all()) {
    if (mode.links != nullptr) hash.value += Hash64{}.text(mode.name.view()).value;
  }
  return hash.value;
}

std::uint64_t NavMeshQuery::stamp_of(std::span<const RoutePoint> route) {
  Hash64 hash;
  const Tile* last = nullptr;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Point from = route[i - 1].place;
    const Point to = route[i].place;
    const int samples = 1 + static_cast<int>(8 * map_distance(from, to) / settings.tile_size());
    for (int sample = 0; sample <= samples; ++sample) {
      const Tile& here = tile(settings.key_at(glm::mix(from, to, static_cast<double>(sample) / samples)));
      if (std::exchange(last, &here) != &here) hash.bits(here.shape_stamp);
    }
  }
  return hash.value;
}

}  // namespace traceur
