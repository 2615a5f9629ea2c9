if(NOT TRACEUR_INSTALL OR NOT TARGET traceur::mesh)
  return()
endif()

set(cases Installed Fetched Archives)
if(TARGET traceur AND TARGET traceur::capi)
  list(APPEND cases Released)
endif()
foreach(case IN LISTS cases)
  add_test(NAME package.${case} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_package.sh" ${case} "${PROJECT_SOURCE_DIR}"
           "${PROJECT_BINARY_DIR}" "${CMAKE_CXX_COMPILER}")
  set_tests_properties(package.${case} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

foreach(page IN ITEMS start/getting-started guides/unreal guides/your-own-movement reference/c)
  add_test(NAME package.GuideHasTheExamplesCode.${page} COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}"
           -DPAGE=${page}.md -P "${CMAKE_CURRENT_SOURCE_DIR}/check_guide.cmake")
endforeach()
