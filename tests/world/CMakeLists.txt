find_package(Threads REQUIRED)

traceur_add_tests(world
  SOURCES blows_test.cpp forces_test.cpp pose_controls_test.cpp ragdoll_test.cpp
          commands_test.cpp crowd_test.cpp meeting_test.cpp modes_test.cpp moving_test.cpp paths_test.cpp property_test.cpp
          fight_test.cpp held_traverse_test.cpp solids_test.cpp stunts_test.cpp volumes_test.cpp ../support/heap_count.cpp
  LIBRARIES test_support rapidcheck Threads::Threads)
