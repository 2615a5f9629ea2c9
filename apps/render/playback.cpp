#include "render/playback.hpp"

#include <algorithm>

#include "render/fight.hpp"
#include "render/ladders.hpp"

namespace traceur::render {
namespace {

/// Seconds of rounding within which a time counts as a tick's own.
constexpr double same_time = 1e-6;

}  // namespace

void add_bodies_and_water(std::span<const Level> levels, const Scenario& scenario, Renderer& renderer) {
  const auto add_water = [&](std::span<const VolumeDef> volumes) {
    for (const VolumeDef& volume : volumes) {
      if (volume.type == swim_volume) renderer.add_water(volume);
    }
  };
  add_water(scenario.volumes);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!levels[i].track.keys.empty()) renderer.add_body(scenery_of_body(levels, i, scenario));
    add_water(levels[i].volumes);
  }
}

std::vector<std::optional<BodyPlacement>> bodies_at(std::span<const Level> levels, double time) {
  std::vector<std::optional<BodyPlacement>> places;
  for (const Level& level : levels) {
    if (!level.track.keys.empty()) places.push_back(level.track.at(time));
  }
  return places;
}

Result<Playback> Playback::begin(const Stage& stage, std::size_t subject, bool posed) {
  Result<ScenarioPlayer> player = ScenarioPlayer::create(stage);
  if (!player) return tl::unexpected(player.error());
  if (const Result<> set = posed ? player->pose_characters() : Result<>(); !set) return tl::unexpected(set.error());
  return Playback(std::move(*player), subject);
}

Result<> Playback::play_to(double time) {
  while (player_.world().tick() == 0 || player_.time() < time - same_time) {
    const bool is_last = player_.time() + 2 * player_.world().tick_seconds() > time;
    if (is_last && player_.world().tick() > 0) earlier_ = appearances();
    if (Result<> stepped = player_.step(); !stepped) return stepped;
  }
  return {};
}

bool Playback::teleported(std::size_t character) const {
  return std::ranges::any_of(player_.world().events(), [&](const Event& event) {
    return event.kind == EventKind::teleport && event.character == player_.characters()[character];
  });
}

Mark Playback::mark() const {
  const CharacterView character = *player_.world().character(player_.characters()[subject_]);
  return {player_.time(),    character.state,      character.motion.position, character.motion.yaw,
          character.capsule, teleported(subject_), character.plan != nullptr, character.state_name()};
}

std::vector<Appearance> Playback::appearances() const {
  std::vector<Appearance> all;
  for (const CharacterId id : player_.characters()) all.push_back(appearance_of(*player_.world().character(id)));
  return all;
}

std::vector<PosedModel> Playback::figures_at(double time, const RigModels& rigs) const {
  const float back =
      std::clamp(static_cast<float>((player_.time() - time) / player_.world().tick_seconds()), 0.0F, 1.0F);
  std::vector<Appearance> shown = appearances();
  std::vector<PosedModel> figures;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (i < earlier_.size() && !teleported(i)) shown[i] = interpolate(earlier_[i], shown[i], 1 - back);
    figures.push_back(figure_of(shown[i]));
    rigs.apply(player_.scenario().characters[i], shown[i], figures.back());
  }
  add_fight(player_.world(), player_.characters(), shown, back * player_.world().tick_seconds(), figures);
  return figures;
}

void Playback::draw_debug(DebugDraw& out) const { player_.world().draw_debug(player_.characters()[subject_], {}, out); }

}  // namespace traceur::render
