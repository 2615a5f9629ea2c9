traceur_add_library(capi SHARED
  SOURCES animations.cpp batches.cpp boundary.cpp characters.cpp definitions.cpp fields.cpp fights.cpp forces.cpp
          helpers.cpp mode_calls.cpp pose_controls.cpp
          modes.cpp objects.cpp places.cpp plans.cpp poses.cpp queries.cpp rigs.cpp scenes.cpp settings.cpp
          skeletons.cpp texts.cpp trees.cpp views.cpp worlds.cpp
  PRIVATE traceur::world traceur::view traceur::mesh traceur::retarget)

# Hidden visibility leaves the standard library's templates in the table, so the linker is given a list too.
if(APPLE)
  target_link_options(traceur_capi PRIVATE "LINKER:-exported_symbol,_traceur_*")
elseif(NOT WIN32)
  target_link_options(traceur_capi PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_property(TARGET traceur_capi APPEND PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

# Of traceur::formats it takes only the readers, and compiles fmt, utf8cpp and toml++ from their headers. Set these
# folders to use other copies. A parent project's pugixml::pugixml, which may be built from source, comes first.
find_path(TRACEUR_FMT_FOLDER fmt/format.h)
find_path(TRACEUR_UTF8CPP_FOLDER utf8cpp/utf8.h)
find_path(TRACEUR_TOML_FOLDER toml++/toml.h)
if(NOT TRACEUR_FMT_FOLDER OR NOT TRACEUR_UTF8CPP_FOLDER)
  return()
endif()
if(NOT TARGET pugixml::pugixml)
  find_package(pugixml QUIET)
endif()
target_include_directories(traceur_capi SYSTEM PRIVATE ${TRACEUR_FMT_FOLDER} ${TRACEUR_UTF8CPP_FOLDER})
target_compile_definitions(traceur_capi PRIVATE FMT_HEADER_ONLY)
if(TRACEUR_CAPI_XML AND TARGET pugixml::pugixml)
  target_sources(traceur_capi PRIVATE ../formats/input_file.cpp ../formats/tree_reader.cpp)
  target_link_libraries(traceur_capi PRIVATE pugixml::pugixml)
  target_compile_definitions(traceur_capi PRIVATE TRACEUR_HAS_XML)
endif()
if(TRACEUR_CAPI_TOML AND TRACEUR_TOML_FOLDER)
  target_sources(traceur_capi PRIVATE ../formats/input_file.cpp ../formats/toml_parser.cpp ../formats/toml_value.cpp
                                      ../formats/tuning_reader.cpp ../formats/weapon_reader.cpp)
  target_include_directories(traceur_capi SYSTEM PRIVATE ${TRACEUR_TOML_FOLDER})
  target_compile_definitions(traceur_capi PRIVATE TRACEUR_HAS_TOML)
endif()
