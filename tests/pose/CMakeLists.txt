traceur_add_tests(pose SOURCES clips_test.cpp feet_test.cpp fight_test.cpp gait_test.cpp simd_test.cpp
  LIBRARIES test_support rapidcheck)

# The gaits are compared with motion capture, which Assimp reads.
find_package(assimp QUIET)
if(assimp_FOUND)
  target_link_libraries(pose_tests PRIVATE assimp::assimp)
  target_compile_definitions(pose_tests PRIVATE TRACEUR_HAS_ASSIMP)
endif()
