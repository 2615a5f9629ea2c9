find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# traceur::io is all that has to do with files: playing and recording scenarios, and through its links the rest.
traceur_add_library(io UNITY
  SOURCES cast.cpp character_factory.cpp demo_stage.cpp events.cpp glb_writer.cpp live_play.cpp motion_export.cpp player.cpp recording.cpp
          trace.cpp
  PUBLIC traceur::import
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(traceur_io SYSTEM PRIVATE ${TRACEUR_IMPORT_INCLUDE_DIRS})
