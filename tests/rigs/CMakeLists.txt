if(TARGET traceur::io)
  traceur_add_tests(rigs SOURCES doll.cpp loading_test.cpp playing_test.cpp LIBRARIES traceur::io test_support)
endif()
