if(NOT TRACEUR_INSTALL OR NOT TARGET traceur::mesh)
  return()
endif()

# What makes a second build compile as this one does, so that it finds its objects in the compiler's cache.
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
file(CONFIGURE OUTPUT alike.cmake @ONLY CONTENT [[
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@" CACHE FILEPATH "")
set(CMAKE_CXX_EXTENSIONS OFF CACHE BOOL "")
set(CMAKE_BUILD_TYPE "@CMAKE_BUILD_TYPE@" CACHE STRING "")
set(CMAKE_CXX_FLAGS "@CMAKE_CXX_FLAGS@" CACHE STRING "")
set(TRACEUR_WARNINGS_AS_ERRORS "@TRACEUR_WARNINGS_AS_ERRORS@" CACHE BOOL "")
set(TRACEUR_SANITIZE "@TRACEUR_SANITIZE@" CACHE BOOL "")
]])

foreach(case IN ITEMS Installed Fetched Archives)
  add_test(NAME package.${case} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_package.sh" ${case} "${PROJECT_SOURCE_DIR}"
           "${PROJECT_BINARY_DIR}" "${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS_${config}=${CMAKE_CXX_FLAGS_${config}}")
endforeach()

foreach(page IN ITEMS start/getting-started guides/unreal guides/your-own-movement reference/c)
  add_test(NAME package.GuideHasTheExamplesCode.${page} COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}"
           -DPAGE=${page}.md -P "${CMAKE_CURRENT_SOURCE_DIR}/check_guide.cmake")
endforeach()
