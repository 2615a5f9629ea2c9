traceur_add_tests(view SOURCES view_test.cpp LIBRARIES traceur::view test_support)
