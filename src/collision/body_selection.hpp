#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "traceur/collision/surroundings.hpp"

namespace traceur {

/// While it lives, the queries of a Surroundings see only some bodies. The caches are not touched.
class BodySelection {
 public:
  enum class Mode : std::uint8_t { only, all_but };

  /// `bodies` must outlive it.
  BodySelection(Surroundings& level, Mode mode, std::span<const BodyId> bodies)
      : level_(level), mode_(mode), bodies_(bodies), outer_(std::exchange(level.selection_, this)) {}
  BodySelection(const BodySelection&) = delete;
  BodySelection& operator=(const BodySelection&) = delete;
  ~BodySelection() { level_.selection_ = outer_; }

  bool admits(BodyId body) const {
    return (std::find(bodies_.begin(), bodies_.end(), body) != bodies_.end()) == (mode_ == Mode::only);
  }

 private:
  Surroundings& level_;
  Mode mode_;
  std::span<const BodyId> bodies_;
  const BodySelection* outer_;
};

}  // namespace traceur
