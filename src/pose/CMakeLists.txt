traceur_add_module(pose
  SOURCES
    mannequin_mesh.cpp
    mannequin_skeleton.cpp
    shell.cpp
  PUBLIC traceur::core)
