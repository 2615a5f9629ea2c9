// Gives a scenario's characters their rigs and their clips.
#include <algorithm>
#include <map>

#include "formats/input_file.hpp"
#include "traceur/io/player.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur {

namespace {

Result<> load_animation_sets(Scenario& scenario) {
  std::map<std::filesystem::path, std::shared_ptr<const Animations>> sets;
  for (ScenarioCharacter& character : scenario.characters) {
    if (character.animations || character.animations_file.empty()) continue;
    std::shared_ptr<const Animations>& set = sets[character.animations_file];
    if (!set) {
      Result<Animations> loaded = load_animations(character.animations_file);
      if (!loaded) return tl::unexpected(loaded.error());
      set = std::make_shared<const Animations>(std::move(*loaded));
    }
    character.animations = set;
  }
  return {};
}

}  // namespace

Result<> load_rigs(Scenario& scenario) {
  if (Result<> loaded = load_animation_sets(scenario); !loaded) return loaded;
  std::vector<RigRef> rigs;
  std::map<std::tuple<const Rig*, const Animations*, float>, AnimationSetRef> sets;
  for (ScenarioCharacter& character : scenario.characters) {
    if (!character.rig && !character.rig_file.file.empty()) {
      const auto known = std::ranges::find(rigs, character.rig_file, &Rig::source);
      const Result<RigRef> rig = known != rigs.end() ? *known : load_rig(character.rig_file);
      if (!rig) return tl::unexpected(rig.error());
      if (known == rigs.end()) rigs.push_back(*rig);
      character.rig = *rig;
    }
    if ((!character.rig && !character.animations) || character.posing.animations) continue;
    const Skeleton skeleton =
        character.rig ? skeleton_for(*character.rig, character.def.tuning.controller.height) : mannequin_skeleton();
    AnimationSetRef& set = sets[{character.rig.get(), character.animations.get(), skeleton.height}];
    if (!set) {
      const Result<AnimationSetRef> made = character.animations
                                               ? make_animation_set(skeleton, *character.animations)
                                               : make_animation_set(skeleton, built_in_clips(skeleton));
      if (!made)
        return fail(io::located(character.rig ? character.rig->source.file : character.animations_file, 0,
                                made.error().message));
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
