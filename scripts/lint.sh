#!/usr/bin/env bash
# Runs clang-tidy on the C++ files given, or on all of the project's. The build must have been configured with tests.
# Parsing the standard headers would take most of its time, so they are precompiled; and from version 22 it does not
# search them for findings that it would then hide.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"
cd "$root"
work=$build_dir/lint
mkdir -p "$work"

# The build's commands, without the headers that its own compiler has precompiled.
sed -E 's/ -include [^ ]*cmake_pch\.hxx//' "$build_dir/compile_commands.json" >"$work/compile_commands.json"

# Takes the kind of source, then options for the compiler.
precompile() {
  grep -E "^(all|$1) " cmake/precompiled.txt | cut -d ' ' -f 2- | tr -s ' ' '\n' | sed '/^$/d; s/.*/#include <&>/' >"$work/$1.hpp"
  clang++-22 -std=c++20 -fpch-instantiate-templates "${@:2}" -x c++-header "$work/$1.hpp" -o "$work/$1.pch"
}
precompile core -fno-exceptions -fno-rtti
precompile tools -DFMT_SHARED
precompile tests -DGTEST_HAS_PTHREAD=1

# Prints clang-tidy's last arguments, on a line, for one file and any others that are to be read as part of it.
arguments_for() {
  local command other kind=core
  command=$(grep -F -m 1 -e "-c $root/$1\"" "$work/compile_commands.json" || true)
  if [[ -z $command && $1 =~ (jolt|ozz|peer) ]]; then
    say "Not linted, since the optional library that it needs was not found: $1"
    return
  fi
  [[ $command == *-fno-exceptions* ]] || kind=tools
  [[ $command != *GTEST_HAS_PTHREAD* ]] || kind=tests
  [[ $# == 1 ]] || printf '%s ' --checks=-bugprone-suspicious-include
  for other in "${@:2}"; do printf '%q ' "--extra-arg=-include$root/$other"; done
  printf '%s %q %q\n' --extra-arg=-include-pch "--extra-arg=$work/$kind.pch" "$1"
}

arguments_for_each() {
  local file
  for file in "$@"; do arguments_for "$file"; done
}

# A module of the core compiles as one source, so its headers need only be read once.
arguments_for_all() {
  local folder files
  for folder in src/* apps bench backends examples tests; do
    mapfile -t files < <(find "$folder" -name '*.cpp' | sort)
    if [[ $folder == src/* ]] && grep -qs traceur_add_module "$folder/CMakeLists.txt"; then
      arguments_for "${files[@]}"
    else
      arguments_for_each "${files[@]}"
    fi
  done
}

if [[ $# -gt 0 ]]; then arguments_for_each "$@"; else arguments_for_all; fi |
  xargs -r -L 1 -P "$(nproc)" clang-tidy-22 -p "$work" --quiet --extra-arg=-Xclang --extra-arg=-fno-validate-pch 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
