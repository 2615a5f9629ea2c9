// What `traceur play` is asked for.
#pragma once

#include <functional>

#include "traceur/io/player.hpp"

namespace traceur::sandbox {

/// In the order of their cost.
enum class Detail : std::uint8_t { low, medium, high };

/// Pixels.
inline constexpr glm::ivec2 smallest_window{640, 480};
inline constexpr glm::ivec2 largest_window{8192, 8192};

struct Options {
  /// A level or a scenario. With no file it is the playground.
  LevelFile source;
  /// Each may be empty. The first two are read, watched and saved to.
  std::filesystem::path tuning;
  std::filesystem::path moves;
  std::filesystem::path record;
  /// A model or a rig map for the player to wear. Empty leaves it as it is.
  std::filesystem::path rig;
  /// The same for its animation set.
  std::filesystem::path animations;

  /// Pixels. Empty suits the display.
  std::optional<glm::ivec2> size;
  /// Empty suits the driver.
  std::optional<Detail> detail;

  /// Each may be empty. They are called after each new tick, with each line of news, and on each frame.
  std::function<void(const ScenarioPlayer&)> on_tick;
  std::function<void(const std::string&)> say;
  std::function<bool()> should_stop;
};

/// Opens the window, and returns when it is closed. Only a build with SDL2, Dear ImGui and OpenGL has it.
Result<> play(const Options& options);
/// Fails, with the reason, if play() could not open its window.
Result<> check_display();

}  // namespace traceur::sandbox
