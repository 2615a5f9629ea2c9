#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace traceur::cli {

/// `values` must not be empty.
inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The least of `values`, which must not be empty, that at least `percent` of them do not exceed.
inline double percentile(std::vector<double> values, std::size_t percent) {
  std::ranges::sort(values);
  return values[(values.size() * percent + 99) / 100 - 1];
}

}  // namespace traceur::cli
