traceur_add_module(motion
  SOURCES body_motion.cpp controller.cpp mover.cpp placement.cpp planes.cpp settings.cpp shove.cpp walking.cpp
  PUBLIC traceur::collision)
