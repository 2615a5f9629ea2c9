if(TARGET traceur::io)
  traceur_add_tests(io SOURCES body_track_test.cpp level_test.cpp scenario_test.cpp weapon_test.cpp LIBRARIES traceur::io)
endif()
