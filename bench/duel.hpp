// One job of the library's, beside a peer that does the same.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "traceur/core/result.hpp"

namespace traceur::bench {

struct Duel {
  struct Side {
    /// Does one tick's work for every character.
    std::function<void(std::size_t tick)> play;
    /// For one character, where that is part of the comparison.
    std::optional<double> bytes;
  };

  /// The keys of the two rows in the report.
  std::string job;
  std::string peer;
  Side ours;
  /// Its `play` is empty in a build without the peer.
  Side theirs;
  /// After the last tick: what shows that the two did the same work, or how they differed.
  std::function<Result<std::string>()> compare;
};

/// Samples two clips, blends them, goes to model space and solves both legs; beside ozz-animation.
Duel animation_duel(std::size_t characters);
/// Ticks the `melee` tree with trivial leaves; beside BehaviorTree.CPP.
Duel tree_duel(std::size_t characters);

}  // namespace traceur::bench
