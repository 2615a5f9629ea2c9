// Reads back the files that the renderer makes, and measures what they show.
#pragma once

#include <functional>
#include <string>

#include "render/image.hpp"
#include "traceur/backends/mesh_scene.hpp"

namespace traceur::render {

Image decode_png(const std::string& bytes);

struct Animation {
  /// As a viewer shows them.
  std::vector<Image> frames;
  std::vector<int> centiseconds;
  bool loops = false;
};
Animation decode_gif(const std::string& bytes);

int count_pixels(const Image& image, const std::function<bool(Colour)>& matches);
/// Those that differ by more than the eye would overlook.
int count_differences(const Image& a, const Image& b);
/// The capsule's colour and the mannequin's accent, in sun or shade. No level has it.
bool is_orange(Colour colour);
/// The mean of the channels, from 0 to 255.
int brightness(Colour colour);

/// Level ground, 200 m across, round `centre`.
Mesh open_ground(Point centre = Point(0.0));

}  // namespace traceur::render
