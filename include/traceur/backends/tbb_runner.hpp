// A TaskRunner on oneTBB, for a host that has no job system of its own.
#pragma once

#include <memory>

#include "traceur/core/task_runner.hpp"

namespace traceur {

/// One world uses it at a time.
class TbbRunner final : public TaskRunner {
 public:
  /// Uses up to `threads` threads, the caller's among them, and never more than oneTBB allows: by default, one for
  /// each processor. 0 uses them all.
  explicit TbbRunner(std::size_t threads = 0);
  ~TbbRunner() override;

  std::size_t worker_count() const override;
  void run(std::size_t count, Task task, void* context) override;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace traceur
