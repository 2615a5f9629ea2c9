#include "navigation/chart.hpp"

#include <algorithm>
#include <utility>

#include "navigation/digest.hpp"

namespace traceur {
namespace {

// Scaled tables are made for each character, so it is their content that tells two travellers apart.
std::uint64_t digest_of_rules(const ControllerSettings& body, const MoveTable& table, Filter filter) {
  Digest digest{filter.layers};
  for (const auto& setting : controller_settings()) digest.pair(body.*setting.member, 0);
  for (const auto& setting : move_table_settings()) digest.pair(table.*setting.member, 0);
  for (const MoveRow& row : table.rows) {
    for (const Range range : {row.distance, row.height, row.depth, row.speed}) digest.pair(range.low, range.high);
    digest.pair(row.room, row.width).pair(row.rate, static_cast<float>(row.kind));
  }
  return digest.value;
}

// This one holds only within a process.
std::uint64_t digest_of_montages(const MoveTable& table) {
  Digest digest;
  for (const MoveRow& row : table.rows) {
    digest.bits(std::hash<std::string_view>{}(row.montage.view()))
        .bits(std::hash<std::string_view>{}(row.section.view()));
  }
  for (const MontageRef& montage : table.montages) digest.bits(std::bit_cast<std::uintptr_t>(montage.get()));
  return digest.value;
}

std::uint64_t digest_of(const Volume& volume, const Markup& markup) {
  Digest digest;
  digest.point(volume.def.centre).vector(volume.def.size).pair(volume.def.radius, volume.def.yaw);
  digest.pair(volume.def.pitch, volume.def.roll);
  if (!volume.path) return digest.value;
  const Markup::Slot& slot = markup.paths[volume.path.index];
  const PathKind& kind = *markup.kinds[slot.kind];
  digest.bits(std::uint64_t{volume.path.index} << 32U | volume.path.generation);
  for (const Point point : slot.path->def.points) digest.point(point);
  digest.vector(slot.path->facing).vector({slot.path->def.rung_spacing, kind.speed, static_cast<float>(kind.style)});
  for (const PathMontages* way : {&kind.left_or_up, &kind.right_or_down}) {
    for (const MontageRef* montage : {&way->entry, &way->cycle, &way->exit}) {
      digest.bits(std::bit_cast<std::uintptr_t>(montage->get()));
    }
  }
  return digest.value;
}

// The item if it is up to date, either in the atlas or with this thread; or else whatever `renew` makes of the old one.
template <typename T, typename Renew>
const T& fetch(const Shelf<T>& shared, Shelf<T>& own, const typename Shelf<T>::Key& key, std::uint64_t edition,
               const Renew& renew) {
  const auto* old = shared.find(key);
  if (old != nullptr && old->edition == edition) return *old->item;
  if (const auto* made = own.find(key)) return *made->item;
  std::shared_ptr<const T> item = renew(old != nullptr ? old->item : nullptr);
  return *(own.entries[key] = {std::move(item), edition}).item;
}

}  // namespace

Chart::Chart(Atlas& atlas, std::size_t worker, const Traveller& traveller)
    : body(traveller.body),
      moves(traveller.moves),
      settings(traveller.body, traveller.filter),
      markup(atlas.markup()),
      surveyor(atlas.surveyor(worker)),
      atlas_(atlas) {}

std::uint64_t Chart::note_served(std::uint64_t traveller) {
  if (std::ranges::find(surveyor.served, traveller) == surveyor.served.end()) surveyor.served.push_back(traveller);
  return traveller;
}

std::uint64_t Chart::mesh_name() {
  if (mesh_name_ == 0) {
    mesh_name_ = note_served(
        Digest{settings.filter.layers}.pair(body.height, body.radius).pair(body.step_height, body.max_slope).value);
  }
  return mesh_name_;
}

std::uint64_t Chart::rules_name() {
  if (rules_name_ == 0) rules_name_ = digest_of_rules(body, *moves, settings.filter);
  return rules_name_;
}

std::uint64_t Chart::links_name() {
  if (links_name_ == 0) links_name_ = note_served(Digest{rules_name()}.bits(digest_of_montages(*moves)).value);
  return links_name_;
}

Piece Chart::piece(TileKey key, bool links) { return {links ? rules_name() : mesh_name(), key, links}; }

void Chart::keep_to(const Ledger& ledger, std::uint64_t since) {
  ledger_ = &ledger;
  since_ = since;
  last_tile_ = nullptr;
}

bool Chart::lacks(TileKey key, bool links) {
  if (ledger_ == nullptr) return false;
  const Piece wanted = piece(key, links);
  const Ledger::Entry* entry = ledger_->find(wanted);
  if (entry != nullptr && (!links || entry->made_on >= since_ || entry->shape == tile(key).shape_stamp)) return false;
  if (!lack_) lack_ = wanted;
  return true;
}

const Tile& Chart::tile(TileKey key) {
  if (last_tile_ != nullptr && last_tile_->key == key) return *last_tile_;
  if (lacks(key, false)) return atlas_.no_tile_;
  const auto renew = [&](const std::shared_ptr<const Tile>& old) {
    TileSource source(surveyor.scene, settings, key, surveyor.host);
    if (old && old->source_stamp == source.stamp) return old;
    ++surveyor.tiles_made;
    return std::shared_ptr<const Tile>(share_hosted<Tile>(surveyor.host, settings, key, source));
  };
  last_tile_ = &fetch(atlas_.tiles_, surveyor.tiles, {mesh_name(), key}, atlas_.tiles_edition_, renew);
  return *last_tile_;
}

const TileLinks* Chart::last_links(TileKey key) {
  const auto* entry = atlas_.links_.find({links_name(), key});
  return entry != nullptr ? entry->item.get() : nullptr;
}

bool Chart::has_links(TileKey key) {
  const auto* entry = atlas_.links_.find({links_name(), key});
  return entry != nullptr && entry->edition == atlas_.links_edition_;
}

const TileLinks& Chart::links(TileKey key, const TileLinks* draft) {
  if (lacks(key, true)) return atlas_.no_links_;
  const auto renew = [&](const std::shared_ptr<const TileLinks>& old) {
    // Links are proven on the whole level, whatever the ledger has.
    Chart whole = *this;
    whole.ledger_ = nullptr;
    if (old && old->stamp == whole.stamp_of(old->box, true)) return old;
    return std::shared_ptr<const TileLinks>(
        share_hosted<TileLinks>(surveyor.host, find_links(whole, key, draft != nullptr ? draft : old.get())));
  };
  return fetch(atlas_.links_, surveyor.links, {links_name(), key}, atlas_.links_edition_, renew);
}

template <typename Accept>
std::optional<Spot> Chart::nearest(Point place, Reach reach, const Accept& accept) {
  std::optional<Spot> best;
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
          const Vec3 near = here.nearest_on(index, local);
          const Vec3 gap = near - local;
          if (gap.y > reach.above || gap.y < -reach.below || glm::length(flat(gap)) > reach.aside) continue;
          // The mesh follows the floor only to within a step.
          const float rise = std::max(std::abs(gap.y) - body.step_height, 0.0F);
          const float distance = gap.x * gap.x + gap.z * gap.z + rise * rise;
          if (distance >= least || !accept(here.to_world(near))) continue;
          least = distance;
          best = {{&here, index}, here.to_world(near)};
        }
      }
    }
  };
  // Most places are on the mesh, and the nearest of the rest bounds the search.
  search(0);
  if (least > 0) search(std::min(reach.aside, std::sqrt(least)));
  return best;
}

std::optional<Spot> Chart::locate(Point place, Reach reach) {
  return nearest(place, reach, [](Point) { return true; });
}

std::optional<Spot> Chart::foothold(Point feet, Reach reach) {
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

Chart::Walk Chart::walk(const Spot& from, Point to) {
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

bool Chart::is_straight(const Spot& from, Point to) {
  const Walk went = walk(from, to);
  return went.whole && std::abs(went.end.place.y - to.y) < body.height / 2;
}

std::uint64_t Chart::stamp_of(const Box& box, bool whole_tiles) {
  constexpr int blocks = TileSource::blocks;
  const double block_width = settings.tile_size() / blocks;
  const auto block_of = [&](double coordinate) {
    return static_cast<int>(glm::clamp(coordinate / block_width, 0.0, blocks - 1.0));
  };
  Digest digest;
  const TileKey low = settings.key_at(box.low);
  const TileKey high = settings.key_at(box.high);
  for (TileKey key = low; key.z <= high.z; ++key.z) {
    for (key.x = low.x; key.x <= high.x; ++key.x) {
      const Tile& here = tile(key);
      if (whole_tiles) digest.bits(here.source_stamp);
      for (int z = block_of(box.low.z - here.origin.z); z <= block_of(box.high.z - here.origin.z); ++z) {
        for (int x = block_of(box.low.x - here.origin.x); x <= block_of(box.high.x - here.origin.x); ++x) {
          digest.bits(here.block_stamps[z * blocks + x]);
        }
      }
    }
  }
  markup.volumes.for_each_in(at_any_height(box), [&](const Volume& volume) {
    if (volume.path || volume.def.type == no_traversal_volume) digest.value += digest_of(volume, markup);
  });
  return digest.value;
}

std::uint64_t Chart::stamp_of(std::span<const RoutePoint> route) {
  Digest digest;
  const Tile* last = nullptr;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Point from = route[i - 1].place;
    const Point to = route[i].place;
    const int samples = 1 + static_cast<int>(8 * map_distance(from, to) / settings.tile_size());
    for (int sample = 0; sample <= samples; ++sample) {
      const Tile& here = tile(settings.key_at(glm::mix(from, to, static_cast<double>(sample) / samples)));
      if (std::exchange(last, &here) != &here) digest.bits(here.shape_stamp);
    }
  }
  return digest.value;
}

Surroundings Chart::surroundings_at(Point place) {
  return {surveyor.scene, settings.filter, place, surveyor.triangles, surveyor.overflow};
}

}  // namespace traceur
