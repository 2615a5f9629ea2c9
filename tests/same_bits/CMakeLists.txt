# It needs the core alone. core_only/ builds it with other compilers.
find_package(Threads REQUIRED)

add_library(carnival STATIC carnival.cpp)
target_include_directories(carnival PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(carnival PUBLIC traceur::world)
traceur_set_options(carnival)

add_executable(same_bits same_bits.cpp)
target_link_libraries(same_bits PRIVATE carnival Threads::Threads)
traceur_set_options(same_bits)
add_test(NAME same_bits.OnAnyKernelsAndThreads COMMAND same_bits)
