# The core and same_bits, under a parent project's flags, as quickly as they can be built.
cmake_minimum_required(VERSION 3.21)
project(same_bits LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(TRACEUR_BACKEND_MESH OFF)
add_subdirectory(../../.. traceur EXCLUDE_FROM_ALL)
add_subdirectory(.. same_bits)

target_sources(same_bits PRIVATE $<TARGET_OBJECTS:game>)
add_library(game OBJECT game.cpp)
target_link_libraries(game PRIVATE traceur::view)
target_compile_options(game PRIVATE -O2 $<$<CXX_COMPILER_ID:GNU>:-fkeep-inline-functions>)
target_link_libraries(same_bits PRIVATE traceur::view)
