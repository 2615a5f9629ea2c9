# Recast has had a CMake package since 1.6. Debian's older one has only headers and libraries.
find_package(recastnavigation CONFIG QUIET)
find_path(TRACEUR_RECAST_INCLUDE recastnavigation/Recast.h REQUIRED)
if(TARGET RecastNavigation::Recast)
  set(recast RecastNavigation::Recast)
else()
  find_library(TRACEUR_RECAST_LIBRARY Recast REQUIRED)
  set(recast "${TRACEUR_RECAST_LIBRARY}")
endif()

traceur_add_module(navigation PUBLIC traceur::traversal traceur::combat
  PRIVATE ${recast})
target_include_directories(traceur_navigation SYSTEM PRIVATE "${TRACEUR_RECAST_INCLUDE}")
