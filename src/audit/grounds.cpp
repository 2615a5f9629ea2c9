#include "audit/grounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "collision/enclosure.hpp"
#include "traceur/core/text.hpp"

namespace traceur::audit {
namespace {

// For the default body, about 1.4 km square.
constexpr std::size_t most_tiles = 20000;
// For a polygon that has not been come to yet, and for one inside a solid.
constexpr std::uint32_t no_floor = ~0U;
constexpr std::uint32_t buried = no_floor - 1;
// Reports of progress in one stage, if that leaves each thread enough to do between two.
constexpr std::size_t reports = 100;
constexpr std::size_t least_share = 4;

}  // namespace

Result<> Grounds::prepare() {
  if (const Result<BodyId> added = scene_.add_body(level.mesh, level.body); !added)
    return tl::unexpected(added.error());
  for (const MovementMode& mode : request_.modes) {
    Result<ModeSet> more = modes_->with(mode);
    if (!more) return tl::unexpected(more.error());
    modes_ = std::make_shared<const ModeSet>(std::move(*more));
  }
  tile_cache_.emplace(scene_, markup, modes_, request_.tasks);
  for (std::size_t worker = 0; worker < tile_cache_->worker_count(); ++worker) {
    Result<Playtester> tester = Playtester::create(level, scene_, markup, request_);
    if (!tester) return tl::unexpected(tester.error());
    testers_.push_back(std::move(*tester));
  }
  if (Result<> settled = settle_starts(); !settled) return settled;
  add_markup();

  const auto keys = tile_cache_->tiles_in({body(), tuning_.moves, {}}, scene_.bounds(), most_tiles);
  if (!keys) {
    const Point size = scene_.bounds().high - scene_.bounds().low;
    return fail(fmt::format(
        "it is {:.0f} by {:.0f} m, and an audit covers {} tiles of {:.1f} m; check --scale, or leave a backdrop out "
        "with --no-collision",
        size.x, size.z, most_tiles, navmesh(0).settings.tile_size()));
  }
  for_each("Finding floors", keys->size(), [&](auto item, auto worker) { navmesh(worker).tile((*keys)[item]); });
  for_each("Trying moves", keys->size(), [&](auto item, auto worker) { navmesh(worker).links((*keys)[item]); });
  find_floors(*keys);
  return {};
}

Result<> Grounds::settle_starts() {
  if (request_.starts.empty()) return fail("there is no start");
  for (LevelStart start : request_.starts) {
    const Result<CharacterView> view = tester(0).place(start.position, start.yaw);
    if (!view || !view->motion.grounded) {
      const Box bounds = scene_.bounds();
      return fail(fmt::format("cannot start at {}: {}; the level runs from {} to {}", point_text(start.position),
                              view ? "there is no floor under it" : view.error().message, point_text(bounds.low),
                              point_text(bounds.high)));
    }
    tuning_ = *view->tuning;
    start.position = view->motion.position;
    starts.push_back(std::move(start));
  }
  return {};
}

// Navigation's copy of what each playtester's world has accepted, with the same handles.
void Grounds::add_markup() {
  for (PathKind& kind : default_path_kinds()) markup.kinds.push_back(std::make_shared<const PathKind>(std::move(kind)));
  for (const PathDef& def : level.paths) {
    const auto kind = std::ranges::find_if(markup.kinds, [&](const auto& one) { return one->name == def.kind; });
    const PathId id{static_cast<std::uint32_t>(markup.paths.size()), 1};
    const auto path = std::make_shared<const Path>(def);
    const auto entry = [&](bool at_start) {
      return markup.volumes.add(path->entry_volume((*kind)->style, at_start), id, at_start);
    };
    markup.paths.push_back(
        {id, path, static_cast<std::size_t>(kind - markup.kinds.begin()), {entry(true), entry(false)}});
  }
  for (const VolumeDef& def : level.volumes) markup.volumes.add(def);
  markup.volumes.index();
}

void Grounds::for_each(std::string_view stage, std::size_t count,
                       const std::function<void(std::size_t, std::size_t)>& work, std::size_t before) {
  const std::size_t batch = std::max(count / reports, least_share * tile_cache_->worker_count());
  for (std::size_t done = 0; done < count;) {
    const std::size_t size = std::min(batch, count - done);
    tile_cache_->for_each(size, [&](std::size_t item, std::size_t worker) { work(done + item, worker); });
    tile_cache_->collect();
    done += size;
    if (request_.progress) request_.progress(stage, before + done, before + count);
  }
}

void Grounds::find_floors(std::span<const TileKey> keys) {
  NavMeshQuery map = navmesh(0);
  for (const TileKey key : keys) floor_numbers_[&map.tile(key)].assign(map.tile(key).polygons.size(), no_floor);
  for (const TileKey key : keys) {
    const Tile& tile = map.tile(key);
    for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
      if (floor_numbers_[&tile][index] == no_floor) fill_floor(map, {&tile, static_cast<std::uint16_t>(index)});
    }
  }
  for (const TileKey key : keys) {
    for (const LinkTrial& trial : map.links(key).trials) {
      if (trial.start.manner != LinkTrial::Manner::straight || trial.start.landing) continue;
      if (const auto floor = floor_at(trial.start.place, 0)) verges.push_back({&trial, *floor});
    }
  }
  std::ranges::stable_sort(verges, {}, &Verge::floor);
  tile_cache_->collect();
}

void Grounds::fill_floor(NavMeshQuery& map, PolygonRef seed) {
  const Polygon& first_polygon = seed.polygon();
  const Point middle =
      seed.tile->to_world((first_polygon.corners[0] + first_polygon.corners[1] + first_polygon.corners[2]) / 3.0F);
  const bool is_buried = Enclosure(map.surroundings_at(middle), middle + Point(0, body().height / 2, 0)).is_solid();
  const auto number = is_buried ? buried : static_cast<std::uint32_t>(floors.size());
  Floor floor;
  std::vector<PolygonRef> open;
  const auto take = [&](PolygonRef polygon) {
    const auto numbers = floor_numbers_.find(polygon.tile);
    if (numbers == floor_numbers_.end() || numbers->second[polygon.index] != no_floor) return;
    numbers->second[polygon.index] = number;
    open.push_back(polygon);
  };
  for (take(seed); !open.empty();) {
    const PolygonRef here = open.back();
    open.pop_back();
    const Polygon& polygon = here.polygon();
    Floor::Outline& outline = floor.polygons.emplace_back();
    for (std::size_t corner = 0; corner < polygon.size; ++corner) {
      outline.push_back(here.tile->to_world(polygon.corners[corner]));
      const Vec3 first = polygon.corners[0];
      floor.area += std::abs(glm::cross(polygon.corners[corner] - first, polygon.corner_after(corner) - first).y) / 2;
    }
    map.for_each_portal(here, [&](const Portal& portal) { take(portal.to); });
  }
  if (!is_buried) floors.push_back(std::move(floor));
}

std::optional<std::uint32_t> Grounds::floor_at(Point feet, std::size_t worker) {
  Reach reach = landing_reach(body());
  // The mesh stops short of a brink, and a character can stand with its middle a little beyond one.
  reach.aside = 2.5F * body().radius;
  const std::optional<NavPoint> spot = navmesh(worker).foothold(feet, reach);
  const auto numbers = spot ? floor_numbers_.find(spot->on.tile) : floor_numbers_.end();
  if (numbers == floor_numbers_.end() || numbers->second[spot->on.index] == buried) return std::nullopt;
  return numbers->second[spot->on.index];
}

Try Grounds::try_of(const Verge& verge, const Attempt& attempt) const {
  using enum Try::Manner;
  const LinkTrial::Start& start = verge.trial->start;
  const RoutePoint& way = attempt.way;
  if (way.passage == Passage::jump || way.jumps)
    return {start.place, start.heading, jump, way.gait, way.run_up, 0, way.jumps ? way.seconds : 0};
  if (way.passage == Passage::mode) {
    const float reach = map_distance(start.place, way.place);
    return {start.place, start.heading, way.traverse ? traverse : go, way.gait, reach, 0, way.seconds};
  }
  return {start.place, start.heading, way.passage == Passage::move ? traverse : go, way.gait,
          start.run_up + (way.passage == Passage::squeeze ? 2.0F : 1.0F) * body().height};
}

Try Grounds::jump_at(const Verge& verge, Gait gait, bool at_wall, std::size_t worker) {
  const LinkTrial::Start& start = verge.trial->start;
  const float speed = glm::length(wanted_velocity(body(), {.move = start.heading, .gait = gait}, false));
  const float run_up = std::min(speed * speed / (2 * body().acceleration), 5 * body().height);
  NavMeshQuery map = navmesh(worker);
  const std::optional<NavPoint> spot = map.locate_again(start.place);
  const Point from = spot ? map.walk(*spot, start.place - Point(verge.heading() * run_up)).end.place : start.place;
  // It jumps a stride before a wall, and only once it has run off a brink.
  const float beyond = at_wall ? -1.5F * body().radius : 4 * body().radius;
  return {from, start.heading, Try::Manner::jump, gait, map_distance(from, verge.ahead(0)) + beyond};
}

bool Grounds::is_left_out(Point feet) const {
  const Capsule shape = upright_capsule(body(), false);
  bool inside = false;
  markup.volumes.for_each_touching(
      {feet + Point(shape.a), feet + Point(shape.b), shape.radius},
      [&](const Volume& volume) { inside = inside || volume.def.type == no_audit_volume; });
  return inside;
}

std::string Grounds::material_name(SurfaceTag surface) const {
  return surface < level.materials.size() ? level.materials[surface].name : "";
}

}  // namespace traceur::audit
