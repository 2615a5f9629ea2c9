traceur_add_module(view
  SOURCES follow_camera.cpp interpolation.cpp tick_clock.cpp
  PUBLIC traceur::world)
