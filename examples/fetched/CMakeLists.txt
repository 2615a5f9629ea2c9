cmake_minimum_required(VERSION 3.21)
project(game CXX)

include(FetchContent)
FetchContent_Declare(traceur GIT_REPOSITORY "${TRACEUR_URL}" GIT_TAG main)
FetchContent_MakeAvailable(traceur)
add_executable(game ../game/game.cpp)
target_link_libraries(game PRIVATE traceur::view traceur::mesh)
