#pragma once

#include "render/camera_track.hpp"
#include "render/renderer.hpp"
#include "render/rig_models.hpp"
#include "traceur/io/player.hpp"

namespace traceur::render {

/// Gives `renderer` those of `levels` that move, after its set_level().
void add_bodies_and_water(std::span<const Level> levels, const Scenario& scenario, Renderer& renderer);
/// Where those are at `time`, for Frame::bodies.
std::vector<std::optional<BodyPlacement>> bodies_at(std::span<const Level> levels, double time);

/// One playing of a stage, watched for one character. Every playing is the same, so the first can find the
/// character's track and a later one can be drawn, and no picture has to be kept meanwhile.
class Playback {
 public:
  /// `subject` is an index into Scenario::characters.
  static Result<Playback> begin(const Stage& stage, std::size_t subject, bool posed);

  /// Plays on to the first tick that ends at or after `time`, and at least to the first tick of all.
  Result<> play_to(double time);
  /// The subject after the last tick.
  Mark mark() const;
  /// Everyone at `time`, which lies within the last tick, in the order of Scenario::characters; then the arrows.
  std::vector<PosedModel> figures_at(double time, const RigModels& rigs) const;
  void draw_debug(DebugDraw& out) const;
  const ScenarioPlayer& player() const { return player_; }

 private:
  Playback(ScenarioPlayer player, std::size_t subject) : player_(std::move(player)), subject_(subject) {}
  bool teleported(std::size_t character) const;
  std::vector<Appearance> appearances() const;

  ScenarioPlayer player_;
  std::size_t subject_;
  /// Before the last tick.
  std::vector<Appearance> earlier_;
};

}  // namespace traceur::render
