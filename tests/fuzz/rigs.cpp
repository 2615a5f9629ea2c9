// A rig map or an animation set that reads must be safe to pose with. The file's third byte says which it is, as in
// "# rig". Both may name "body.glb": the mannequin, which runs and vaults the box.
#include "fuzz/harness.hpp"
#include "traceur/io/motion_export.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::fuzz {
namespace {

Stage runner() {
  const InputChange charge{.move = Vec2(0, 1), .traverse = true};
  return {{.seconds = 1.6, .tick_rate = 20, .characters = {{"runner", {.position = {2.5, 0, 0.7}}, {charge}}}},
          {yard()}};
}

void try_casting(char kind, const std::filesystem::path& file) {
  [[maybe_unused]] static const bool exported = [] {
    must(write_file(folder() / "body.glb", must(export_motion(runner()))));
    return true;
  }();
  Stage stage = runner();
  ScenarioCharacter& character = stage.scenario.characters.front();
  if (kind == 'r') {
    const Result<RigFile> rig = read_rig_file(file);
    if (!rig) return;
    character.rig_file = *rig;
  } else {
    character.animations_file = file;
  }
  if (!load_rigs(stage.scenario)) return;
  Result<ScenarioPlayer> player = ScenarioPlayer::create(std::move(stage));
  if (!player || !player->pose_characters()) return;
  while (!player->finished()) must(player->step());
  play(player->world(), player->characters(), 1);
  note_accepted();
}

}  // namespace
}  // namespace traceur::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 2) traceur::fuzz::try_casting(static_cast<char>(data[2]), traceur::fuzz::put("cast.toml", data, size));
  return 0;
}
