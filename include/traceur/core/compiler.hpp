// What keeps a game's compiler flags and macros from changing the library's results.
#pragma once

#if defined(min) || defined(max)
#error "min and max are macros here, which glm and Traceur cannot be compiled after. Define NOMINMAX before windows.h."
#endif

/// For a function in a header whose arithmetic could be fused or reordered. The linker keeps one copy of an ordinary
/// inline function, which might be a game's.
#if defined(_MSC_VER) && !defined(__clang__)
#define TRACEUR_INLINE __forceinline
#else
#define TRACEUR_INLINE inline __attribute__((always_inline))
#endif
