traceur_add_module(combat
  SOURCES ballistics.cpp blade_sweep.cpp default_weapons.cpp flight.cpp point_grid.cpp warp_place.cpp weapon.cpp
  PUBLIC traceur::timeline)
