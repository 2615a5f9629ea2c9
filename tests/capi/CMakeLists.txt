if(NOT TARGET traceur::capi)
  return()
endif()

find_package(Threads REQUIRED)
traceur_add_tests(capi
  SOURCES clips_test.cpp game_calls_test.cpp guards_test.cpp modes_test.cpp parts_test.cpp playing_test.cpp ../fuzz/c_calls.cpp
          ../support/heap_count.cpp
  LIBRARIES traceur::capi Threads::Threads)
target_compile_definitions(capi_tests PRIVATE TRACEUR_HEADER="${PROJECT_SOURCE_DIR}/include/traceur/traceur.h")
target_compile_definitions(capi_tests PRIVATE $<$<BOOL:${TRACEUR_SANITIZE}>:TRACEUR_SANITIZE>)

add_library(capi_version_1 OBJECT version_1.c)
target_link_libraries(capi_version_1 PRIVATE traceur::capi)
set_property(TARGET capi_version_1 PROPERTY C_STANDARD 11)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
add_test(NAME capi.ExportsOnlyTheHeader COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.sh"
         "${PROJECT_SOURCE_DIR}/include/traceur/traceur.h" $<TARGET_FILE:traceur::capi>)
# Mono cannot load a library that needs a sanitizer's run time.
if(NOT TRACEUR_SANITIZE)
  foreach(program IN ITEMS Components Layout Play)
    add_test(NAME csharp.${program} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_csharp.sh" ${program}
             "${PROJECT_SOURCE_DIR}" $<TARGET_FILE:traceur::capi> "${CMAKE_C_COMPILER}")
    set_tests_properties(csharp.${program} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()
