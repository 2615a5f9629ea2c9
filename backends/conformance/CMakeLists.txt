find_package(Threads REQUIRED)

traceur_add_library(conformance
  SOURCES conformance.cpp contract.cpp parts.cpp playing.cpp
  PUBLIC traceur::collision
  PRIVATE traceur::world traceur::host Threads::Threads)
target_include_directories(traceur_conformance PRIVATE ..)
