traceur_add_module(combat
  SOURCES ballistics.cpp default_weapons.cpp weapon.cpp
  PUBLIC traceur::timeline)
