if(TARGET traceur::io)
  traceur_add_tests(clips SOURCES clips_test.cpp real_clips_test.cpp rehearsal.cpp LIBRARIES traceur::io test_support)
  target_compile_definitions(clips_tests PRIVATE TRACEUR_EXAMPLE_SETS="${PROJECT_SOURCE_DIR}/examples/animations")
endif()
