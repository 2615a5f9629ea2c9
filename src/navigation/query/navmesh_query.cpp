#include "navigation/query/navmesh_query.hpp"

#include <algorithm>
#include <utility>

#include "navigation/mesh/hash.hpp"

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
  }
  return hash.value;
}

// This one holds only within a process.
std::uint64_t hash_of_montages(const MoveTable& table) {
  Hash64 hash;
  for (const MoveRow& row : table.rows) {
    hash.bits(std::hash<std::string_view>{}(row.montage.view()))
        .bits(std::hash<std::string_view>{}(row.section.view()));
  }
  for (const MontageRef& montage : table.montages) hash.bits(std::bit_cast<std::uintptr_t>(montage.get()));
  return hash.value;
}

std::uint64_t hash_of(const Volume& volume, const Markup& markup) {
  Hash64 hash;
  hash.point(volume.def.centre).vector(volume.def.size).pair(volume.def.radius, volume.def.yaw);
  hash.pair(volume.def.pitch, volume.def.roll);
  if (!volume.path) return hash.value;
  const Markup::Slot& slot = markup.paths[volume.path.index];
  const PathKind& kind = *markup.kinds[slot.kind];
  hash.bits(std::uint64_t{volume.path.index} << 32U | volume.path.generation);
  for (const Point point : slot.path->def.points) hash.point(point);
  hash.vector(slot.path->facing).vector({slot.path->def.rung_spacing, kind.speed, static_cast<float>(kind.style)});
  for (const PathMontages* way : {&kind.left_or_up, &kind.right_or_down}) {
    for (const MontageRef* montage : {&way->entry, &way->cycle, &way->exit}) {
      hash.bits(std::bit_cast<std::uintptr_t>(montage->get()));
    }
  }
  return hash.value;
}

// The item if it is up to date, either in the tile cache or with this thread; or else whatever `renew` makes of the old
// one.
template <typename T, typename Renew>
const T& fetch(const TileMap<T>& shared, TileMap<T>& own, const typename TileMap<T>::Key& key, std::uint64_t edition,
               const Renew& renew) {
  const auto* old = shared.find(key);
  if (old != nullptr && old->edition.load(std::memory_order_relaxed) == edition) return *old->item;
  if (const auto* made = own.find(key)) return *made->item;
  std::shared_ptr<const T> item = renew(old != nullptr ? old->item : nullptr);
  const auto& entry = old != nullptr && old->item == item ? *old : own.entries[key];
  if (&entry != old) own.entries[key].item = std::move(item);
  entry.edition.store(edition, std::memory_order_relaxed);
  return *entry.item;
}

}  // namespace

NavMeshQuery::NavMeshQuery(NavTileCache& tile_cache, std::size_t worker, const AgentType& agent_type)
    : body(agent_type.body),
      moves(agent_type.moves),
      settings(agent_type.body, agent_type.filter),
      markup(tile_cache.markup()),
      modes(tile_cache.modes_),
      nav_worker(tile_cache.nav_worker(worker)),
      tuning_(agent_type.tuning),
      tile_cache_(tile_cache) {}

Tuning NavMeshQuery::tuning() const { return tuning_ != nullptr ? *tuning_ : Tuning{body, moves}; }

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

void NavMeshQuery::keep_to(const NavBuildQueue& build_queue, std::uint64_t since) {
  build_queue_ = &build_queue;
  since_ = since;
  last_tile_ = nullptr;
}

bool NavMeshQuery::lacks(TileKey key, bool links) {
  if (build_queue_ == nullptr) return false;
  const BuildItem wanted = piece(key, links);
  const NavBuildQueue::Entry* entry = build_queue_->find(wanted);
  if (entry != nullptr && (!links || entry->made_on >= since_ || entry->shape == tile(key).shape_stamp)) return false;
  if (!lack_) lack_ = wanted;
  return true;
}

const Tile& NavMeshQuery::tile(TileKey key) {
  if (last_tile_ != nullptr && last_tile_->key == key) return *last_tile_;
  if (lacks(key, false)) return tile_cache_.no_tile_;
  const auto renew = [&](const std::shared_ptr<const Tile>& old) {
    TileSource source(nav_worker.scene, settings, key, nav_worker.host);
    if (old && old->source_stamp == source.stamp) return old;
    ++nav_worker.tiles_made;
    return std::shared_ptr<const Tile>(share_hosted<Tile>(nav_worker.host, settings, key, source));
  };
  last_tile_ = &fetch(tile_cache_.tiles_, nav_worker.tiles, {mesh_name(), key}, tile_cache_.tiles_edition_, renew);
  return *last_tile_;
}

const TileLinks* NavMeshQuery::last_links(TileKey key) {
  const auto* entry = tile_cache_.links_.find({links_name(), key});
  return entry != nullptr ? entry->item.get() : nullptr;
}

bool NavMeshQuery::has_links(TileKey key) {
  const auto* entry = tile_cache_.links_.find({links_name(), key});
  return entry != nullptr && entry->edition == tile_cache_.links_edition_;
}

const TileLinks& NavMeshQuery::links(TileKey key, const TileLinks* draft) {
  if (lacks(key, true)) return tile_cache_.no_links_;
  const auto renew = [&](const std::shared_ptr<const TileLinks>& old) {
    // Links are proven on the whole level, whatever the build queue has.
    NavMeshQuery whole = *this;
    whole.build_queue_ = nullptr;
    if (old && old->stamp == whole.stamp_of(old->box, true)) return old;
    return std::shared_ptr<const TileLinks>(
        share_hosted<TileLinks>(nav_worker.host, find_links(whole, key, draft != nullptr ? draft : old.get())));
  };
  return fetch(tile_cache_.links_, nav_worker.links, {links_name(), key}, tile_cache_.links_edition_, renew);
}

template <typename Accept>
std::optional<NavPoint> NavMeshQuery::nearest(Point place, Reach reach, const Accept& accept) {
  std::optional<NavPoint> best;
  float least = HUGE_VALF;
  const auto search = [&](float aside) {
    const TileKey low = settings.key_at(place - static_cast<double>(aside));
    const TileKey high = settings.key_at(place + static_cast<double>(aside));
    const Vec3 half{aside, (reach.above + reach.below) / 2, aside};
    for (TileKey key = low; key.z <= high.z; ++key.z) {
      for (key.x = low.x; key.x <= high.x; ++key.x) {
        const Tile& here = tile(key);
        const Vec3 local = here.to_local(place);
        std::array<std::uint16_t, 256> found;  // NOLINT(cppcoreguidelines-pro-type-member-init): it is only written to
        for (const std::uint16_t index : here.polygons_near(local + world_up * (half.y - reach.below), half, found)) {
          const Vec3 nearby = here.nearest_on(index, local);
          const Vec3 gap = nearby - local;
          if (gap.y > reach.above || gap.y < -reach.below || glm::length(flat(gap)) > reach.aside) continue;
          // The mesh follows the floor only to within a step.
          const float rise = std::max(std::abs(gap.y) - body.step_height, 0.0F);
          const float distance = gap.x * gap.x + gap.z * gap.z + rise * rise;
          if (distance >= least || !accept(here.to_world(nearby))) continue;
          least = distance;
          best = {{&here, index}, here.to_world(nearby)};
        }
      }
    }
  };
  // Most places are on the mesh, and the nearest of the rest bounds the search.
  search(0);
  if (least > 0) search(std::min(reach.aside, std::sqrt(least)));
  return best;
}

std::optional<NavPoint> NavMeshQuery::locate(Point place, Reach reach) {
  return nearest(place, reach, [](Point) { return true; });
}

std::optional<NavPoint> NavMeshQuery::foothold(Point feet, Reach reach) {
  return nearest(feet, reach, [&](Point place) {
    const Vec3 way(place - feet);
    // There is no room for a wall between two who are this near.
    if (glm::length(way) < 1.5F * body.radius) return true;
    Surroundings level = surroundings_at(feet);
    const Vec3 knee = level.to_local(feet) + world_up * (body.step_height + body.radius / 2);
    const Vec3 over = knee + flat(way) + world_up * std::max(way.y, 0.0F);
    return !level.ray(knee, over - knee) && (way.y >= 0 || !level.ray(over, world_up * way.y));
  });
}

NavMeshQuery::Walk NavMeshQuery::walk(const NavPoint& from, Point to) {
  // Metres that a line may be outside a polygon and count as in it.
  constexpr float slack = 0.001F;
  constexpr int most_polygons = 4096;
  PolygonRef here = from.on;
  const Vec3 way = flat(Vec3(to - from.place));
  float gone = 0;
  bool whole = false;
  for (int i = 0; i < most_polygons; ++i) {
    const Polygon& polygon = here.polygon();
    const Vec3 start = here.tile->to_local(from.place);
    std::size_t exit = Polygon::max_corners;
    float leaves = 1;
    for (std::size_t edge = 0; edge < polygon.size; ++edge) {
      const Vec3 run = polygon.corner_after(edge) - polygon.corners[edge];
      const Vec3 out{-run.z, 0, run.x};
      const float closing = glm::dot(way, out);
      const float room = glm::dot(polygon.corners[edge] - start, out);
      const float give = polygon.beyond[edge] == Polygon::wall ? slack * glm::length(out) : 0.0F;
      if (closing <= 0 || room + give >= leaves * closing) continue;
      leaves = (room + give) / closing;
      exit = edge;
    }
    gone = std::max(gone, leaves);
    whole = exit == Polygon::max_corners;
    if (whole) break;
    const Point crossing = from.place + Point(way * gone);
    const PolygonRef before = here;
    const bool is_seam = polygon.beyond[exit] >= Polygon::seam;
    for_each_portal(before, exit, [&](const Portal& portal) {
      const Vec3 run = flat(Vec3(portal.right - portal.left));
      const float along = glm::dot(Vec3(crossing - portal.left), run) / glm::length(run);
      if (!is_seam || (along >= -slack && along <= glm::length(run) + slack)) here = portal.to;
    });
    if (here == before) break;
  }
  const Vec3 end = here.tile->nearest_on(here.index, here.tile->to_local(from.place + Point(way * gone)));
  return {{here, here.tile->to_world(end)}, whole};
}

bool NavMeshQuery::is_straight(const NavPoint& from, Point to) {
  const Walk went = walk(from, to);
  return went.whole && std::abs(went.end.place.y - to.y) < body.height / 2;
}

std::uint64_t NavMeshQuery::stamp_of(const Box& box, bool whole_tiles) {
  constexpr int blocks = TileSource::blocks;
  const double block_width = settings.tile_size() / blocks;
  const auto block_of = [&](double coordinate) {
    return static_cast<int>(glm::clamp(coordinate / block_width, 0.0, blocks - 1.0));
  };
  Hash64 hash;
  const TileKey low = settings.key_at(box.low);
  const TileKey high = settings.key_at(box.high);
  for (TileKey key = low; key.z <= high.z; ++key.z) {
    for (key.x = low.x; key.x <= high.x; ++key.x) {
      const Tile& here = tile(key);
      if (whole_tiles) hash.bits(here.source_stamp);
      for (int z = block_of(box.low.z - here.origin.z); z <= block_of(box.high.z - here.origin.z); ++z) {
        for (int x = block_of(box.low.x - here.origin.x); x <= block_of(box.high.x - here.origin.x); ++x) {
          hash.bits(here.block_stamps[z * blocks + x]);
        }
      }
    }
  }
  markup.volumes.for_each_in(at_any_height(box), [&](const Volume& volume) {
    if (volume.path || modes->bears_on_links(volume.def.type)) hash.value += hash_of(volume, markup);
  });
  return hash.value + modes->edition();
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

Surroundings NavMeshQuery::surroundings_at(Point place) const {
  return {nav_worker.scene, settings.filter, place, nav_worker.triangles, nav_worker.overflow};
}

}  // namespace traceur
