// A scenario that reads must be written and read back the same, and must play.
#include "formats/scenario_format.hpp"
#include "fuzz/harness.hpp"

namespace traceur::fuzz {
namespace {

// The model files are Assimp's to parse, so each is the yard.
std::vector<Level> stand_ins(std::span<const LevelFile> files) {
  std::vector<Level> levels;
  for (const LevelFile& file : files) levels.emplace_back(yard()).track = file.track;
  return levels;
}

void try_scenario(const std::filesystem::path& file) {
  Result<Scenario> scenario = read_scenario(file);
  if (!scenario) return;
  const auto text_of = [&](const Scenario& one) { return io::scenario_text(one, file); };
  const std::string text = must(io::guarded(file, [&] { return text_of(*scenario); }));
  const auto again = [&] { return text_of(io::scenario_from(io::Value::parse(file, text))); };
  require(must(io::guarded(file, again)) == text, "the scenario reads back differently");

  for (ScenarioEvent& event : scenario->events) {
    event.levels = std::make_shared<const std::vector<Level>>(stand_ins(event.level_files));
  }
  std::vector<Level> levels = stand_ins(scenario->levels);
  Result<ScenarioPlayer> player = ScenarioPlayer::create({std::move(*scenario), std::move(levels)});
  if (!player) return;
  for (int tick = 0; tick < 24; ++tick) {
    if (!player->step()) return;
  }
  play(player->world(), player->characters(), 1);
  note_accepted();
}

}  // namespace
}  // namespace traceur::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  traceur::fuzz::try_scenario(traceur::fuzz::put("scenario.toml", data, size));
  return 0;
}
