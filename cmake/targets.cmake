# How every target of the project is compiled.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  find_program(TRACEUR_CCACHE ccache)
  if(TRACEUR_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base directory, a second checkout reuses the first one's objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
                                    CCACHE_NOHASHDIR=1)
    if(TRACEUR_PRECOMPILE)
      # Without these, ccache keeps nothing that was compiled with a precompiled header.
      list(APPEND CMAKE_CXX_COMPILER_LAUNCHER CCACHE_SLOPPINESS=pch_defines,time_macros)
    endif()
    list(APPEND CMAKE_CXX_COMPILER_LAUNCHER "${TRACEUR_CCACHE}")
  endif()

  # No library is compiled while an include breaks the rules.
  file(GLOB_RECURSE layered CONFIGURE_DEPENDS include/*.h* src/*pp apps/*pp backends/*pp bench/*pp examples/*pp)
  add_custom_command(OUTPUT layers.stamp DEPENDS cmake/layers.cmake ${layered} COMMENT "Checking the layers"
                     COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${PROJECT_SOURCE_DIR}/cmake/layers.cmake"
                     COMMAND "${CMAKE_COMMAND}" -E touch layers.stamp)
  add_custom_target(traceur_layers DEPENDS layers.stamp)
endif()

# These come after a parent project's flags, and so undo those that would change a result: fast mathematics, fused
# multiply-adds, which only some processors have, and glm's own SIMD. glm's functions are always inlined, since the linker
# would otherwise be free to take a game's copies, which are compiled with the game's flags.
function(traceur_set_arithmetic target)
  set(simd INTRINSICS SSE2 SSE3 SSSE3 SSE41 SSE42 AVX AVX2 NEON ARMV8)
  list(TRANSFORM simd PREPEND -UGLM_FORCE_)
  target_compile_options(${target} PRIVATE ${simd})
  target_compile_definitions(${target} PRIVATE GLM_FORCE_INLINE=)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    return()
  endif()
  target_compile_options(${target} PRIVATE /fp:precise $<$<CONFIG:Debug>:/Ob1>
                                           $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
endfunction()

function(traceur_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_property(TARGET ${target} PROPERTY UNITY_BUILD OFF)
  traceur_set_arithmetic(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                           -Wno-missing-field-initializers)
  # GCC raises this one falsely on std::optional, differently in each version.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  if(TRACEUR_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(TRACEUR_SANITIZE)
    # The vptr check needs type information, which the core is built without.
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize=vptr
                                             -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined -fno-sanitize=vptr)
  endif()
  if(TRACEUR_SANITIZE_THREADS)
    target_compile_options(${target} PRIVATE -fsanitize=thread)
    target_link_options(${target} PUBLIC -fsanitize=thread)
  endif()
  # Geometry reads no input, and to trace its comparisons would take most of a fuzzer's time.
  if(TRACEUR_FUZZ AND NOT target MATCHES "^traceur_(collision|mesh|motion|navigation)$")
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Lets CMAKE_UNITY_BUILD apply to a target whose sources share no private name.
function(traceur_allow_unity target)
  if(CMAKE_UNITY_BUILD)
    set_property(TARGET ${target} PROPERTY UNITY_BUILD ON)
    # GCC takes each source for a header then.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# traceur_add_library(NAME [SHARED] [UNITY] SOURCES ... [PUBLIC libraries] [PRIVATE libraries]) makes traceur::NAME.
# Unless it belongs to the program, it is also a part of the installed package.
function(traceur_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED;UNITY" "" "SOURCES;PUBLIC;PRIVATE")
  if(arg_SHARED AND NOT CMAKE_SYSTEM_NAME MATCHES "^(Emscripten|iOS)$")
    add_library(traceur_${name} SHARED ${arg_SOURCES})
    set_target_properties(traceur_${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  else()
    add_library(traceur_${name} STATIC ${arg_SOURCES})
  endif()
  add_library(traceur::${name} ALIAS traceur_${name})
  set_target_properties(traceur_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON
                                                   CXX_VISIBILITY_PRESET hidden)
  target_include_directories(traceur_${name} PUBLIC "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(traceur_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  traceur_set_options(traceur_${name})
  if(arg_UNITY)
    traceur_allow_unity(traceur_${name})
  endif()
  if(arg_SHARED)
    # Its interface is C.
    set_property(TARGET traceur_${name} PROPERTY INTERFACE_COMPILE_FEATURES "")
  endif()

  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE folder)
  # Whatever is outside src/ sees only the public headers, as a game does.
  if(folder MATCHES "^src/")
    target_include_directories(traceur_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    add_dependencies(traceur_${name} traceur_layers)
  endif()
  if(TRACEUR_INSTALL AND NOT folder MATCHES "^(apps|examples|tests)(/|$)")
    set_property(GLOBAL APPEND PROPERTY TRACEUR_PARTS ${name})
    cmake_language(EVAL CODE "cmake_language(DEFER CALL traceur_install_part ${name})")
  endif()
endfunction()

# The same for a module of the core, which must suit engines that have neither exceptions nor type information, and
# those that compile several sources as one. Its sources are all those under FOLDERS, or under its own, but for EXCEPT.
function(traceur_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "FOLDERS;PUBLIC;PRIVATE")
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS .)
  endif()
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
  list(FILTER sources EXCLUDE REGEX "^${arg_EXCEPT}/")
  traceur_add_library(${name} UNITY SOURCES ${sources} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(NOT MSVC)
    target_compile_options(traceur_${name} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()
