cmake_minimum_required(VERSION 3.21)
project(every_part CXX)

find_package(traceur REQUIRED ${PARTS})
file(WRITE "${CMAKE_BINARY_DIR}/main.cpp" "int main() {}\n")
add_library(main OBJECT "${CMAKE_BINARY_DIR}/main.cpp")
file(GLOB parts RELATIVE "${traceur_DIR}" "${traceur_DIR}/traceur-*-needs.cmake")
list(TRANSFORM parts REPLACE "traceur-(.*)-needs.cmake" "\\1")
foreach(part IN LISTS parts)
  add_executable(${part} $<TARGET_OBJECTS:main>)
  target_link_libraries(${part} PRIVATE -Wl,--whole-archive $<TARGET_FILE:traceur::${part}> -Wl,--no-whole-archive
                                        traceur::${part})
endforeach()
