if(TARGET traceur::io)
  foreach(package IN ITEMS draco fmt meshoptimizer)
    find_package(${package} REQUIRED)
  endforeach()
  traceur_add_tests(io
    SOURCES authored_level_test.cpp body_track_test.cpp level_geometry_test.cpp level_test.cpp model_file_test.cpp
            reference_test.cpp scenario_test.cpp trace_test.cpp weapon_test.cpp
    LIBRARIES traceur::io draco::draco fmt::fmt meshoptimizer::meshoptimizer)
  target_compile_definitions(io_tests PRIVATE TRACEUR_REFERENCE_PAGE="${PROJECT_SOURCE_DIR}/docs/reference/scenarios.md")
endif()
