add_subdirectory("${PROJECT_SOURCE_DIR}/examples/abilities" example)
traceur_set_options(abilities)
traceur_set_options(abilities_example)
traceur_add_tests(abilities SOURCES abilities_test.cpp LIBRARIES abilities)
