find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

traceur_add_library(io
  SOURCES body_track.cpp
          demo_stage.cpp gltf_check.cpp input_file.cpp level.cpp level_copy.cpp live_play.cpp markup_tables.cpp
          model_file.cpp obj_text.cpp output_file.cpp player.cpp recording.cpp
          scenario_reader.cpp scenario_writer.cpp toml_parser.cpp toml_text.cpp toml_value.cpp trace.cpp
          tuning_reader.cpp tuning_writer.cpp weapon_reader.cpp weapon_writer.cpp
          bone_names.cpp bone_shapes.cpp cast.cpp glb_writer.cpp gltf_extensions.cpp hierarchy.cpp humanoid.cpp
          motion_export.cpp rig.cpp rig_map.cpp rig_skin.cpp
          clips/animation_file.cpp clips/animations.cpp clips/bake.cpp clips/bake_actions.cpp clips/bake_locomotion.cpp
          clips/bake_moves.cpp clips/bake_routes.cpp clips/capture.cpp clips/casting.cpp clips/clip_file.cpp
          clips/clip_report.cpp clips/footwork.cpp clips/obstacle.cpp clips/recipe_tables.cpp clips/slots.cpp
          clips/starting_set.cpp
  PUBLIC traceur::world traceur::mesh
  PRIVATE assimp::assimp fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

target_sources(traceur_io PRIVATE level_markup.cpp level_nodes.cpp level_units.cpp)

# The checks round Assimp.
target_sources(traceur_io PRIVATE bvh_text.cpp fbx_check.cpp gltf_plain.cpp gltf_source.cpp scene_check.cpp
                                  soft_assertions.cpp)
target_link_libraries(traceur_io PRIVATE ZLIB::ZLIB ${CMAKE_DL_LIBS})

find_package(pugixml REQUIRED)
target_sources(traceur_io PRIVATE behavior_tables.cpp tree_reader.cpp tree_writer.cpp)
target_link_libraries(traceur_io PRIVATE pugixml::pugixml)
