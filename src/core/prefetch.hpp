// A crowd's state is larger than the processor's cache, so the next character's is fetched while this one is worked on.
#pragma once

#include <cstddef>

namespace traceur {

inline constexpr std::size_t cache_line = 64;

inline void prefetch([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes = 1) {
#ifdef __GNUC__
  const auto* first = static_cast<const char*>(memory);
  for (std::size_t at = 0; at + 1 < bytes; at += cache_line) __builtin_prefetch(first + at);
  if (bytes > 0) __builtin_prefetch(first + bytes - 1);
  // GCC would otherwise drop a call that does nothing but prefetch.
  asm volatile("");
#endif
}

}  // namespace traceur
