find_package(Threads REQUIRED)

traceur_add_tests(navigation
  SOURCES building_test.cpp errands_test.cpp jams_test.cpp mesh_test.cpp moving_bodies_test.cpp
  LIBRARIES test_support Threads::Threads)
if(TARGET traceur::io)
  target_sources(navigation_tests PRIVATE levels_test.cpp reach_test.cpp)
  target_link_libraries(navigation_tests PRIVATE traceur::io)
endif()
