cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(traceur 0.1 REQUIRED COMPONENTS view mesh)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE traceur::view traceur::mesh)
