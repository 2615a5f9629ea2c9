# The libraries that the core uses. Each comes from the first of these that has it: a target of the parent project; its
# folder in TRACEUR_SOURCES, which is laid out as its makers' repository is; or the system.
set(TRACEUR_SOURCES "" CACHE PATH "A folder of the libraries' sources, as scripts/fetch-sources.sh fills it")

# Makes `target` from the headers of the folder `name`, or finds `package`.
macro(traceur_find_headers target package name)
  if(NOT TARGET ${target} AND TRACEUR_SOURCES AND EXISTS "${TRACEUR_SOURCES}/${name}")
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    if(EXISTS "${TRACEUR_SOURCES}/${name}/include")
      target_include_directories(${target} INTERFACE "${TRACEUR_SOURCES}/${name}/include")
    else()
      target_include_directories(${target} INTERFACE "${TRACEUR_SOURCES}/${name}")
    endif()
  elseif(NOT TARGET ${target})
    find_package(${package} REQUIRED)
  endif()
endmacro()

# Makes `target` from the files that match the patterns, if the folder `name` is there. `headers` is a folder within it.
function(traceur_compile_dependency target name headers)
  if(TARGET ${target} OR NOT TRACEUR_SOURCES OR NOT EXISTS "${TRACEUR_SOURCES}/${name}")
    return()
  endif()
  list(TRANSFORM ARGN PREPEND "${TRACEUR_SOURCES}/${name}/")
  file(GLOB files ${ARGN})
  add_library(traceur_${name} STATIC ${files})
  add_library(${target} ALIAS traceur_${name})
  set_target_properties(traceur_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                   VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
  target_include_directories(traceur_${name} SYSTEM PUBLIC "${TRACEUR_SOURCES}/${name}/${headers}")
  traceur_set_arithmetic(traceur_${name})
  if(TRACEUR_INSTALL)
    install(TARGETS traceur_${name})
  endif()
endfunction()

traceur_find_headers(glm::glm glm glm)
traceur_find_headers(tl::expected tl-expected expected)

if(TARGET hwy AND NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
traceur_compile_dependency(hwy::hwy highway . hwy/abort.cc hwy/per_target.cc hwy/targets.cc)
if(TARGET traceur_highway)
  target_compile_definitions(traceur_highway PUBLIC HWY_STATIC_DEFINE)
elseif(NOT TARGET hwy::hwy)
  find_package(hwy REQUIRED)
endif()

traceur_compile_dependency(RecastNavigation::Recast recastnavigation Recast/Include Recast/Source/*.cpp)
if(TARGET traceur_recastnavigation)
  target_precompile_headers(traceur_recastnavigation PRIVATE "${CMAKE_CURRENT_LIST_DIR}/stable_qsort.hpp")
elseif(NOT TARGET RecastNavigation::Recast)
  find_package(recastnavigation CONFIG QUIET)
endif()
# Recast has had a CMake package since 1.6. Debian's older one has only headers and a library.
if(NOT TARGET RecastNavigation::Recast)
  find_path(TRACEUR_RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
  find_library(TRACEUR_RECAST_LIBRARY Recast REQUIRED)
  add_library(RecastNavigation::Recast UNKNOWN IMPORTED GLOBAL)
  set_target_properties(RecastNavigation::Recast PROPERTIES IMPORTED_LOCATION "${TRACEUR_RECAST_LIBRARY}"
                                                            INTERFACE_INCLUDE_DIRECTORIES "${TRACEUR_RECAST_HEADERS}")
endif()
