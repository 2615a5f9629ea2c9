#include "navigation/mesh/builder.hpp"

#include <algorithm>

namespace traceur {
namespace {

// The trials that are made at once, on however many threads there are.
constexpr std::size_t most_in_a_batch = 16;
// The triangles that are fetched in one unit of work.
constexpr std::size_t triangles_in_a_unit = 40;

std::optional<BuildItem> wanted_by(const NavMeshQuery& navmesh) {
  return navmesh.lack() ? navmesh.lack() : navmesh.doubt();
}

}  // namespace

void Builder::order(const AgentType& agent_type, const BuildItem& piece, std::uint32_t character) {
  if (std::exchange(tiles_.at(piece).ordered, true)) return;
  (piece.links ? queue_.links : queue_.meshes).push_back({piece, character, tiles_.changes});
  if (!piece.links) return;
  NavMeshQuery navmesh(tile_cache_, 0, agent_type);
  for (int around = 0; around < 9; ++around) {
    const BuildItem mesh = navmesh.piece({piece.tile.x + around % 3 - 1, piece.tile.z + around / 3 - 1}, false);
    const NavTileSet::Entry& entry = tiles_.at(mesh);
    if (!entry.is_made() || !entry.is_checked(tiles_.changes)) order(agent_type, mesh, character);
  }
}

void Builder::end_job(bool links) {
  Vector<NavBuildQueue::Job>& jobs = links ? queue_.links : queue_.meshes;
  NavTileSet::Entry& entry = tiles_.at(jobs.front().piece);
  entry.ordered = false;
  if (!entry.is_made()) tiles_.entries.erase(tiles_.entries.begin() + (&entry - tiles_.entries.data()));
  jobs.erase(jobs.begin());
  if (links) {
    queue_.clear_draft();
  } else {
    queue_.source = staged_source_ = nullptr;
    queue_.steps = 0;
    stages_.reset();
  }
}

void Builder::replace(const BuildItem& piece, std::shared_ptr<const Tile> tile, std::shared_ptr<const TileLinks> links,
                      std::uint64_t change) {
  NavTileSet::Entry& entry = tiles_.at(piece);
  if (entry.is_made()) {
    if (superseded_.find(piece) == nullptr) superseded_.at(piece) = entry;
    tiles_.replaced = tiles_.changes;
  }
  entry.tile = std::move(tile);
  entry.links = std::move(links);
  entry.checked = change;
}

void Builder::enter(const BuildItem& piece, std::shared_ptr<const Tile> tile, std::shared_ptr<const TileLinks> links) {
  // What was under way may be from before the last change.
  if (!queue_.meshes.empty() && queue_.meshes.front().piece == piece) end_job(false);
  if (!queue_.links.empty() && queue_.links.front().piece == piece) end_job(true);
  replace(piece, std::move(tile), std::move(links), tiles_.changes);
}

Work Builder::advance_mesh(const AgentType& agent_type) {
  NavBuildQueue::Job& job = queue_.meshes.front();
  NavMeshQuery navmesh(tile_cache_, 0, agent_type);
  if (!queue_.source) {
    queue_.source = share_hosted<TileSource>(navmesh.nav_worker.host, navmesh.source_of(job.piece.tile));
    job.change = tiles_.changes;
    const auto work = static_cast<Work>(1 + queue_.source->triangles.size() / triangles_in_a_unit);
    NavTileSet::Entry& entry = tiles_.at(job.piece);
    if (entry.tile && entry.tile->source_stamp == queue_.source->stamp) {
      entry.checked = job.change;
      end_job(false);
    } else if (entry.tile && entry.is_checked(tiles_.changes)) {
      // Nothing told of that, as when a snapshot is restored into another level.
      tiles_.note_change(everywhere, true);
    }
    return work;
  }
  // After a rollback or a load, the steps that were paid for are made again.
  if (staged_source_ != queue_.source || staged_steps_ > queue_.steps) {
    stages_.emplace(navmesh.settings, job.piece.tile, *queue_.source, navmesh.nav_worker.host);
    staged_source_ = queue_.source;
    staged_steps_ = 0;
  }
  Work work = 0;
  for (++queue_.steps; staged_steps_ < queue_.steps && !stages_->tile(); ++staged_steps_) work = stages_->advance();
  if (const std::shared_ptr<const Tile> tile = stages_->tile()) {
    replace(job.piece, tile, nullptr, job.change);
    end_job(false);
  }
  return 1 + work;
}

NavMeshQuery Builder::navmesh_for_links(const AgentType& agent_type, std::size_t worker) {
  NavMeshQuery navmesh(tile_cache_, worker, agent_type);
  navmesh.keep_to({.tiles = &tiles_, .since = queue_.links.front().change});
  return navmesh;
}

bool Builder::must_wait(const AgentType& agent_type, const std::optional<BuildItem>& wanted) {
  if (wanted) order(agent_type, *wanted, queue_.links.front().character);
  return wanted.has_value();
}

Work Builder::advance_links(const AgentType& agent_type) {
  if (!queue_.has_starts) return queue_.parts == 0 ? begin_links(agent_type) : choose_starts(agent_type);
  return queue_.draft.trials.size() < queue_.starts.size() ? make_trials(agent_type) : finish_links(agent_type);
}

Work Builder::begin_links(const AgentType& agent_type) {
  const NavBuildQueue::Job job = queue_.links.front();
  NavMeshQuery navmesh = navmesh_for_links(agent_type, 0);
  const std::shared_ptr<const TileLinks> old = tiles_.at(job.piece).links;
  const std::uint64_t stamp = navmesh.stamp_of(old ? old->box : search_box(navmesh, job.piece.tile), true);
  if (must_wait(agent_type, wanted_by(navmesh))) return 0;
  if (old && old->stamp == stamp) {
    NavTileSet::Entry& entry = tiles_.at(job.piece);
    entry.checked = std::max(entry.checked, job.change);
    end_job(true);
    return 1;
  }
  return choose_starts(agent_type);
}

Work Builder::choose_starts(const AgentType& agent_type) {
  NavMeshQuery navmesh = navmesh_for_links(agent_type, 0);
  const std::size_t known = queue_.starts.size();
  const bool has_more = add_starts(navmesh, queue_.links.front().piece.tile, queue_.parts, queue_.starts);
  if (must_wait(agent_type, wanted_by(navmesh))) {
    queue_.starts.resize(known);
    return 0;
  }
  ++queue_.parts;
  queue_.has_starts = !has_more;
  return 1 + navmesh.work;
}

Work Builder::make_trials(const AgentType& agent_type) {
  Vector<LinkTrial>& trials = queue_.draft.trials;
  const std::size_t first = trials.size();
  const std::size_t count = std::min({queue_.starts.size() - first, most_in_a_batch,
                                      1 + static_cast<std::size_t>(queue_.credit / (3 * work_of_a_link))});
  const std::shared_ptr<const TileLinks> before = tiles_.at(queue_.links.front().piece).links;
  std::array<std::optional<BuildItem>, most_in_a_batch> wanted;
  std::array<Work, most_in_a_batch> works{};
  trials.resize(first + count);
  tile_cache_.for_each(count, [&](std::size_t item, std::size_t worker) {
    NavMeshQuery navmesh = navmesh_for_links(agent_type, worker);
    LinkTrial& trial = trials[first + item] = trial_again(navmesh, queue_.starts[first + item], before.get());
    // It was made on the level as it is, and is stamped with the mesh.
    if (navmesh.work > 0 && !navmesh.matches_level(trial.box)) trial.stamp = 0;
    wanted[item] = wanted_by(navmesh);
    works[item] = 1 + navmesh.work;
  });
  tile_cache_.collect();
  Work work = 0;
  for (std::size_t item = 0; item < count; ++item) {
    if (must_wait(agent_type, wanted[item])) {
      trials.resize(first + item);
      break;
    }
    work += works[item];
  }
  return work;
}

Work Builder::finish_links(const AgentType& agent_type) {
  const NavBuildQueue::Job job = queue_.links.front();
  NavMeshQuery navmesh = navmesh_for_links(agent_type, 0);
  TileLinks& draft = queue_.draft;
  join_links(navmesh, job.piece.tile, draft);
  if (must_wait(agent_type, wanted_by(navmesh))) return 0;
  std::uint64_t& changed = tiles_.at(job.piece).changed;
  navmesh.settings.for_each_key_in(
      draft.box, [&](TileKey key) { changed = std::max(changed, tiles_.find(navmesh.piece(key, false))->changed); });
  const bool is_exact = changed <= job.change;
  if (!is_exact) draft.stamp = 0;
  const Work work = 1 + static_cast<Work>(draft.trials.size() / 2);
  const std::shared_ptr<const TileLinks> links = share_hosted<TileLinks>(navmesh.nav_worker.host, std::move(draft));
  if (is_exact) navmesh.keep(job.piece.tile, links);
  replace(job.piece, nullptr, links, job.change);
  end_job(true);
  return work;
}

}  // namespace traceur
