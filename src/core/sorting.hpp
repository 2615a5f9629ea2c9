#pragma once

#include <algorithm>

namespace traceur {

/// Sorts a short list by `key`, and keeps ties in their order. Unlike std::stable_sort, it takes nothing from the heap.
template <typename List, typename Key>
void sort_stably(List& list, const Key& key) {
  for (auto next = list.begin(); next != list.end(); ++next) {
    std::rotate(std::ranges::upper_bound(list.begin(), next, key(*next), {}, key), next, next + 1);
  }
}

}  // namespace traceur
