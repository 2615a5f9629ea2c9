// Goes before each of Recast's sources. Its qsort() meets ties, which each C library orders in its own way.
#pragma once

#include <stdlib.h>  // NOLINT(modernize-deprecated-headers): Recast's own, which must not see the macro.

#include <algorithm>

template <typename Items>
void stable_qsort(Items& items, std::size_t count, std::size_t /*size*/, int (*compare)(const void*, const void*)) {
  std::stable_sort(&items[0], &items[0] + count,
                   [compare](const auto& a, const auto& b) { return compare(&a, &b) < 0; });
}
#define qsort stable_qsort  // NOLINT(readability-identifier-naming)
