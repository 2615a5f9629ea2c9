// One round of a soak: a random cast on a level, played at random and watched.
#pragma once

#include "soak/watch.hpp"

namespace traceur::soak {

/// A level that many rounds share.
struct Venue {
  explicit Venue(Level from);

  Level level;
  std::shared_ptr<const Reference> reference;
  /// Triangles that can be stood on, each with the sum of their areas up to and including it.
  std::vector<std::pair<double, std::uint32_t>> floors;
};

/// A play that ends in a fault.
struct Failure {
  Stage stage;
  Fault fault;
};

struct Round {
  StateCounts states{};
  std::optional<Failure> failure;
};

/// The same seed gives the same round. A null `venue` stands for clutter, made from the seed. Fails if the level has no
/// room for a character.
Result<Round> play_round(const Venue* venue, std::uint64_t seed, const Tamper& tamper = {});

}  // namespace traceur::soak
