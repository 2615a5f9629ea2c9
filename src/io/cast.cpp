// Gives a scenario's characters their rigs.
#include <algorithm>
#include <map>

#include "io/input_file.hpp"
#include "traceur/io/player.hpp"

namespace traceur {

Result<> load_rigs(Scenario& scenario) {
  std::vector<RigRef> rigs;
  std::map<std::pair<const Rig*, float>, AnimationSetRef> sets;
  for (ScenarioCharacter& character : scenario.characters) {
    if (!character.rig && !character.rig_file.file.empty()) {
      const auto known = std::ranges::find(rigs, character.rig_file, &Rig::source);
      const Result<RigRef> rig = known != rigs.end() ? *known : load_rig(character.rig_file);
      if (!rig) return tl::unexpected(rig.error());
      if (known == rigs.end()) rigs.push_back(*rig);
      character.rig = *rig;
    }
    if (!character.rig || character.posing.animations) continue;
    const Skeleton skeleton = skeleton_for(*character.rig, character.def.tuning.controller.height);
    AnimationSetRef& set = sets[{character.rig.get(), skeleton.height}];
    if (!set) {
      const Result<AnimationSetRef> made = make_animation_set(skeleton, built_in_clips(skeleton));
      if (!made) return fail(io::located(character.rig->source.file, 0, made.error().message));
      set = *made;
    }
    character.posing.animations = set;
  }
  return {};
}

Result<> ScenarioPlayer::pose_characters() {
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (Result<> posed = world_.set_posing(ids_[i], scenario_.characters[i].posing); !posed) return posed;
  }
  return {};
}

}  // namespace traceur
