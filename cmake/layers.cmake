# Who may include what. The build runs it as `cmake -DROOT=. -P cmake/layers.cmake`, and stops if it fails.
cmake_minimum_required(VERSION 3.21)

# A module may include its own headers, the public headers of the modules before it, and their detail headers below.
set(core core collision motion timeline movement combat navigation ai animation world view)
set(layers ${core} backends formats import scenario audit capi)

set(detail
  core/lanes-inl.hpp core/parallel.hpp core/prefetch.hpp core/ranges.hpp core/simd_targets.hpp core/sorting.hpp
  collision/body_selection.hpp collision/cache_pool.hpp collision/capsule_batch.hpp collision/enclosure.hpp
  collision/point_grid.hpp collision/segments.hpp collision/shared_triangle_cache.hpp collision/triangle_store.hpp
  motion/body_motion.hpp motion/body_push.hpp motion/placement.hpp
  movement/context.hpp movement/mode_set.hpp movement/movement_system.hpp movement/soundness.hpp
  movement/markup/markup.hpp movement/montage/montage_mode.hpp movement/ragdoll/ragdoll_mode.hpp
  movement/walk/walk_mode.hpp
  movement/parkour/follower.hpp movement/parkour/hang/hanging.hpp movement/parkour/planner/rows.hpp
  movement/path/path_run.hpp movement/path/spline_follower.hpp
  combat/character_queries.hpp combat/combat_system.hpp combat/swing_aim.hpp combat/weapon_settings.hpp
  navigation/drawing.hpp navigation/navigation_system.hpp navigation/query/navmesh_query.hpp
  ai/ai_system.hpp ai/character_nodes.hpp ai/tree/standard_nodes.hpp ai/tree/tree_run.hpp
  animation/runtime/pose_system.hpp
  formats/bad_input.hpp formats/input_file.hpp formats/rig_map.hpp formats/scenario_format.hpp formats/toml_text.hpp
  formats/toml_value.hpp
  import/clips/bake.hpp import/clips/clip_file.hpp import/rig/humanoid.hpp import/srgb.hpp)

# Folders and public headers that belong to a module of another name.
set(owner_traversal movement)
set(owner_world/event.hpp movement)
set(owner_pose animation)
set(owner_mannequin animation)
set(owner_io formats)
set(owner_traceur.h capi)

# The core goes into other engines, so it uses no files, streams or threads, and no libraries but these.
set(core_libraries "^((glm|tl|hwy)/|Recast)")
# For snprintf(), which opens no file.
set(exception "src/core/text.cpp cstdio")
set(barred_from_core "[./]|^(cstdio|filesystem|print|.*stream|streambuf|ios|iosfwd|iomanip|csignal|thread|future|\
execution|.*mutex|condition_variable|semaphore|latch|barrier|stop_token)$")

# `path` is from src/ or from include/traceur/.
function(module_of path result)
  string(REGEX MATCH "^[^/]+" module "${path}")
  foreach(name IN ITEMS "${module}" "${path}")
    if(DEFINED "owner_${name}")
      set(module "${owner_${name}}")
    endif()
  endforeach()
  set(${result} "${module}" PARENT_SCOPE)
endfunction()

# `module` is empty for a program, which may include any public header.
function(check_include file module header)
  set(is_private FALSE)
  if(EXISTS "${ROOT}/src/${header}" AND NOT IS_DIRECTORY "${ROOT}/src/${header}")
    set(is_private TRUE)
  endif()
  string(REGEX REPLACE "^traceur/" "" path "${header}")
  module_of("${path}" owner)
  list(FIND layers "${module}" own_rank)
  list(FIND layers "${owner}" rank)
  if(header MATCHES "[.][.]/")
    message(SEND_ERROR "${file}: ${header} goes round the layers; name it from include/ or src/")
  elseif(is_private AND NOT file MATCHES "^src/")
    message(SEND_ERROR "${file}: ${header} is not public")
  elseif((is_private OR NOT path STREQUAL header) AND module AND rank GREATER own_rank)
    message(SEND_ERROR "${file}: ${header} is in a later layer")
  elseif(is_private AND NOT owner STREQUAL module AND NOT header IN_LIST detail)
    message(SEND_ERROR "${file}: ${header} is private to ${owner}")
  elseif(module IN_LIST core AND NOT is_private AND path STREQUAL header AND header MATCHES "${barred_from_core}"
         AND NOT header MATCHES "${core_libraries}" AND NOT "${file} ${header}" STREQUAL exception)
    message(SEND_ERROR "${file}: the core may not include ${header}")
  endif()
endfunction()

cmake_path(ABSOLUTE_PATH ROOT NORMALIZE)
set(patterns include/*.h* src/*pp apps/*pp backends/*pp bench/*pp examples/*pp)
list(TRANSFORM patterns PREPEND "${ROOT}/")
file(GLOB_RECURSE files RELATIVE "${ROOT}" ${patterns})
foreach(file IN LISTS files)
  set(module "")
  if(file MATCHES "^(src|include/traceur)/(.+)")
    module_of("${CMAKE_MATCH_2}" module)
  elseif(file MATCHES "^backends/")
    set(module backends)
  endif()
  if(module AND NOT module IN_LIST layers)
    message(SEND_ERROR "${file}: ${module} is not among the layers")
  endif()
  file(STRINGS "${ROOT}/${file}" lines REGEX "^ *# *include *[<\"]")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "[<\"]([^>\"]+)" _ "${line}")
    check_include("${file}" "${module}" "${CMAKE_MATCH_1}")
  endforeach()
endforeach()
