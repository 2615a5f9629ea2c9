find_package(embree 4 QUIET)
if(NOT embree_FOUND)
  find_package(embree 3 REQUIRED)
endif()

traceur_add_module(mesh
  PUBLIC traceur::collision
  PRIVATE embree traceur::host)
target_include_directories(traceur_mesh PRIVATE ..)
target_compile_definitions(traceur_mesh PRIVATE TRACEUR_EMBREE_MAJOR=${embree_VERSION_MAJOR})
