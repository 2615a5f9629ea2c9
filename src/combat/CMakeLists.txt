traceur_add_module(combat
  SOURCES ballistics.cpp default_weapons.cpp point_grid.cpp weapon.cpp
  PUBLIC traceur::timeline)
