find_package(embree 4 QUIET)
if(NOT embree_FOUND)
  find_package(embree 3 REQUIRED)
endif()

traceur_add_module(mesh
  SOURCES box_tree.cpp mesh.cpp mesh_scene.cpp
  PUBLIC traceur::collision
  PRIVATE embree)
target_compile_definitions(traceur_mesh PRIVATE TRACEUR_EMBREE_MAJOR=${embree_VERSION_MAJOR})
