find_package(hwy REQUIRED)

traceur_add_module(collision
  SOURCES body_tree.cpp enclosure.cpp kernels.cpp long_ray.cpp scene.cpp surroundings.cpp triangle_atlas.cpp
          triangle_store.cpp
  PUBLIC traceur::core
  PRIVATE hwy::hwy)
