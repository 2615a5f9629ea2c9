traceur_add_module(world
  SOURCES actor.cpp actor_actions.cpp actor_hanging.cpp actor_paths.cpp actor_playing.cpp actor_pushing.cpp
          actor_riding.cpp actor_volumes.cpp battle.cpp cache_pool.cpp charting.cpp commands.cpp debug.cpp debug_mind.cpp
          encounter.cpp fighting.cpp markup.cpp navigating.cpp navigation_calls.cpp posing.cpp separation.cpp
          thinking.cpp tick.cpp troubles.cpp world.cpp
          saving/archive.cpp saving/catalogue.cpp saving/character_record.cpp saving/checks.cpp saving/fields.cpp
          saving/fingerprints.cpp saving/saving.cpp saving/tree_record.cpp saving/world_record.cpp
  PUBLIC traceur::traversal traceur::pose traceur::navigation traceur::ai)
