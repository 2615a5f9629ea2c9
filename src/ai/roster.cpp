#include "ai/roster.hpp"

#include <algorithm>

namespace traceur {

void Roster::provide_for(std::size_t places) {
  members_.resize(places);
  for (PointGrid& grid : grids_) grid.provide_for(members_.capacity());
}

void Roster::clear() {
  for (Member& member : members_) member.body.id = {};
  for (PointGrid& grid : grids_) grid.clear();
  teams_.clear();
}

std::size_t Roster::grid_of(const Name& team) const {
  return static_cast<std::size_t>(std::ranges::find(teams_, team) - teams_.begin());
}

void Roster::add(const Member& member) {
  const std::size_t grid = grid_of(member.body.team);
  if (grid == teams_.size()) teams_.push_back(member.body.team);
  members_[member.body.id.index] = member;
  grids_[grid].add(member.body.position, member.body.id.index);
}

void Roster::index() {
  // Metres: about the range of sight.
  constexpr double cell = 8;
  for (std::size_t grid = 0; grid < grids_in_use(); ++grid) grids_[grid].index(cell);
}

}  // namespace traceur
