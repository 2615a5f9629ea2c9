add_test(NAME layers.AreKept COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.sh" "${PROJECT_SOURCE_DIR}")
add_test(NAME layers.ViolationsAreCaught COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/catches_violations.sh")
