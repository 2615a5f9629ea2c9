# The bone map, retargeting and baking. They read no file and need no other library, so the C interface has them too.
traceur_add_library(retarget UNITY
  SOURCES hierarchy.cpp rig/bone_names.cpp rig/bone_shapes.cpp rig/humanoid.cpp
          clips/animations.cpp clips/bake.cpp clips/bake_actions.cpp clips/bake_locomotion.cpp clips/bake_moves.cpp
          clips/bake_routes.cpp clips/capture.cpp clips/clip_file.cpp clips/footwork.cpp clips/obstacle.cpp
          clips/slots.cpp
  PUBLIC traceur::world)
if(NOT TRACEUR_BUILD_IO)
  return()
endif()

foreach(package IN ITEMS assimp draco fmt meshoptimizer nlohmann_json PkgConfig tinyobjloader ZLIB)
  find_package(${package} REQUIRED)
endforeach()
find_path(TRACEUR_TINYGLTF_FOLDER tiny_gltf.h REQUIRED)
pkg_check_modules(TRACEUR_IMPORT REQUIRED glu stb)

traceur_add_library(import UNITY
  SOURCES bvh_reader.cpp model.cpp obj_reader.cpp polygon.cpp
          fbx/guard.cpp fbx/pivots.cpp fbx/reader.cpp fbx/records.cpp
          gltf/clips.cpp gltf/compression.cpp gltf/data.cpp gltf/document.cpp gltf/meshes.cpp gltf/reader.cpp
          gltf/tinygltf.cpp
          inspect/clips.cpp inspect/inspect.cpp inspect/level.cpp inspect/rig.cpp
          level/copy.cpp level/level.cpp level/markup.cpp level/moving_parts.cpp level/nodes.cpp level/stand_ins.cpp
          level/units.cpp
          rig/bind_pose.cpp rig/rig.cpp rig/rig_skin.cpp
          clips/animation_file.cpp clips/clip_report.cpp clips/recipe_tables.cpp clips/starting_set.cpp
  PUBLIC traceur::formats traceur::mesh traceur::retarget
  PRIVATE assimp::assimp draco::draco fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          tinyobjloader::tinyobjloader_double ZLIB::ZLIB ${TRACEUR_IMPORT_LINK_LIBRARIES})
target_include_directories(traceur_import SYSTEM PRIVATE ${TRACEUR_IMPORT_INCLUDE_DIRS} ${TRACEUR_TINYGLTF_FOLDER})
# Sources in different folders share private names.
set_property(TARGET traceur_import PROPERTY UNITY_BUILD_MODE GROUP)
get_target_property(sources traceur_import SOURCES)
list(REMOVE_ITEM sources gltf/tinygltf.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  set_property(SOURCE ${source} PROPERTY UNITY_GROUP "import_${folder}")
endforeach()
