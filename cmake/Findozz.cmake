# ozz-animation installs no CMake package, and ends its libraries' names with the build type. This makes ozz::ozz.
find_path(ozz_INCLUDE_DIR ozz/animation/runtime/sampling_job.h)
foreach(part animation_offline animation base)
  find_library(ozz_${part}_LIBRARY NAMES ozz_${part}_r ozz_${part})
endforeach()
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ozz REQUIRED_VARS ozz_INCLUDE_DIR ozz_animation_offline_LIBRARY
                                                    ozz_animation_LIBRARY ozz_base_LIBRARY)
if(ozz_FOUND AND NOT TARGET ozz::ozz)
  add_library(ozz::ozz INTERFACE IMPORTED)
  target_include_directories(ozz::ozz INTERFACE "${ozz_INCLUDE_DIR}")
  target_link_libraries(ozz::ozz INTERFACE "${ozz_animation_offline_LIBRARY}" "${ozz_animation_LIBRARY}"
                                           "${ozz_base_LIBRARY}")
endif()
