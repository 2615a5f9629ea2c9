find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(utf8cpp REQUIRED)

traceur_add_library(formats UNITY
  SOURCES behavior_tables.cpp body_track.cpp event_tables.cpp input_file.cpp markup_tables.cpp output_file.cpp rig_map.cpp
          scenario_reader.cpp scenario_writer.cpp toml_parser.cpp toml_text.cpp toml_value.cpp tree_reader.cpp
          tree_writer.cpp tuning_reader.cpp tuning_writer.cpp weapon_reader.cpp weapon_writer.cpp
  PUBLIC traceur::world
  PRIVATE fmt::fmt pugixml::pugixml tomlplusplus::tomlplusplus)
