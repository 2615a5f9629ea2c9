#pragma once

#include <thread>
#include <vector>

#include "traceur/core/task_runner.hpp"

namespace traceur::testing {

/// Deals the items out to three threads, last first.
class ThreeThreads final : public TaskRunner {
 public:
  std::size_t worker_count() const override { return 3; }
  void run(std::size_t count, Task task, void* context) override {
    std::vector<std::jthread> threads;
    threads.reserve(3);
    for (std::size_t worker = 0; worker < 3; ++worker) {
      threads.emplace_back([=] {
        for (std::size_t done = worker; done < count; done += 3) task(context, count - done - 1, count - done, worker);
      });
    }
  }
};

}  // namespace traceur::testing
