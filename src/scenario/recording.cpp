// Writes what a ScenarioPlayer has played.
#include <algorithm>

#include "formats/scenario_format.hpp"
#include "traceur/io/player.hpp"

namespace traceur {
namespace {

namespace fs = std::filesystem;

void cut(Scenario& scenario, double ticks) {
  const auto is_later = [&](const auto& entry) { return io::ticks_before(entry.at, scenario.tick_rate) >= ticks; };
  scenario.seconds = ticks / scenario.tick_rate;
  std::erase_if(scenario.events, is_later);
  for (ScenarioCharacter& character : scenario.characters) std::erase_if(character.input, is_later);
}

Result<> copy_levels(std::span<const Level> levels, const fs::path& scenario_file, std::vector<LevelFile>& files) {
  files.clear();
  for (const Level& level : levels) {
    const Result<LevelFile> copy = write_level_copy(level, scenario_file.parent_path(), scenario_file.stem().string());
    if (!copy) return tl::unexpected(copy.error());
    files.push_back(*copy);
  }
  return {};
}

bool is_too_large(const Scenario& scenario, const fs::path& file) {
  return io::guarded({}, [&] { return io::scenario_text(scenario, file).size(); }).value_or(0) >
         io::Value::max_file_size;
}

}  // namespace

Result<double> ScenarioPlayer::write_recording(const fs::path& file, std::uint64_t ticks) const {
  Scenario recording = scenario_;
  double length = std::clamp(static_cast<double>(ticks), 1.0, std::floor(Scenario::max_seconds * recording.tick_rate));
  cut(recording, length);
  if (Result<> copied = copy_levels(*first_levels_, file, recording.levels); !copied) {
    return tl::unexpected(copied.error());
  }
  for (ScenarioEvent& event : recording.events) {
    if (!event.levels) continue;
    if (Result<> copied = copy_levels(separate_moving_parts(*event.levels), file, event.level_files); !copied) {
      return tl::unexpected(copied.error());
    }
  }
  constexpr double kept_share = 0.8;
  while (length * kept_share >= 1 && is_too_large(recording, file)) {
    length = std::floor(length * kept_share);
    cut(recording, length);
  }
  return write_scenario(recording, file).map([&] { return recording.seconds; });
}

}  // namespace traceur
