traceur_add_module(motion
  SOURCES controller.cpp mover.cpp placement.cpp planes.cpp settings.cpp walking.cpp
  PUBLIC traceur::collision)
