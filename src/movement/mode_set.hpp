// The movement modes of one world. It is immutable, and snapshots share it.
#pragma once

#include <vector>

#include "movement/character.hpp"

namespace traceur {

class ModeSet {
 public:
  /// The built-in modes.
  ModeSet();
  /// With one more, or with a game's mode of that name replaced.
  Result<ModeSet> with(const MovementMode& mode) const;

  const MovementMode& operator[](ModeId id) const { return modes_[id]; }
  std::span<const MovementMode> all() const { return modes_; }
  std::optional<ModeId> find(const Name& name) const;
  /// In the order in which their rules are asked.
  std::span<const ModeId> in_order() const { return order_; }
  /// Of those, the ones that have a rule.
  std::span<const ModeId> with_rules() const { return ruled_; }

  /// Whether a volume of that type may change which off-mesh links there are.
  bool bears_on_links(const Name& volume_type) const;

  /// One character's memory is `words()` of 8 bytes, and each mode's starts at its own word.
  std::size_t words() const { return first_words_.back(); }
  std::span<std::byte> memory_of(ModeId id, std::uint64_t* all) const {
    return {reinterpret_cast<std::byte*>(all + first_words_[id]), modes_[id].memory};
  }

 private:
  void index();

  std::vector<MovementMode> modes_;
  std::size_t built_in_ = 0;
  std::vector<ModeId> order_;
  std::vector<ModeId> ruled_;
  std::vector<std::size_t> first_words_;
};

}  // namespace traceur
