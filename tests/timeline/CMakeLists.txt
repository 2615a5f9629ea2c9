traceur_add_tests(timeline SOURCES timeline_test.cpp LIBRARIES traceur::traversal)
