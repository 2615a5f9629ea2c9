if(TARGET BulletDynamics)
  # The game builds Bullet itself, whose targets do not say where their headers are.
  get_target_property(dynamics_folder BulletDynamics SOURCE_DIR)
  set(BULLET_INCLUDE_DIRS "${dynamics_folder}/..")
  set(libraries BulletDynamics BulletCollision LinearMath)
else()
  find_package(Bullet MODULE QUIET)
  if(NOT BULLET_FOUND AND TRACEUR_BACKEND_BULLET STREQUAL "AUTO")
    message(STATUS "Bullet was not found: there will be no traceur::bullet")
    return()
  endif()
  find_package(Bullet MODULE REQUIRED)
  set(libraries ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
endif()

traceur_add_module(bullet
  SOURCES bullet_scene.cpp bullet_shapes.cpp
  PUBLIC traceur::host ${libraries})
target_include_directories(traceur_bullet PRIVATE ..)
target_include_directories(traceur_bullet SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
