// An allocator that can tell how much of its memory has been written to.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <mutex>
#include <new>
#include <span>

#include "traceur/core/host.hpp"

namespace traceur::bench {

class MarkedHeap final : public Allocator {
 public:
  void* allocate(std::size_t size, std::size_t alignment) override {
    auto* memory = static_cast<std::byte*>(::operator new (size, std::align_val_t{alignment}));
    std::fill_n(memory, size, mark);
    const std::scoped_lock lock(mutex_);
    blocks_[memory] = size;
    return memory;
  }

  void deallocate(void* memory, std::size_t, std::size_t alignment) override {
    const std::scoped_lock lock(mutex_);
    blocks_.erase(static_cast<std::byte*>(memory));
    ::operator delete (memory, std::align_val_t{alignment});
  }

  /// In whole cache lines.
  double written_bytes() const {
    constexpr std::size_t line = 64;
    std::size_t written = 0;
    for (const auto& [memory, size] : blocks_) {
      for (std::size_t at = 0; at < size; at += line) {
        const std::span<const std::byte> part(memory + at, std::min(line, size - at));
        if (std::ranges::any_of(part, [](std::byte byte) { return byte != mark; })) written += part.size();
      }
    }
    return static_cast<double>(written);
  }

 private:
  static constexpr std::byte mark{0xA5};

  std::mutex mutex_;
  std::map<const std::byte*, std::size_t> blocks_;
};

}  // namespace traceur::bench
