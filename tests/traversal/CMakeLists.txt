traceur_add_tests(traversal SOURCES moves_test.cpp probe_test.cpp LIBRARIES test_support)
