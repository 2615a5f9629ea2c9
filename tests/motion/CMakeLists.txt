traceur_add_tests(motion SOURCES controller_test.cpp LIBRARIES test_support)
