traceur_add_module(navigation
  SOURCES agent.cpp
  PUBLIC traceur::traversal)
