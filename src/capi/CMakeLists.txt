traceur_add_library(capi SHARED UNITY
  SOURCES animations.cpp batches.cpp boundary.cpp characters.cpp definitions.cpp fields.cpp fights.cpp forces.cpp
          helpers.cpp mode_calls.cpp pose_controls.cpp
          modes.cpp objects.cpp places.cpp plans.cpp poses.cpp queries.cpp rigs.cpp scenes.cpp settings.cpp
          skeletons.cpp texts.cpp trees.cpp views.cpp worlds.cpp
  PRIVATE traceur::world traceur::view traceur::mesh traceur::retarget)

# The header is the list of what is exported. Hidden visibility alone would leave the standard library's templates.
set(header "${PROJECT_SOURCE_DIR}/include/traceur/traceur.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" functions REGEX "^TRACEUR_API")
string(REGEX MATCHALL "traceur_[a-z_0-9]+\\(" functions "${functions}")
string(REPLACE "(" "" functions "${functions}")
set_property(TARGET traceur_capi PROPERTY TRACEUR_FUNCTIONS ${functions})
if(WIN32)
  list(JOIN functions "\n" lines)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n@lines@\n" @ONLY)
  target_sources(traceur_capi PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/exports.def")
  set_property(TARGET traceur_capi PROPERTY PREFIX "")
elseif(APPLE)
  target_link_options(traceur_capi PRIVATE "LINKER:-exported_symbol,_traceur_*")
elseif(NOT EMSCRIPTEN)
  target_link_options(traceur_capi PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_property(TARGET traceur_capi APPEND PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

# Of traceur::formats it takes only the readers, and compiles fmt, utf8cpp and toml++ from their headers.
foreach(each IN ITEMS "FMT;fmt;fmt/format.h" "UTF8CPP;utfcpp;utf8cpp/utf8.h" "TOML;tomlplusplus;toml++/toml.h")
  list(POP_FRONT each key folder)
  if(TRACEUR_SOURCES AND EXISTS "${TRACEUR_SOURCES}/${folder}/include/${each}")
    set(TRACEUR_${key}_FOLDER "${TRACEUR_SOURCES}/${folder}/include")
  else()
    find_path(TRACEUR_${key}_FOLDER ${each})
  endif()
endforeach()
if(TRACEUR_CAPI_XML)
  traceur_compile_dependency(pugixml::pugixml pugixml src src/pugixml.cpp)
  if(TARGET traceur_pugixml)
    target_compile_definitions(traceur_pugixml PUBLIC PUGIXML_NO_XPATH)
  elseif(NOT TARGET pugixml::pugixml)
    find_package(pugixml QUIET)
  endif()
endif()
if(TRACEUR_FMT_FOLDER AND TRACEUR_UTF8CPP_FOLDER)
  target_include_directories(traceur_capi SYSTEM PRIVATE ${TRACEUR_FMT_FOLDER} ${TRACEUR_UTF8CPP_FOLDER})
  # The separator is never used. Naming one keeps the standard library's locales out.
  target_compile_definitions(traceur_capi PRIVATE FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','")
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
endif()

if(TARGET traceur_highway AND TARGET traceur_recastnavigation)
  include(self_contained.cmake)
endif()
