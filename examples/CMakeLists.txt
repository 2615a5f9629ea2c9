# traceur_add_example(SOURCE OUTPUT LIBRARIES...) makes a program, and a test of what it prints.
function(traceur_add_example source output)
  cmake_path(GET source STEM name)
  add_executable(${name}_example ${source})
  target_link_libraries(${name}_example PRIVATE ${ARGN})
  traceur_set_options(${name}_example)
  add_test(NAME example.${name} COMMAND ${name}_example)
  set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

# game/ and fetched/ are also projects of their own, which tests/package builds.
traceur_add_example(game/game.cpp "^vault!\n.*after 3 s, z = 1[12]\n$" traceur::view traceur::mesh)
traceur_add_example(planner.cpp "^vault over 1.00 m, to z = [67]\nno " traceur::traversal traceur::mesh)
traceur_add_example(foot_ik.cpp "^the pelvis moves -0.20 m, and the soles are 0.20 m apart" traceur::pose traceur::mesh)
traceur_add_example(trees.cpp "^3 gold after 0\\.7 s" traceur::trees)
traceur_add_example(rollback.cpp "^[1-9][0-9]+ packets lost, [1-9][0-9]+ rollbacks\n.*they agree, bit for bit\n$" traceur::world
                    traceur::mesh)
traceur_add_example(zip_line.cpp
  "^riding: zip_line at [5-9] m/s\nhands on the line: 2\nthe same after a rollback\nafter letting go: fall at [5-9] m/s\n\
after a hit: damaged at [5-9] m/s\nthe enemy has arrived\n$" traceur::world traceur::mesh)
if(TARGET traceur::bullet)
  traceur_add_example(bullet.cpp "^vault\nthe light crate went to z = (9|1[0-2])\n" traceur::world traceur::bullet)
endif()
if(TARGET traceur::capi)
  traceur_add_example(from_c.c "^vault!\n21 joints.*z = 1[12], and the same after a rollback\nthe id names no" traceur::capi)
  traceur_add_example(unreal.c "^vault: .*warp target .*23 local transforms give the pose on every tick\n$" traceur::capi)
  set_target_properties(from_c_example unreal_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
endif()

# It needs a model, so its test is skipped without TRACEUR_TEST_DATA.
find_package(assimp QUIET)
if(TARGET traceur::capi AND TARGET assimp::assimp AND UNIX)
  add_executable(rig_from_c_example rig_from_c.c)
  target_link_libraries(rig_from_c_example PRIVATE traceur::capi assimp::assimp)
  traceur_set_options(rig_from_c_example)
  set_target_properties(rig_from_c_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  add_test(NAME example.rig_from_c COMMAND sh -c [[test -n "$TRACEUR_TEST_DATA" || exit 77
    exec "$0" "$TRACEUR_TEST_DATA/characters/kaykit_knight.glb" Idle Walking_A Running_A]] $<TARGET_FILE:rig_from_c_example>)
  set(own "[^:]*: the arms are [0-9] degrees from [A-Za-z_]+, and [2-9][0-9] with the built-in clips\n")
  set_tests_properties(example.rig_from_c PROPERTIES SKIP_RETURN_CODE 77
                       PASS_REGULAR_EXPRESSION "^the pelvis is hips\nidle${own}walk${own}run${own}$")
endif()
