#include "render/rig_models.hpp"

namespace traceur::render {

Result<> RigModels::stock(const Scenario& scenario, Renderer& renderer) {
  for (const ScenarioCharacter& character : scenario.characters) {
    if (!character.rig || models_.contains(character.rig)) continue;
    std::vector<Vec3> rest;
    for (const Rig::Joint& joint : character.rig->joints) rest.push_back(joint.bind.position);
    const Result<ModelId> model = renderer.add_model(character.rig->mesh, rest);
    if (!model) return fail(character.rig->source.file.string() + ": " + model.error().message);
    models_.emplace(character.rig, *model);
  }
  return {};
}

void RigModels::apply(const ScenarioCharacter& character, const Appearance& appearance, PosedModel& figure) const {
  const auto model = models_.find(character.rig);
  if (model == models_.end() || !appearance.pose) return;
  const Rig& rig = *character.rig;
  figure.model = model->second;
  figure.joints.resize(rig.joints.size());
  pose_rig(*rig.binding, *appearance.pose, appearance.yaw, figure.joints);
  for (std::size_t i = 0; i < rig.joints.size(); ++i) {
    figure.joints[i].rotation *= glm::conjugate(rig.joints[i].bind.rotation);
  }
}

}  // namespace traceur::render
