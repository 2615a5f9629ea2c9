if(TARGET traceur)
  find_package(nlohmann_json REQUIRED)
  find_package(Threads REQUIRED)
  traceur_add_tests(audit
    SOURCES command_test.cpp findings_test.cpp
    LIBRARIES traceur::audit nlohmann_json::nlohmann_json Threads::Threads)
  target_compile_definitions(audit_tests PRIVATE TRACEUR_PROGRAM="$<TARGET_FILE:traceur>")
  add_dependencies(audit_tests traceur)
endif()
