#!/usr/bin/env bash
# Checks that GCC with and without optimisation, and Clang with it, give the pinned hashes; --all adds Clang without it. The
# main build stands for the first, and the others build only the core, in build/compilers. $CLANG chooses another Clang.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"

clang=${CLANG:-clang++-22}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
report=
failed=false

# The build's name, its program, and the program's options.
play() {
  local lines
  lines=$("${@:2}") || failed=true
  while read -r line; do report+="$line $1"$'\n'; done <<<"$lines"
}

# The build's name, its compiler, its flags, and the program's options.
build_and_play() {
  local folder=$root/build/compilers/$1
  quietly cmake -S "$root/tests/same_bits/core_only" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE= \
    "-DCMAKE_CXX_COMPILER=$2" "-DCMAKE_CXX_FLAGS=$3"
  quietly cmake --build "$folder" --target same_bits --parallel "$jobs"
  play "$1" "$folder/bin/same_bits" "${@:4}"
}

# Two C libraries round these differently, which one machine cannot show. Only the camera and interpolation may use them.
check_for_inexact_functions() {
  local inexact=' U (a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)[fl]?$'
  if find "$1" -name 'libtraceur_*.a' ! -name '*_view.a' -exec nm --print-file-name {} + | grep -E "$inexact"; then
    say "The core calls the C library's mathematics. Use traceur/core/math.hpp."
    failed=true
  fi
}

command -v "$clang" >/dev/null || install_packages lint
[[ -f $build_dir/tests/same_bits/CTestTestfile.cmake ]] || configure -DTRACEUR_BUILD_TESTS=ON
build same_bits
play main "$build_dir/bin/same_bits"
build_and_play clang-release "$clang" "-O2 -DNDEBUG"
[[ ${1:-} != --all ]] || build_and_play clang-debug "$clang" -O0 --quick
build_and_play gcc-debug g++ "-O0 -D_GLIBCXX_ASSERTIONS" --quick
check_for_inexact_functions "$root/build/compilers/gcc-debug"

printf '%s' "$report"
$failed && say "To find where two builds part, compare what they print with same_bits --ticks."
! $failed
