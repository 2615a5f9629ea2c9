traceur_add_library(capi SHARED
  SOURCES boundary.cpp characters.cpp definitions.cpp fields.cpp helpers.cpp objects.cpp places.cpp poses.cpp scenes.cpp
          settings.cpp trees.cpp worlds.cpp
  PRIVATE traceur::world traceur::mesh)

# Hidden visibility leaves the standard library's templates in the table, so the linker is given a list too.
if(APPLE)
  target_link_options(traceur_capi PRIVATE "LINKER:-exported_symbol,_traceur_*")
elseif(NOT WIN32)
  target_link_options(traceur_capi PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_property(TARGET traceur_capi APPEND PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

# Of traceur::formats it takes the reader of trees alone.
find_package(pugixml QUIET)
find_package(fmt QUIET)
find_package(utf8cpp QUIET)
if(TRACEUR_CAPI_XML AND pugixml_FOUND AND fmt_FOUND AND utf8cpp_FOUND)
  target_sources(traceur_capi PRIVATE ../formats/input_file.cpp ../formats/tree_reader.cpp)
  target_link_libraries(traceur_capi PRIVATE pugixml::pugixml fmt::fmt)
  target_compile_definitions(traceur_capi PRIVATE TRACEUR_HAS_XML)
endif()
