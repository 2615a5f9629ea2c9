find_package(Threads REQUIRED)

traceur_add_tests(saving
  SOURCES host_test.cpp snapshot_test.cpp ../support/heap_count.cpp
  LIBRARIES carnival Threads::Threads)
target_compile_definitions(saving_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
