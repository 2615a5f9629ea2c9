traceur_add_module(timeline
  SOURCES curves.cpp montage.cpp playhead.cpp warp.cpp
  PUBLIC traceur::core)
