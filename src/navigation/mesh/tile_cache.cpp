#include "navigation/mesh/tile_cache.hpp"

#include <algorithm>
#include <utility>

#include "collision/shared_triangle_cache.hpp"
#include "motion/body_motion.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

// A slider in an editor makes a new agent type on every frame. Past this many, those that have been idle are dropped.
constexpr std::size_t usual_agent_types = 32;
constexpr std::uint64_t idle_updates = 600;

// `bodies` are in order of index.
bool is_among(std::span<const BodyId> bodies, BodyId body) {
  const auto found = std::ranges::lower_bound(bodies, body.index, {}, &BodyId::index);
  return found != bodies.end() && *found == body;
}

class WithoutBodies final : public TriangleSink {
 public:
  WithoutBodies(std::span<const BodyId> bodies, TriangleSink& sink) : bodies_(bodies), sink_(sink) {}

  bool take(std::span<const SceneTriangle> triangles) override {
    return std::ranges::all_of(triangles, [&](const SceneTriangle& triangle) {
      return is_among(bodies_, triangle.source.body) || sink_.take({&triangle, 1});
    });
  }

 private:
  std::span<const BodyId> bodies_;
  TriangleSink& sink_;
};

bool same(const MovableBody& a, const MovableBody& b) {
  return a.id == b.id && a.placement == b.placement && a.layers == b.layers;
}

template <typename T>
void move_entries(TileMap<T>& from, TileMap<T>& into) {
  if (from.entries.empty()) return;
  for (auto& [key, entry] : from.entries) {
    auto& shared = into.entries[key];
    shared.item = std::move(entry.item);
    shared.edition = entry.edition.load();
  }
  from.entries.clear();
}

}  // namespace

void SettledScene::find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const {
  WithoutBodies settled(tile_cache_->moving_, sink);
  tile_cache_->scene_.find_triangles(box, origin, filter, tile_cache_->moving_.empty() ? sink : settled);
}

Box SettledScene::bounds() const { return tile_cache_->scene_.bounds(); }
std::uint64_t SettledScene::revision() const { return tile_cache_->links_edition_; }

NavWorker::NavWorker(const NavTileCache& tile_cache, Kernels chosen, Allocator* allocator)
    : scene(tile_cache),
      kernels(chosen),
      host(allocator),
      triangles(TriangleCache::overflow_capacity / 8, chosen, host),
      overflow(TriangleCache::overflow_capacity, chosen, host),
      tiles(host),
      links(host),
      doubted(host) {}
NavWorker::NavWorker(NavWorker&&) noexcept = default;
NavWorker::~NavWorker() = default;

void NavWorker::keep_busy_places() {
  if (!busy_places) {
    busy_places = make_hosted<SharedTriangleCache>(host, host);
    busy_places->provide_for(1, kernels);
    busy_places->serve(triangles);
  }
  busy_places->begin_round(scene);
  busy_places->learn_from(triangles);
}

NavTileCache::NavTileCache(const Scene& scene, const Markup& markup, const std::shared_ptr<const ModeSet>& modes,
                           TaskRunner* tasks, Kernels kernels, Allocator* host)
    : scene_(scene),
      markup_(markup),
      modes_(modes),
      tasks_(tasks),
      nav_workers_(host),
      tiles_(host),
      links_(host),
      revision_(scene.revision()),
      moving_(host),
      resting_(host),
      resting_before_(host),
      known_kinds_(host),
      last_served_(host) {
  const std::size_t workers = tasks != nullptr ? std::max<std::size_t>(tasks->worker_count(), 1) : 1;
  for (std::size_t i = 0; i < workers; ++i) nav_workers_.emplace_back(*this, kernels, host);
  known_kinds_.reserve(markup.kinds.capacity());
  moving_.reserve(BodyMotions::usual_most);
  resting_.reserve(BodyMotions::usual_most);
  resting_before_.reserve(BodyMotions::usual_most);
}

void NavTileCache::update(std::span<const BodyId> moving) {
  collect();
  ++updates_;
  if (std::exchange(revision_, scene_.revision()) != revision_) {
    // A scene does not say where it changed, so each tile's triangles are compared when it is next wanted.
    ++tiles_edition_;
    ++links_edition_;
  }
  if (std::exchange(has_markup_changed_, false)) take_markup();
  moving_.assign(moving.begin(), moving.end());
  std::ranges::sort(moving_, {}, &BodyId::index);
  std::swap(resting_, resting_before_);
  resting_.clear();
  for (const MovableBody& body : scene_.movable_bodies()) {
    if (!is_among(moving_, body.id)) resting_.push_back(body);
  }
  const auto index_of = [](const MovableBody& body) { return body.id.index; };
  if (!std::ranges::is_sorted(resting_, {}, index_of)) std::ranges::sort(resting_, {}, index_of);
  if (std::ranges::equal(resting_, resting_before_, same)) return;
  const auto spoil_missing = [&](const Vector<MovableBody>& these, const Vector<MovableBody>& others) {
    for (const MovableBody& body : these) {
      const auto other = std::ranges::lower_bound(others, body.id.index, {}, index_of);
      if (other == others.end() || !same(body, *other)) spoil(body.bounds);
    }
  };
  spoil_missing(resting_, resting_before_);
  spoil_missing(resting_before_, resting_);
}

const MovableBody* NavTileCache::moving_body(BodyId body) const {
  if (!is_among(moving_, body)) return nullptr;
  const std::span<const MovableBody> all = scene_.movable_bodies();
  const auto found = std::ranges::find(all, body, &MovableBody::id);
  return found != all.end() ? &*found : nullptr;
}

void NavTileCache::take_markup() {
  ++links_edition_;
  if (known_modes_ != modes_ || !std::ranges::equal(known_kinds_, markup_.kinds)) links_.entries.clear();
  known_modes_ = modes_;
  known_kinds_.assign(markup_.kinds.begin(), markup_.kinds.end());
  std::uint64_t lifts = 0;
  markup_.volumes.for_each([&](const Volume& volume) {
    if (volume.def.type == lift_volume) lifts += hash_of(volume, markup_);
  });
  if (std::exchange(lifts_, lifts) != lifts) ++tiles_edition_;
}

void NavTileCache::spoil(const Box& box) {
  ++links_edition_;
  for (auto& [key, entry] : tiles_.entries) {
    if (overlap(entry.item->source_box, box)) entry.edition = 0;
  }
}

void NavTileCache::collect() {
  const std::size_t known = last_served_.size();
  for (NavWorker& nav_worker : nav_workers_) {
    move_entries(nav_worker.tiles, tiles_);
    move_entries(nav_worker.links, links_);
    for (const std::uint64_t agent_type : nav_worker.served) last_served_[agent_type] = updates_;
    nav_worker.served.clear();
  }
  if (last_served_.size() > std::max(known, usual_agent_types)) forget_idle_agent_types();
}

void NavTileCache::forget_idle_agent_types() {
  if (std::erase_if(last_served_, [&](const auto& one) { return one.second + idle_updates < updates_; }) == 0) return;
  const auto forgotten = [&](const auto& one) { return !last_served_.contains(one.first.agent_type); };
  std::erase_if(tiles_.entries, forgotten);
  std::erase_if(links_.entries, forgotten);
}

void NavTileCache::build(const AgentType& agent_type, std::span<const TileKey> keys, bool with_links) {
  collect();
  for_each(keys.size(),
           [&](std::size_t item, std::size_t worker) { NavMeshQuery(*this, worker, agent_type).tile(keys[item]); });
  collect();
  if (!with_links) return;
  for_each(keys.size(),
           [&](std::size_t item, std::size_t worker) { NavMeshQuery(*this, worker, agent_type).links(keys[item]); });
  collect();
}

std::optional<std::vector<TileKey>> NavTileCache::tiles_in(const AgentType& agent_type, const Box& region,
                                                           std::size_t most) const {
  std::vector<TileKey> keys;
  const Box level = scene_.bounds();
  if (!overlap(level, region)) return keys;
  const MeshSettings settings(agent_type.body, agent_type.filter);
  const TileKey low = settings.key_at(glm::max(level.low, region.low));
  const TileKey high = settings.key_at(glm::min(level.high, region.high));
  if ((1.0 + high.x - low.x) * (1.0 + high.z - low.z) > static_cast<double>(most)) return std::nullopt;
  for (std::int32_t z = low.z; z <= high.z; ++z) {
    for (std::int32_t x = low.x; x <= high.x; ++x) keys.push_back({x, z});
  }
  return keys;
}

}  // namespace traceur
