# With every dependency built from source, the shared library needs only the C library, and traceur::capi_static is the
# same code in one archive.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_link_options(traceur_capi PRIVATE $<IF:$<BOOL:${MINGW}>,-static,-static-libstdc++;-static-libgcc>)
endif()

set(objects)
set(pending traceur::capi)
while(pending)
  list(POP_FRONT pending library)
  if(TARGET "${library}")
    get_target_property(own ${library} ALIASED_TARGET)
    if(own MATCHES "^traceur_" AND NOT "$<TARGET_OBJECTS:${own}>" IN_LIST objects)
      list(APPEND objects "$<TARGET_OBJECTS:${own}>")
      get_property(links TARGET ${own} PROPERTY LINK_LIBRARIES)
      list(APPEND pending ${links})
    endif()
  endif()
endwhile()
# CMake counts a precompiled header among the objects.
list(TRANSFORM objects REPLACE "(.+)" "$<FILTER:\\1,EXCLUDE,[.][gp]ch$>")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Linked into one object whose other symbols are local, so that nothing meets a game's own Recast or glm. GCC's
  # "unique" symbols can be made local only once they are weak.
  add_custom_command(OUTPUT sealed.o DEPENDS ${objects} COMMAND_EXPAND_LISTS VERBATIM
                     COMMAND "${CMAKE_LINKER}" -r --force-group-allocation ${objects} -o sealed.o
                     COMMAND "${CMAKE_OBJCOPY}" --wildcard --weaken-symbol=_Z* sealed.o
                     COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=traceur_* sealed.o)
  set(objects sealed.o)
endif()
# Emscripten's own rule keeps only one object of each name.
unset(CMAKE_CXX_CREATE_STATIC_LIBRARY)
add_library(traceur_capi_static STATIC ${objects})
add_library(traceur::capi_static ALIAS traceur_capi_static)
add_dependencies(traceur_capi_static traceur_capi)
set_target_properties(traceur_capi_static PROPERTIES LINKER_LANGUAGE CXX)
if(objects STREQUAL "sealed.o")
  target_link_libraries(traceur_capi_static INTERFACE stdc++ m)
endif()
target_include_directories(traceur_capi_static INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
if(TRACEUR_INSTALL)
  install(TARGETS traceur_capi_static)
endif()
