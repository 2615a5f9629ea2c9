#pragma once

#include <map>

#include "render/renderer.hpp"
#include "traceur/io/scenario.hpp"

namespace traceur::render {

/// The models of a scenario's rigs.
class RigModels {
 public:
  /// Gives `renderer` those that it has not had yet.
  Result<> stock(const Scenario& scenario, Renderer& renderer);
  /// Puts the character's rig, if it has one, on `figure`, which is figure_of(appearance).
  void apply(const ScenarioCharacter& character, const Appearance& appearance, PosedModel& figure) const;

 private:
  std::map<RigRef, ModelId> models_;
};

}  // namespace traceur::render
