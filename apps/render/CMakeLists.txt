# Optional: without these libraries there is no traceur::render, and the rest builds as before.
find_package(PkgConfig QUIET)
find_package(GIF 5 QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(TRACEUR_DRAWING QUIET IMPORTED_TARGET epoxy egl fontconfig libpng stb)
endif()
if(NOT TRACEUR_DRAWING_FOUND OR NOT GIF_FOUND)
  message(STATUS "Leaving out traceur render: it needs epoxy, EGL, fontconfig, libpng, stb and giflib")
  return()
endif()

traceur_add_library(render UNITY
  SOURCES
    canvas.cpp
    camera_track.cpp
    fight.cpp
    model_painter.cpp
    font.cpp
    gif.cpp
    gif_indices.cpp
    gl.cpp
    headless_context.cpp
    image.cpp
    level_geometry.cpp
    level_painter.cpp
    lighting.cpp
    overlay_painter.cpp
    palette.cpp
    props.cpp
    renderer.cpp
    section.cpp
    offscreen_renderer.cpp
  PUBLIC traceur::view
  PRIVATE PkgConfig::TRACEUR_DRAWING GIF::GIF)
target_include_directories(traceur_render PUBLIC "${PROJECT_SOURCE_DIR}/apps")
set_property(SOURCE level_painter.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# Plays scenarios before the renderer.
find_package(fmt REQUIRED)
traceur_add_library(film UNITY
  SOURCES film.cpp ladders.cpp playback.cpp schedule.cpp rig_models.cpp
  PUBLIC traceur::render traceur::io
  PRIVATE fmt::fmt)
