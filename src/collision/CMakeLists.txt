find_package(hwy REQUIRED)

traceur_add_module(collision
  SOURCES kernels.cpp surroundings.cpp triangle_store.cpp
  PUBLIC traceur::core
  PRIVATE hwy::hwy)
