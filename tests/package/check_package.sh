#!/usr/bin/env bash
# Uses Traceur as a game would, from outside the checkout.
# Arguments: the case, the checkout, its build directory, and the C++ compiler.
set -euo pipefail
case_name=$1 root=$2 build=$3 compiler=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/examples" .

fail() {
  echo "$*"
  exit 1
}

expect_vault() {
  "$@" | tee output.txt
  grep -q '^vault' output.txt || fail "$1 made no vault"
}

# The first argument is the project, the second its build directory, and the rest are for CMake.
configure() {
  cmake -G Ninja -S "$1" -B "$2" -DCMAKE_CXX_COMPILER="$compiler" "${@:3}"
}

check_program() {
  printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >floor.obj
  "$1" inspect floor.obj | grep '2 collide'
  "$1" demo --no-picture | grep vault
}

# A game that asks for the core and the mesh back end must not look for what the other parts need.
check_only_the_core_is_needed() {
  if grep -iE '^[^/#=]*(assimp|bullet_|library_bullet|jolt_dir|tomlplusplus|toml_folder|sdl|gtest|fmt)[^=]*=' "$1/CMakeCache.txt"; then
    fail "the game needs more than the core does"
  fi
}

Installed() {
  cmake --install "$build" --prefix "$work/first" >/dev/null
  local prefix="$work/moved"
  mv first "$prefix"
  if grep -rIlF -e "$root/" -e "$work/first" "$prefix"; then fail "those files name the checkout or the old prefix"; fi
  [[ ! -e $build/bin/traceur ]] || check_program "$prefix/bin/traceur"

  configure examples/game game -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build game
  expect_vault game/game
  check_only_the_core_is_needed game

  configure "$root/examples/abilities" abilities -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build abilities
  [[ $(abilities/abilities_example) == 'double jump: '*' 1.7 m up'*'streaming: '* ]] || fail "the abilities do not play"

  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name traceur.pc)")
  export PKG_CONFIG_PATH
  local words
  read -ra words <<<"$(pkg-config --cflags --libs traceur)"
  "$compiler" -std=c++20 examples/game/game.cpp "${words[@]}" -o by_pkg_config
  expect_vault ./by_pkg_config
  "$compiler" -std=c++20 "$root/examples/zip_line.cpp" "${words[@]}" -o zip_line
  [[ $(./zip_line) == *'the enemy has arrived' ]] || fail "the zip line does not work with the installed package"

  if pkg-config --exists traceur-io; then
    read -ra words <<<"$(pkg-config --libs traceur-io)"
    echo 'int main() {}' | "$compiler" -x c++ - -x none "${words[@]}" -o with_io
  fi

  # A C program needs no C++, and none of what the library itself was built with.
  if pkg-config --exists traceur-capi; then
    mkdir c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(in_c C)' 'find_package(traceur REQUIRED capi)' \
      'add_executable(game ../examples/from_c.c)' 'target_link_libraries(game traceur::capi)' >c/CMakeLists.txt
    cmake -G Ninja -S c -B c/build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build c/build
    expect_vault c/build/game
    read -ra words <<<"$(pkg-config --cflags --libs traceur-capi)"
    cc -std=c99 -pedantic-errors examples/from_c.c "${words[@]}" -Wl,-rpath,"$PKG_CONFIG_PATH/.." -o c/by_pkg_config
    expect_vault c/by_pkg_config
  fi

  # Every part links whole, with no more than it declares.
  configure "$root/tests/package/every_part" every_part -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build every_part
  if configure "$root/tests/package/every_part" unknown -DCMAKE_PREFIX_PATH="$prefix" -DPARTS=wings 2>error.txt; then
    fail "a part that does not exist was found"
  fi
  grep 'traceur::wings cannot be used' error.txt
}

Fetched() {
  # A repository of the checkout as it is now, committed or not.
  mkdir origin
  cp -r "$root"/{CMakeLists.txt,apps,backends,cmake,include,src} origin
  git -C origin init -q -b main
  git -C origin add .
  git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Test

  # shellcheck disable=SC2016 # these are CMake's variables
  echo 'get_directory_property(options COMPILE_OPTIONS)
        file(WRITE "${CMAKE_BINARY_DIR}/parent.txt" "${options}${CMAKE_CXX_FLAGS}${CMAKE_CXX_STANDARD}")
        file(APPEND "${CMAKE_BINARY_DIR}/parent.txt" "${CMAKE_BUILD_TYPE}${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")' \
    >>examples/fetched/CMakeLists.txt
  CXXFLAGS='' configure examples/fetched plain -DTRACEUR_URL="file://$work/origin"
  [[ ! -s plain/parent.txt ]] || fail "the parent's flags were changed: $(cat plain/parent.txt)"
  if ninja -C plain -t commands game | grep -E -e '-(fno-rtti|Wall|ffp-contract).*game\.cpp$'; then
    fail "Traceur's flags reach the game"
  fi
  if ninja -C plain -t targets all | grep -E '_tests|_example|traceur_(io|tbb|bullet|jolt|render|sandbox)'; then
    fail "more is built than the core and the mesh back end"
  fi
  check_only_the_core_is_needed plain

  local options=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  ! command -v ccache >/dev/null || options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  configure examples/fetched plain "${options[@]}"
  CCACHE_BASEDIR=$work cmake --build plain --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" | tail -20
  expect_vault plain/game
}

# What was written for the first release, taken from the history as it was then.
Released() {
  git -C "$root" cat-file -e aa402cf 2>/dev/null || exit 77
  mkdir old
  git -C "$root" archive aa402cf examples include/traceur/traceur.h tests/fuzz/seeds tests/soak/found trees | tar -xC old
  cmake --install "$build" --prefix "$work/prefix" >/dev/null
  local name
  for name in planner foot_ik trees rollback; do
    printf '%s\n' "add_executable($name ../$name.cpp)" "target_link_libraries($name traceur::world traceur::mesh)"
  done >>old/examples/game/CMakeLists.txt
  configure old/examples/game game -DCMAKE_PREFIX_PATH="$work/prefix"
  cmake --build game
  expect_vault game/game
  expect_vault game/planner
  game/foot_ik | grep 'the soles are 0.20 m apart'
  game/trees | grep '^3 gold'
  game/rollback | grep 'they agree, bit for bit'

  local library
  library=$(find "$work/prefix" -name libtraceur_capi.so)
  cc -std=c99 -Iold/include old/examples/from_c.c "$library" -Wl,-rpath,"$(dirname "$library")" -o from_c
  expect_vault ./from_c

  for name in rigs scenarios tables trees; do "$build/bin/fuzz_$name" "old/tests/fuzz/seeds/$name"; done
  for name in old/trees/*.xml; do "$build/bin/traceur" tree "$name" >/dev/null; done
  for name in old/tests/soak/found/*.toml; do "$build/bin/traceur" soak "$name"; done
}

Archives() {
  # Working out the dependencies of the program would take ten times as long as the rest.
  cpack --config "$build/CPackConfig.cmake" -B archives -D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF
  tar -tf archives/traceur-*.tar.gz | grep 'cmake/traceur/traceur-config.cmake'
  command -v dpkg-shlibdeps >/dev/null || return 0
  dpkg-deb --extract archives/traceur_*.deb deb
  [[ -f deb/usr/include/traceur/world/world.hpp ]] || fail "the .deb has no headers"
  [[ ! -e $build/bin/traceur ]] || deb/usr/bin/traceur --version
}

"$case_name"
