find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# traceur_add_tests(NAME SOURCES ... LIBRARIES ...) makes the program NAME_tests.
function(traceur_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  traceur_set_options(${name}_tests)
  # The work is in the libraries. Optimising GoogleTest's macros would treble the build and save nothing.
  target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  gtest_discover_tests(${name}_tests TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# Each folder holds the tests of one module.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
# That one is a project of its own.
list(FILTER folders EXCLUDE REGEX "/platforms/CMakeLists.txt$")
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
