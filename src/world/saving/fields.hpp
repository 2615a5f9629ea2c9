// The plain parts of a snapshot, field by field. The order of the fields and of each enum's values is the format.
#pragma once

#include "world/saving/archive.hpp"
#include "world/simulation.hpp"

namespace traceur {

void transfer(Archive& archive, Filter& filter);
void transfer(Archive& archive, Capsule& shape);
void transfer(Archive& archive, Input& input);
void transfer(Archive& archive, MotionState& motion);
void transfer(Archive& archive, MotionReport& report);
void transfer(Archive& archive, Riding& riding);
void transfer(Archive& archive, Playhead& playhead);
void transfer(Archive& archive, MontageRun& run);
void transfer(Archive& archive, Refusal& refusal);
void transfer(Archive& archive, Obstacle& obstacle);
void transfer(Archive& archive, MoveRun& move);
void transfer(Archive& archive, HangMemory& hang);
void transfer(Archive& archive, PathRun& run);
void transfer(Archive& archive, PathRide::Mark& mark);
void transfer(Archive& archive, CombatState& combat);
void transfer(Archive& archive, MindState& mind);
/// By its name, so that a world may have added its modes in any order.
void transfer(Archive& archive, ModeId& mode, const ModeSet& modes);
/// The memory of each mode, unless it is all zeros.
void transfer_mode_memory(Archive& archive, std::uint64_t* memory, const ModeSet& modes);
/// All of a Tuning that has a table.
void transfer_settings(Archive& archive, Tuning& tuning);
void transfer(Archive& archive, Patrol& patrol);
void transfer(Archive& archive, PathDef& path);
void transfer(Archive& archive, VolumeSet& volumes);
void transfer(Archive& archive, BodyMotions& bodies);
void transfer(Archive& archive, Arrow& arrow);
void transfer(Archive& archive, ArrowFlight& flight);
void transfer(Archive& archive, Event& event);
void transfer(Archive& archive, UserData& data);
void transfer(Archive& archive, SurfaceSet& surfaces);
/// In pose_record.cpp.
void transfer(Archive& archive, PoseControls& controls);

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
