traceur_add_module(world
  SOURCES actor.cpp actor_playing.cpp cache_pool.cpp commands.cpp debug.cpp posing.cpp tick.cpp world.cpp
  PUBLIC traceur::traversal traceur::pose)
