// Point-in-solid test for a triangle soup. A level is only surfaces, so the inside of a solid is as empty as a room.
// docs/guides/levels.md has the rule that tells them apart.
#pragma once

#include "traceur/collision/surroundings.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

/// What surrounds one place. In the open it costs one raycast. It allocates only where it is shut in on
/// all sides, and sees the backs of faces.
class Enclosure {
 public:
  /// Where a ray from the place comes out into the open.
  struct Exit {
    Point point{0.0};
    /// Unit, outward.
    Vec3 normal{0.0F};
  };

  Enclosure(const Surroundings& level, Point place);

  bool is_solid() const { return is_solid_; }
  /// Of a solid, the nearest first.
  std::span<const Exit> exits() const { return {exits_.begin(), exits_.end()}; }

 private:
  struct Soup;
  bool is_walled();
  bool is_walled_by_shells(const Soup& soup);
  template <typename Counts>
  int find_walls(const Counts& counts);
  bool stands_on_something() const;
  bool is_room();
  bool holds_something(const Soup& soup) const;
  bool has_opening(const Soup& soup) const;

  const Scene& scene_;
  Filter filter_;
  Allocator* allocator_;
  Point place_;
  /// Round the places at which the rays first meet its walls, or else the back of any face.
  Box walls_;
  InlineList<Exit, 13> exits_;
  bool is_closed_ = false;
  bool is_solid_ = false;
};

}  // namespace traceur
