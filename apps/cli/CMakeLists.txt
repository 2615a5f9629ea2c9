find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# What the program shares with the benchmark.
traceur_add_library(command_line SOURCES arguments.cpp terminal.cpp PUBLIC traceur::io fmt::fmt PRIVATE CLI11::CLI11)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_VERSION="${PROJECT_VERSION}")
target_include_directories(traceur_command_line PUBLIC "${PROJECT_SOURCE_DIR}/apps")

# One file for each subcommand.
add_executable(traceur main.cpp narrator.cpp picture.cpp
  audit.cpp demo.cpp export.cpp inspect.cpp moves.cpp play.cpp render.cpp run.cpp soak.cpp tree.cpp weapons.cpp)
target_link_libraries(traceur PRIVATE traceur::audit traceur::command_line traceur::soak traceur::tbb)
traceur_set_options(traceur)
traceur_allow_unity(traceur)

if(TARGET traceur::film)
  target_link_libraries(traceur PRIVATE traceur::film)
  set_source_files_properties(picture.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_HAS_RENDER)
endif()

if(TARGET traceur::sandbox)
  target_link_libraries(traceur PRIVATE traceur::sandbox)
  set_source_files_properties(play.cpp PROPERTIES COMPILE_DEFINITIONS TRACEUR_HAS_SANDBOX)
endif()
