cmake_minimum_required(VERSION 3.21)
project(traceur VERSION 0.1.0 DESCRIPTION "Parkour for game characters on any unmarked level" LANGUAGES CXX)

option(TRACEUR_BUILD_TOOLS "Build file input and output, and the traceur program" ${PROJECT_IS_TOP_LEVEL})
option(TRACEUR_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(TRACEUR_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(TRACEUR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/targets.cmake)

# The core, in the order of the layer table in docs/architecture.md.
add_subdirectory(src/core)
add_subdirectory(src/collision)
add_subdirectory(src/motion)
add_subdirectory(src/timeline)
add_subdirectory(src/traversal)
add_subdirectory(src/combat)
add_subdirectory(src/navigation)
add_subdirectory(src/ai)
add_subdirectory(src/pose)
add_subdirectory(src/world)
add_subdirectory(src/view)

add_subdirectory(backends/mesh)
add_subdirectory(backends/host)

if(TRACEUR_BUILD_TOOLS)
  add_subdirectory(backends/tbb)

  add_subdirectory(src/io)

  add_subdirectory(apps/render)

  add_subdirectory(apps/sandbox)

  add_subdirectory(apps/cli)
endif()

if(TRACEUR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
