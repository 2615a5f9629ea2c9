# The core and same_bits, with the project's own flags, as quickly as they can be built.
cmake_minimum_required(VERSION 3.21)
project(same_bits LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(TRACEUR_BACKEND_MESH OFF)
add_subdirectory(../../.. traceur EXCLUDE_FROM_ALL)
add_subdirectory(.. same_bits)

# Most of the time goes on reading the same headers again, so the modules share two precompiled sets.
set(standard <algorithm> <array> <bit> <functional> <map> <memory> <numeric> <optional> <span> <string> <unordered_map>
             <variant> <vector>)
target_precompile_headers(traceur_motion PRIVATE ${standard} <traceur/traversal/planner.hpp>)
foreach(module timeline traversal combat navigation trees ai pose)
  target_precompile_headers(traceur_${module} REUSE_FROM traceur_motion)
endforeach()
target_precompile_headers(traceur_world PRIVATE ${standard} <world/actor.hpp>)
