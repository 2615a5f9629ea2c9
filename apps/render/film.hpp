// Pictures of a scenario as it plays.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "render/camera_track.hpp"
#include "traceur/io/player.hpp"

namespace traceur::render {

enum class FilmKind : std::uint8_t {
  sheet,      ///< A PNG of frames at even times.
  moves,      ///< A PNG with a frame from the middle of each parkour move.
  strip,      ///< A PNG of several poses over one background.
  animation,  ///< A GIF.
};

/// docs/reference/cli.md describes each of these as an option of `traceur render`, which messages name.
struct FilmOptions {
  static constexpr int max_frames = 400;
  static constexpr int max_animation_frames = 5000;
  static constexpr std::size_t max_sheet_pixels = 100'000'000;

  FilmKind kind = FilmKind::sheet;
  View view = View::side;
  /// Whom the camera keeps in view; empty for the first.
  std::string character;
  /// Seconds. Without `to`, or with one past the end, it goes to the end.
  double from = 0;
  std::optional<double> to;
  /// Zero chooses what suits the kind. The size is one frame's, in pixels.
  int frames = 0;
  int columns = 0;
  int width = 0;
  int height = 0;
  /// For an animation: frames a second, up to 50; and seconds of the scenario in one of its own.
  double fps = 25;
  double speed = 1;
  float zoom = 1;
  float orbit = 0;
  bool debug = false;
  bool captions = true;
  bool cut = true;
  /// Told after each picture how much of the work is done, from 0 to 1. It returns false to stop.
  std::function<bool(double)> progress;
};

/// Plays `stage`, and returns the bytes of the file.
Result<std::string> film(const Stage& stage, const FilmOptions& options);

}  // namespace traceur::render
