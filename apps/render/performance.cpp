#include "render/performance.hpp"

#include <algorithm>

namespace traceur::render {
namespace {

/// Seconds of rounding within which a time counts as a tick's own.
constexpr double same_time = 1e-6;

Figure figure_of(const CharacterView& character) {
  if (character.pose == nullptr) return capsule_figure(character.capsule, character.motion.yaw);
  const Pose& pose = *character.pose;
  return {pose.origin, {pose.joints.begin(), pose.joints.end()}, pose.scale};
}

void move_toward(Figure& figure, const Figure& other, float part) {
  if (figure.model != other.model) return;
  figure.origin = glm::mix(figure.origin, other.origin, static_cast<double>(part));
  figure.scale = glm::mix(figure.scale, other.scale, part);
  for (std::size_t j = 0; j < figure.joints.size(); ++j) {
    figure.joints[j] = {glm::mix(figure.joints[j].position, other.joints[j].position, part),
                        glm::slerp(figure.joints[j].rotation, other.joints[j].rotation, part)};
  }
}

}  // namespace

Result<Performance> Performance::begin(const Stage& stage, std::size_t subject, bool posed) {
  Result<ScenarioPlayer> player = ScenarioPlayer::create(stage);
  if (!player) return tl::unexpected(player.error());
  for (const CharacterId id : player->characters()) {
    const Result<> set = player->world().set_posing(id, posed ? std::optional(Posing{}) : std::nullopt);
    if (!set) return tl::unexpected(set.error());
  }
  return Performance(std::move(*player), subject);
}

Result<> Performance::play_to(double time) {
  while (player_.world().tick() == 0 || player_.time() < time - same_time) {
    const bool is_last = player_.time() + 2 * player_.world().tick_seconds() > time;
    if (is_last && player_.world().tick() > 0) earlier_ = figures();
    if (Result<> stepped = player_.step(); !stepped) return stepped;
  }
  return {};
}

bool Performance::teleported(std::size_t character) const {
  return std::ranges::any_of(player_.world().events(), [&](const Event& event) {
    return event.kind == EventKind::teleport && event.character == player_.characters()[character];
  });
}

Mark Performance::mark() const {
  const CharacterView character = *player_.world().character(player_.characters()[subject_]);
  return {player_.time(),    character.state,      character.motion.position, character.motion.yaw,
          character.capsule, teleported(subject_), character.plan != nullptr};
}

std::vector<Figure> Performance::figures() const {
  std::vector<Figure> figures;
  for (const CharacterId id : player_.characters()) figures.push_back(figure_of(*player_.world().character(id)));
  return figures;
}

std::vector<Figure> Performance::figures_at(double time) const {
  std::vector<Figure> now = figures();
  const auto back = static_cast<float>((player_.time() - time) / player_.world().tick_seconds());
  for (std::size_t i = 0; i < earlier_.size(); ++i) {
    if (!teleported(i)) move_toward(now[i], earlier_[i], std::clamp(back, 0.0F, 1.0F));
  }
  return now;
}

void Performance::draw_debug(DebugDraw& out) const {
  player_.world().draw_debug(player_.characters()[subject_], {}, out);
}

}  // namespace traceur::render
