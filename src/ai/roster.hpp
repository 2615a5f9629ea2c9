// Everyone as the last tick left them, so that thinking characters need not read one another.
#pragma once

#include <array>

#include "ai/mind.hpp"
#include "collision/point_grid.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

/// Working memory: clear(), add() the living, index(), and then ask from any thread.
class Roster {
 public:
  struct Member {
    Presence body;
    Claim claim;
  };

  explicit Roster(Allocator* host = nullptr)
      : members_(host), grids_{PointGrid(host), PointGrid(host), PointGrid(host), PointGrid(host)} {}

  /// Allocates all that characters with an index below `places` will use.
  void provide_for(std::size_t places);
  void clear();
  void add(const Member& member);
  void index();

  /// Null for one who is dead or gone.
  const Member* find(CharacterId id) const {
    return id && id.index < members_.size() && members_[id.index].body.id == id ? &members_[id.index] : nullptr;
  }

  enum class Side : std::uint8_t { own, hostile };
  /// Calls `visit(member)` for each on that side of `team` within `range` metres of `centre` on the map, until it
  /// returns false.
  template <typename Visit>
  void for_each_near(const Name& team, Side side, Point centre, double range, const Visit& visit) const {
    const std::size_t own = grid_of(team);
    bool wants_more = true;
    for (std::size_t grid = 0; grid < grids_in_use() && wants_more; ++grid) {
      const bool is_mixed = grid == teams_.capacity;
      if (side == Side::own ? grid != own : grid == own && !is_mixed) continue;
      grids_[grid].for_each_near(centre, range, [&](std::uint32_t index) {
        const Member& member = members_[index];
        if (is_mixed && (member.body.team == team) != (side == Side::own)) return true;
        return wants_more = visit(member);
      });
    }
  }

 private:
  std::size_t grid_of(const Name& team) const;
  std::size_t grids_in_use() const { return teams_.size() + (teams_.full() ? 1 : 0); }

  /// By index.
  Vector<Member> members_;
  /// The first few teams have a grid each, so that looking for an enemy costs nothing for each friend nearby. The rest
  /// share the last.
  InlineList<Name, 3> teams_;
  std::array<PointGrid, 4> grids_;
};

}  // namespace traceur
