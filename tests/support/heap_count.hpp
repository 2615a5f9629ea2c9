// What the global operator new has been asked for. heap_count.cpp replaces it, so only the programs that count list
// that file among their sources.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdlib>

namespace traceur::testing {

inline std::atomic<long> allocations{0};
inline std::atomic<std::size_t> heap_bytes{0};

/// Not counted. Give it back with std::free().
inline void* aligned_memory(std::size_t size, std::size_t alignment) {
  return std::aligned_alloc(alignment, (size + alignment) / alignment * alignment);
}

}  // namespace traceur::testing
