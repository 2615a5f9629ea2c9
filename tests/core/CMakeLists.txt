traceur_add_tests(core SOURCES core_test.cpp LIBRARIES traceur::core)
