// A World calls its runner from the thread that called the World, and never from within a task.
#pragma once

#include <cstddef>

namespace traceur {

/// Lends the host's threads to a World, which starts none of its own.
class TaskRunner {
 public:
  /// Does items `begin` to `end` - 1. `worker` is below worker_count(), and no two calls that overlap in time share it.
  using Task = void (*)(void* context, std::size_t begin, std::size_t end, std::size_t worker);

  virtual ~TaskRunner() = default;
  /// At least 1, and constant.
  virtual std::size_t worker_count() const = 0;
  /// Covers items 0 to `count` - 1 exactly once, in any order and any batches, and returns when all are done.
  virtual void run(std::size_t count, Task task, void* context) = 0;
};

}  // namespace traceur
