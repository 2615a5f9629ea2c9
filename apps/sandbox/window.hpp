// The window, its OpenGL context, and Dear ImGui's place in it.
#pragma once

#include "render/image.hpp"
#include "render/renderer.hpp"
#include "sandbox/controls.hpp"
#include "sandbox/sandbox.hpp"

namespace traceur::sandbox {

/// There can be one at a time.
class Window {
 public:
  static Result<Window> open(const Options& options, bool visible = true);
  Window(Window&&) noexcept;
  ~Window();

  void set_title(const std::string& title);
  render::Renderer& renderer();
  /// The driver and the detail, for a person to read.
  std::string description() const;

  /// Hands out the events that have come, and lets ImGui calls begin.
  void begin_frame(Controls& controls);
  /// Draws `frame`, and over it what ImGui was told.
  Result<> draw(const render::Frame& frame);
  /// Between draw() and show().
  render::Image picture() const;
  void show();

 private:
  struct Parts;
  explicit Window(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace traceur::sandbox
