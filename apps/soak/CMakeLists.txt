find_package(fmt REQUIRED)

traceur_add_library(soak UNITY
  SOURCES clutter.cpp reference.cpp round.cpp shrink.cpp watch.cpp
  PUBLIC traceur::io
  PRIVATE fmt::fmt)
target_include_directories(traceur_soak PUBLIC "${PROJECT_SOURCE_DIR}/apps")
