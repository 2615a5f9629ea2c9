traceur_add_module(timeline
  SOURCES curves.cpp montage.cpp playhead.cpp root_motion.cpp warp.cpp
  PUBLIC traceur::motion)
