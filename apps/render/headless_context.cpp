#include "render/headless_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <string>

namespace traceur::render {
namespace {

tl::unexpected<Error> no_context(const std::string& cause) {
  return fail("cannot draw: " + cause + " (on Debian or Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri)");
}

}  // namespace

Result<> HeadlessContext::open() {
  // Epoxy ends the program at a call that the system lacks, so each is asked for first.
  if (!epoxy_has_egl()) return no_context("the EGL library is missing");
  if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    return no_context("no EGL driver works without a display");
  }
  display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (display_ == EGL_NO_DISPLAY || eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) {
    return no_context("EGL cannot start a driver");
  }
  constexpr std::array<EGLint, 7> attributes{
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  if (eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  }
  if (context_ == EGL_NO_CONTEXT || eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    return no_context("the EGL driver has no OpenGL 3.3");
  }
  return {};
}

// The display is shared by the whole process, so it is not terminated.
HeadlessContext::~HeadlessContext() {
  if (context_ == EGL_NO_CONTEXT) return;
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace traceur::render
