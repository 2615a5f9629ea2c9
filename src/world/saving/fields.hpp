// The plain parts of a snapshot, field by field. The order of the fields and of each enum's values is the format.
#pragma once

#include "world/saving/archive.hpp"
#include "world/simulation.hpp"

namespace traceur {

/// Of one character, all that refers to no definition. What only a move, a montage or a path reads is left out while
/// there is none; `plays` says that the character has a montage.
void transfer_state(Archive& archive, CharacterState& state, bool plays);
void transfer(Archive& archive, ControllerSettings& settings);
void transfer(Archive& archive, FootSettings& settings);
void transfer(Archive& archive, Patrol& patrol);
void transfer(Archive& archive, PathDef& path);
void transfer(Archive& archive, VolumeSet& volumes);
void transfer(Archive& archive, BodyMotions& bodies);
void transfer(Archive& archive, Arrow& arrow);
void transfer(Archive& archive, ArrowFlight& flight);
void transfer(Archive& archive, NavigationState& navigation);
void transfer(Archive& archive, Event& event);

/// Refuses `vacancies` unless they are, each once, the places below `count` that are not `taken`.
template <typename Taken>
void expect_vacancies(Archive& archive, std::span<const std::uint32_t> vacancies, std::size_t count,
                      const Taken& taken) {
  if (!archive.reading() || !archive.ok()) return;
  std::vector<std::uint32_t> listed(vacancies.begin(), vacancies.end());
  std::ranges::sort(listed);
  std::vector<std::uint32_t> vacant;
  for (std::uint32_t place = 0; place < count; ++place) {
    if (!taken(place)) vacant.push_back(place);
  }
  archive.expect(listed == vacant, "a list of free places is wrong");
}

}  // namespace traceur
