add_test(NAME layers.ViolationsAreCaught COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/catches_violations.sh" "${CMAKE_COMMAND}")
