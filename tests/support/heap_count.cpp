#include "support/heap_count.hpp"

#include <cstdlib>
#include <new>

// Inlined, these would look to GCC like malloc paired with delete.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++traceur::testing::allocations;
  traceur::testing::heap_bytes += size;
  return traceur::testing::aligned_memory(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new (size, std::align_val_t{16}); }
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept { operator delete(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  operator delete(memory);
}
