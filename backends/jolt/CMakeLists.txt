if(TARGET Jolt)
  # The game builds Jolt itself.
  set(library Jolt)
else()
  find_package(Jolt CONFIG QUIET)
  if(NOT Jolt_FOUND AND TRACEUR_BACKEND_JOLT STREQUAL "AUTO")
    message(STATUS "Jolt was not found: there will be no traceur::jolt")
    return()
  endif()
  find_package(Jolt CONFIG REQUIRED)
  set(library Jolt::Jolt)
endif()

# Private, so that Jolt's choice of instruction set does not spread to whatever links this.
traceur_add_module(jolt
  SOURCES jolt_scene.cpp
  PUBLIC traceur::host
  PRIVATE ${library})
target_include_directories(traceur_jolt PRIVATE ..)
