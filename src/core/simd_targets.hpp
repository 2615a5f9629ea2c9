// The instruction sets that kernels are compiled for. Include it before any of Highway's headers.
#pragma once

// Work comes in eights, so wider vectors gain nothing; vectors of unknown size cannot be struct members; and a
// processor that has SSSE3 but not SSE4 is too rare to be worth its share of the build.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX3 | (HWY_AVX3 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ALL_ATTAINABLE
