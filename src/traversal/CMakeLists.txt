traceur_add_module(traversal
  SOURCES default_montages.cpp default_table.cpp face.cpp follower.cpp holds.cpp move_table.cpp planner.cpp probe.cpp
          refusal.cpp route.cpp site.cpp top.cpp
  PUBLIC traceur::timeline)
