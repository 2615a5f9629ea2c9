traceur_add_tests(traversal
  SOURCES body_test.cpp hanging_test.cpp moves_test.cpp probe_test.cpp refusals_test.cpp rooftops_test.cpp weight_test.cpp
  LIBRARIES test_support)
