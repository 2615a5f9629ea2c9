if(TARGET traceur::soak)
  traceur_add_tests(soak SOURCES soak_test.cpp LIBRARIES traceur::soak test_support)
  target_compile_definitions(soak_tests PRIVATE TRACEUR_FOUND="${CMAKE_CURRENT_SOURCE_DIR}/found")
endif()
