#pragma once

#include "traceur/core/result.hpp"

namespace traceur::render {

/// An OpenGL 3.3 core context with no window, through EGL.
class HeadlessContext {
 public:
  HeadlessContext() = default;
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// Makes the context, and makes it current on this thread.
  Result<> open();

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace traceur::render
