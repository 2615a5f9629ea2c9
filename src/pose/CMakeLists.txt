traceur_add_module(pose
  SOURCES
    mannequin_skeleton.cpp
  PUBLIC traceur::core)
