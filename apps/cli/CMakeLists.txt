find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Bullet QUIET)

add_executable(traceur main.cpp narrator.cpp terminal.cpp bench_crowd.cpp bench_level.cpp)
target_link_libraries(traceur PRIVATE traceur::io traceur::tbb CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_VERSION="${PROJECT_VERSION}")
traceur_set_options(traceur)

# One file for each subcommand.
target_sources(traceur PRIVATE bench.cpp demo.cpp export.cpp moves.cpp play.cpp render.cpp run.cpp weapons.cpp)
target_sources(traceur PRIVATE soak.cpp)
target_link_libraries(traceur PRIVATE traceur::soak)
target_sources(traceur PRIVATE audit.cpp tree.cpp)
target_link_libraries(traceur PRIVATE traceur::audit)

# One file for each part of `inspect`, which reads the importers' own headers.
add_library(traceur_inspect OBJECT inspect.cpp
  inspect_clips.cpp
  inspect_level.cpp
  inspect_rig.cpp
)
target_include_directories(traceur_inspect PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(traceur_inspect PRIVATE traceur::io fmt::fmt)
traceur_set_options(traceur_inspect)
target_link_libraries(traceur PRIVATE traceur_inspect)

# The benchmark's animation duel runs the pose's own functions.
target_sources(traceur PRIVATE bench_animation.cpp bench_city.cpp bench_plot.cpp bench_race.cpp bench_report.cpp
                               bench_whole.cpp)
set_property(SOURCE bench_animation.cpp APPEND PROPERTY INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src")
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(ozz QUIET)
if(ozz_FOUND)
  target_sources(traceur PRIVATE bench_ozz.cpp)
  target_link_libraries(traceur PRIVATE ozz::ozz)
  set_property(SOURCE bench_animation.cpp APPEND PROPERTY COMPILE_DEFINITIONS TRACEUR_HAS_OZZ)
endif()

target_sources(traceur PRIVATE picture.cpp)
target_include_directories(traceur PRIVATE "${PROJECT_SOURCE_DIR}/apps")
if(TARGET traceur::film)
  target_link_libraries(traceur PRIVATE traceur::film)
  set_source_files_properties(picture.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_HAS_RENDER)
endif()

if(TARGET traceur::sandbox)
  target_link_libraries(traceur PRIVATE traceur::sandbox)
  set_source_files_properties(play.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_HAS_SANDBOX)
endif()

if(BULLET_FOUND)
  target_sources(traceur PRIVATE bench_bullet.cpp)
  target_include_directories(traceur SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(traceur PRIVATE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
  set_source_files_properties(bench.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_HAS_BULLET)
else()
  message(STATUS "Bullet was not found: traceur bench will run without it")
endif()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # A library of its own, so that only the peer is compiled for Jolt's instruction set.
  add_library(bench_jolt STATIC bench_jolt.cpp)
  target_link_libraries(bench_jolt PRIVATE traceur::io fmt::fmt Jolt::Jolt)
  traceur_set_options(bench_jolt)
  # Jolt is built without type information, so what derives from its classes must be too.
  target_compile_options(bench_jolt PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-rtti>)
  target_link_libraries(traceur PRIVATE bench_jolt)
  set_property(SOURCE bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS TRACEUR_HAS_JOLT)
endif()

target_sources(traceur PRIVATE bench_tree.cpp)
find_package(behaviortree_cpp QUIET)
if(behaviortree_cpp_FOUND)
  target_sources(traceur PRIVATE bench_tree_peer.cpp)
  target_link_libraries(traceur PRIVATE BT::behaviortree_cpp)
  set_source_files_properties(bench_tree.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_HAS_BEHAVIORTREE)
endif()
