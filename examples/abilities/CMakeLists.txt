cmake_minimum_required(VERSION 3.21)
project(abilities CXX)

if(NOT TARGET traceur::world)
  find_package(traceur REQUIRED COMPONENTS world mesh)
endif()
find_package(Threads REQUIRED)

add_library(abilities STATIC
  air_dash.cpp carry.cpp door.cpp double_jump.cpp game.cpp grapple.cpp guard.cpp look_at.cpp noise.cpp pick_up.cpp
  stamina.cpp streaming.cpp surfaces.cpp)
set_target_properties(abilities PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(abilities PUBLIC traceur::world traceur::mesh Threads::Threads)
target_include_directories(abilities PUBLIC .)

add_executable(abilities_example main.cpp)
target_link_libraries(abilities_example PRIVATE abilities)
