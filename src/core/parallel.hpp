// Runs a lambda on a game's TaskRunner.
#pragma once

#include <cstddef>

#include "traceur/core/task_runner.hpp"

namespace traceur {

/// Calls `work(begin, end, worker)` for ranges that cover the items below `count`. With no `tasks`, on this thread.
template <typename Work>
void for_each_range(TaskRunner* tasks, std::size_t count, Work work) {
  const TaskRunner::Task task = [](void* opaque, std::size_t begin, std::size_t end, std::size_t worker) {
    (*static_cast<Work*>(opaque))(begin, end, worker);
  };
  if (tasks != nullptr && count > 1) {
    tasks->run(count, task, &work);
  } else {
    work(0, count, 0);
  }
}

}  // namespace traceur
