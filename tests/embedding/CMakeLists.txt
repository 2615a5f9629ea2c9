traceur_add_tests(embedding SOURCES embedding_test.cpp LIBRARIES traceur::pose traceur::mesh)
