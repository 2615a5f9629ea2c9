#include "traceur/backends/tbb_runner.hpp"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>

namespace traceur {

struct TbbRunner::Arena {
  tbb::task_arena threads;
  /// Gives each thread the items that it had last time, so that a character stays in one processor's cache from stage
  /// to stage. It serves one loop at a time.
  tbb::affinity_partitioner affinity;
  std::mutex affinity_in_use;
};

TbbRunner::TbbRunner(std::size_t threads) : arena_(std::make_unique<Arena>()) {
  // Asked for more than this, oneTBB prints a warning of its own.
  const std::size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  arena_->threads.initialize(static_cast<int>(threads == 0 ? allowed : std::min(threads, allowed)));
}

TbbRunner::~TbbRunner() = default;

std::size_t TbbRunner::worker_count() const { return static_cast<std::size_t>(arena_->threads.max_concurrency()); }

void TbbRunner::run(std::size_t count, Task task, void* context) {
  const tbb::blocked_range<std::size_t> items(0, count);
  const auto work = [&](const tbb::blocked_range<std::size_t>& batch) {
    task(context, batch.begin(), batch.end(), static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()));
  };
  const std::unique_lock lock(arena_->affinity_in_use, std::try_to_lock);
  arena_->threads.execute([&] {
    if (lock) {
      tbb::parallel_for(items, work, arena_->affinity);
    } else {
      tbb::parallel_for(items, work);
    }
  });
}

}  // namespace traceur
