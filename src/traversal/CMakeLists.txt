traceur_add_module(traversal
  SOURCES default_montages.cpp default_table.cpp face.cpp follower.cpp grip.cpp hanging.cpp hanging_montages.cpp
          holds.cpp leap.cpp markup.cpp move_table.cpp path.cpp path_ends.cpp path_follower.cpp path_kinds.cpp planner.cpp
          probe.cpp refusal.cpp route.cpp rows.cpp site.cpp spline.cpp top.cpp volume_set.cpp
  PUBLIC traceur::timeline)
