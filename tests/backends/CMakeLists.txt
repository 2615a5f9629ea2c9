if(NOT TARGET traceur::conformance)
  return()
endif()

traceur_add_tests(backends
  SOURCES expect.cpp mesh_shapes_test.cpp mesh_test.cpp
  LIBRARIES test_support traceur::conformance)
if(TARGET traceur::bullet)
  target_sources(backends_tests PRIVATE bullet_test.cpp)
  target_link_libraries(backends_tests PRIVATE traceur::bullet)
endif()

# A program of its own, because it is compiled for Jolt's instruction set.
if(TARGET traceur::jolt)
  find_package(Jolt CONFIG REQUIRED)
  traceur_add_tests(jolt
    SOURCES expect.cpp jolt_test.cpp
    LIBRARIES traceur::conformance traceur::jolt traceur::world Jolt::Jolt)
endif()
