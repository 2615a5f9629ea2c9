traceur_add_module(mesh
  PUBLIC traceur::collision
  PRIVATE traceur::host)
target_include_directories(traceur_mesh PRIVATE ..)
