# The back ends for a host's physics, and the suite that checks any back end. AUTO builds one if its engine is found.
set(unless_embedded OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(unless_embedded AUTO)
endif()
set(TRACEUR_BACKEND_BULLET ${unless_embedded} CACHE STRING "Build traceur::bullet: ON, OFF or AUTO")
set(TRACEUR_BACKEND_JOLT ${unless_embedded} CACHE STRING "Build traceur::jolt: ON, OFF or AUTO")
option(TRACEUR_BUILD_CONFORMANCE "Build traceur::conformance, which checks a Scene" ${PROJECT_IS_TOP_LEVEL})

if(TRACEUR_BACKEND_MESH OR TRACEUR_BACKEND_BULLET OR TRACEUR_BACKEND_JOLT OR TRACEUR_BUILD_CONFORMANCE)
  traceur_add_module(host
    SOURCES geometry.cpp host_bodies.cpp shapes.cpp
    PUBLIC traceur::collision)
  target_include_directories(traceur_host PRIVATE ..)
endif()
if(TRACEUR_BACKEND_BULLET)
  add_subdirectory(../bullet ../bullet)
endif()
if(TRACEUR_BACKEND_JOLT)
  add_subdirectory(../jolt ../jolt)
endif()
if(TRACEUR_BUILD_CONFORMANCE)
  add_subdirectory(../conformance ../conformance)
endif()
