// The part of ScenarioPlayer that applies an event.
#include <fmt/format.h>

#include <algorithm>

#include "formats/scenario_format.hpp"
#include "scenario/character_factory.hpp"
#include "traceur/io/player.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur {
namespace {

// Whether it is posed or not, so that `run` and `render` agree.
Result<const Clip*> clip_of(const ScenarioCharacter& character, const Name& name) {
  static const AnimationSetRef mannequin = mannequin_animations();
  const Clip* clip = find_clip(character.posing.animations ? *character.posing.animations : *mannequin, name);
  if (clip == nullptr) return fail(fmt::format("its animation set has no clip {}", io::excerpt(name.view())));
  return clip;
}

// A clip that has no montage gets one with no root motion.
Result<MontageRef> montage_of(const ScenarioCharacter& character, const Name& name) {
  for (const MontageRef& montage :
       character.animations ? character.animations->montages : std::span<const MontageRef>()) {
    if (montage->name == name) return montage;
  }
  return clip_of(character, name).map([](const Clip* clip) {
    return std::make_shared<const Montage>(Montage{clip->name, clip->length});
  });
}

}  // namespace

Result<> ScenarioPlayer::apply(const ScenarioEvent& event) {
  using enum ScenarioEvent::Kind;
  if (event.kind == level) {
    return change_level(event).map_error(
        [&](const Error& cause) { return Error{io::located(scenario_.file, event.line, cause.message)}; });
  }
  if (event.target >= ids_.size()) return fail("the target of an event is no character");
  if (event.attacker && *event.attacker >= ids_.size()) return fail("the attacker of an event is no character");
  const CharacterId id = ids_[event.target];
  const ScenarioCharacter& character = scenario_.characters[event.target];
  const auto attempt = [&](std::string_view action, const Result<>& done) {
    return done.map_error([&](const Error& cause) { return error_at(event.line, event.target, action, cause); });
  };
  switch (event.kind) {
    case teleport:
      return attempt("teleport", world_.teleport(id, event.position, event.yaw));
    case damage:
      return attempt("damage",
                     world_.damage(id, event.amount, {event.attacker ? ids_[*event.attacker] : CharacterId{}}));
    case tune:
      return attempt("tune", world_.tune(id, io::CharacterFactory(scenario_).tuning_of(character, event.tuning)));
    case heal:
      return attempt("heal", world_.heal(id, event.amount));
    case launch:
      return attempt("launch", world_.launch(id, event.velocity));
    case impulse:
      return attempt("push", world_.add_impulse(id, event.velocity));
    case knock_down:
      return attempt("knock down", world_.knock_down(id, event.velocity));
    case wind:
      return attempt("set the wind for", world_.set_external_velocity(id, event.velocity));
    case montage:
      return attempt("play a montage on", montage_of(character, event.montage).and_then([&](const MontageRef& found) {
        return world_.play_montage(id, found, {event.section, event.rate, event.targets});
      }));
    case layer:
      if (event.layer.clip.empty())
        return attempt("stop a layer of", world_.stop_layer(id, event.slot, event.layer.fade));
      return attempt("play a layer on", clip_of(character, event.layer.clip).and_then([&](const Clip*) {
        return world_.play_layer(id, event.slot, event.layer);
      }));
    case look_at:
      return attempt("turn the head of", world_.look_at(id, event.look));
    case level:
      break;
  }
  return {};
}

}  // namespace traceur
