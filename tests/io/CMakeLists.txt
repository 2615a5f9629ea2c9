if(TARGET traceur::io)
  traceur_add_tests(io SOURCES level_test.cpp scenario_test.cpp LIBRARIES traceur::io)
endif()
