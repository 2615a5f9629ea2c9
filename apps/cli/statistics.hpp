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

}  // namespace traceur::cli
