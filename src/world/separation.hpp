// Sweeps apart the characters who have stepped into one place.
#pragma once

#include <cstdint>

#include "collision/point_grid.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

struct Character;
class MovementSystem;

/// Working memory only: nothing is kept from one tick to the next.
class Separation {
 public:
  explicit Separation(Allocator* host = nullptr)
      : starts_(host), strides_(host), moved_in_(host), is_heaped_(host), discs_(host), grid_(host) {}

  /// Allocates all that `characters` will use.
  void provide_for(std::size_t characters);
  /// Notes where a character begins the tick. Any thread may call it, for a character of its own.
  void note_start(std::uint32_t character, Point feet) { starts_[character] = feet; }
  /// On one thread, in an order that depends on the characters' places and indices alone.
  void run(MovementSystem& movement);

 private:
  /// A circle on the map round all that one character has passed through on this tick.
  struct Disc {
    Point centre{0.0};
    float reach = 0;
    std::uint32_t character = 0;
    /// It has moved since its neighbours were last looked at.
    bool unsettled = true;
  };

  Disc disc_of(const Character& character) const;
  void fill_grid();
  bool is_in_heap(const Disc& disc) const;
  template <typename Visit>
  void for_each_neighbour(const Disc& disc, bool all_unsettled, const Visit& visit) const;

  Vector<Point> starts_;
  Vector<Vec3> strides_;
  /// For each character, the last round in which it was moved.
  Vector<std::uint8_t> moved_in_;
  Vector<std::uint8_t> is_heaped_;
  /// In order of character. The grid holds their places in this list.
  Vector<Disc> discs_;
  /// The greatest reach among them.
  float widest_ = 0;
  PointGrid grid_;
};

}  // namespace traceur
