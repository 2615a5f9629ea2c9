traceur_add_module(world
  SOURCES actor.cpp actor_hanging.cpp actor_paths.cpp actor_playing.cpp actor_volumes.cpp cache_pool.cpp commands.cpp
          debug.cpp markup.cpp posing.cpp tick.cpp world.cpp
  PUBLIC traceur::traversal traceur::pose)
