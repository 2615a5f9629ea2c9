traceur_add_module(world
  SOURCES actor.cpp actor_hanging.cpp actor_paths.cpp actor_playing.cpp actor_pushing.cpp actor_riding.cpp actor_volumes.cpp
          cache_pool.cpp commands.cpp debug.cpp encounter.cpp markup.cpp posing.cpp separation.cpp tick.cpp world.cpp
          troubles.cpp
          actor_actions.cpp battle.cpp fighting.cpp
  PUBLIC traceur::traversal traceur::pose)
target_sources(traceur_world PRIVATE navigating.cpp navigation_calls.cpp)
target_link_libraries(traceur_world PUBLIC traceur::navigation)
target_sources(traceur_world PRIVATE debug_mind.cpp thinking.cpp)
target_link_libraries(traceur_world PUBLIC traceur::ai)
target_sources(traceur_world PRIVATE saving/archive.cpp saving/catalogue.cpp saving/character_record.cpp saving/checks.cpp
               saving/fields.cpp saving/fingerprints.cpp saving/saving.cpp saving/tree_record.cpp saving/world_record.cpp)
