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

# Prints the translation unit of each source given: the source itself, or the unity source that includes it.
units_of() {
  local file unity_sources
  mapfile -t unity_sources < <(sed -n 's/^ *"file": "\(.*unity_[a-z_0-9]*_cxx.cxx\)".*/\1/p' "$work/compile_commands.json")
  for file in "$@"; do grep -lF "\"$root/$file\"" /dev/null "${unity_sources[@]}" || echo "$root/$file"; done
}

# Prints clang-tidy's last arguments for a translation unit, on a line.
arguments_for() {
  local command kind=core
  command=$(grep -F -m 1 -e "-c $1\"" "$work/compile_commands.json" || true)
  if [[ -z $command && ${1#"$root"} =~ (jolt|ozz|peer) ]]; then
    say "Not linted, since the optional library that it needs was not found: ${1#"$root"/}"
    return
  fi
  [[ $command == *-fno-exceptions* ]] || kind=tools
  [[ $command != *GTEST_HAS_PTHREAD* ]] || kind=tests
  [[ $1 != *.cxx ]] || printf '%s ' --checks=-bugprone-suspicious-include
  printf '%s %q %q' --extra-arg=-include-pch "--extra-arg=$work/$kind.pch" "$1"
  # A source of a project of its own has no command in this build.
  [[ -n $command ]] || printf ' %q' -- -std=c++20 "-I$root/include"
  echo
}

files=("$@")
[[ $# -gt 0 ]] || mapfile -t files < <(find src apps bench backends examples tests -name '*.cpp')
units_of "${files[@]}" | sort -u | while read -r unit; do arguments_for "$unit"; done |
  xargs -r -L 1 -P "$(nproc)" clang-tidy-22 -p "$work" --quiet --extra-arg=-Xclang --extra-arg=-fno-validate-pch 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
