find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

traceur_add_library(audit UNITY
  SOURCES audit.cpp explorer.cpp grounds.cpp hazards.cpp json.cpp map.cpp moves.cpp near_misses.cpp page.cpp
          playtester.cpp relief.cpp text.cpp
  PUBLIC traceur::io
  PRIVATE fmt::fmt ZLIB::ZLIB)
