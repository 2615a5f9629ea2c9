# What needs no window.
find_package(fmt REQUIRED)
traceur_add_library(workbench UNITY
  SOURCES aiming.cpp arena.cpp playground.cpp session.cpp start.cpp stations.cpp workbench.cpp
  PUBLIC traceur::io traceur::view
  PRIVATE fmt::fmt)
target_include_directories(traceur_workbench PUBLIC "${PROJECT_SOURCE_DIR}/apps")
set_property(SOURCE arena.cpp stations.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# Optional: without these libraries there is no traceur::sandbox, and "traceur play" says so.
if(TARGET traceur::render)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TRACEUR_WINDOW QUIET IMPORTED_TARGET sdl2>=2.0.14 imgui epoxy)
endif()
if(TRACEUR_WINDOW_FOUND)
  find_path(TRACEUR_IMGUI_BACKENDS imgui_impl_opengl3.h HINTS ${TRACEUR_WINDOW_INCLUDE_DIRS} PATH_SUFFIXES backends)
endif()
if(NOT TRACEUR_WINDOW_FOUND OR NOT TRACEUR_IMGUI_BACKENDS)
  message(STATUS "Leaving out traceur play: it needs traceur render, SDL2 and Dear ImGui")
  return()
endif()

# Some packages of Dear ImGui build its back ends into the library, and others give only their source.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_QUIET ON)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::TRACEUR_WINDOW ${CMAKE_DL_LIBS})
check_cxx_source_compiles([[
  bool ImGui_ImplOpenGL3_Init(const char*);
  void ImGui_ImplSDL2_Shutdown();
  int main() { ImGui_ImplSDL2_Shutdown(); return ImGui_ImplOpenGL3_Init(nullptr); }]] TRACEUR_IMGUI_HAS_BACKENDS)
set(window_libraries PkgConfig::TRACEUR_WINDOW ${CMAKE_DL_LIBS})
if(NOT TRACEUR_IMGUI_HAS_BACKENDS)
  set(folders "${TRACEUR_IMGUI_BACKENDS}" /usr/share/doc/libimgui-dev/examples/backends)
  find_file(TRACEUR_IMGUI_SDL NAMES imgui_impl_sdl2.cpp imgui_impl_sdl.cpp HINTS ${folders})
  find_file(TRACEUR_IMGUI_OPENGL imgui_impl_opengl3.cpp HINTS ${folders})
  if(NOT TRACEUR_IMGUI_SDL OR NOT TRACEUR_IMGUI_OPENGL)
    message(STATUS "Leaving out traceur play: this Dear ImGui has no back ends for SDL2 and OpenGL 3")
    return()
  endif()
  add_library(traceur_imgui_backends STATIC "${TRACEUR_IMGUI_SDL}" "${TRACEUR_IMGUI_OPENGL}")
  target_include_directories(traceur_imgui_backends PRIVATE "${TRACEUR_IMGUI_BACKENDS}")
  target_link_libraries(traceur_imgui_backends PUBLIC ${window_libraries})
  set(window_libraries traceur_imgui_backends)
endif()

traceur_add_library(sandbox UNITY
  SOURCES controls.cpp fight_hud.cpp fight_panel.cpp hud.cpp panels.cpp sandbox.cpp timeline_panel.cpp tuning_panel.cpp window.cpp
  PUBLIC traceur::workbench ${window_libraries}
  PRIVATE traceur::film traceur::render fmt::fmt)
target_include_directories(traceur_sandbox SYSTEM PRIVATE "${TRACEUR_IMGUI_BACKENDS}")
