# shellcheck shell=bash disable=SC2154
# GCC without optimisation, and Clang with it and with libc++, must give the pinned hashes under a game's worst flags. They
# build only the core, in build/compilers. $CLANG chooses another Clang.

clang=${CLANG:-clang++-22}
report=
failed=false

# The build's name, its compiler, its flags, and options for CMake.
build_and_play() {
  local lines folder=$root/build/compilers/$1
  quietly cmake -S "$root/tests/same_bits/core_only" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE= \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "-DCMAKE_CXX_COMPILER=$2" "-DCMAKE_CXX_FLAGS=$3" "${@:4}"
  quietly cmake --build "$folder" --target same_bits --parallel "$jobs"
  lines=$("$folder/bin/same_bits" --quick) || failed=true
  while read -r line; do report+="$line $1"$'\n'; done <<<"$lines"
}

# Two C libraries round these differently, which one machine cannot show. Only the camera and interpolation may use them.
check_for_inexact_functions() {
  local inexact=' U (a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)[fl]?$'
  if find "$1" -name 'libtraceur_*.a' ! -name '*_view.a' -exec nm --print-file-name {} + | grep -E "$inexact"; then
    say "The core calls the C library's mathematics. Use traceur/core/math.hpp."
    failed=true
  fi
}

# The linker could take a game's copy of any of these, with the game's arithmetic. Those left out round nothing.
check_for_shared_arithmetic() {
  if find "$1" -name 'libtraceur_*.a' -exec nm {} + | grep -E ' W _ZNK?3glm' | grep -vE '3(abs|min|max)I|6lengthEv'; then
    say "The core keeps copies of glm's functions."
    failed=true
  fi
}

# Takes a macro with which a game must be told why it cannot be compiled.
check_refusal() {
  local said
  said=$(g++ -std=c++20 -fsyntax-only "-D$1" -I "$root/include" -x c++ "$root/include/traceur/core/math.hpp" 2>&1) || true
  [[ $said == *Traceur* ]] || { say "$1 is not refused." && failed=true; }
}

install_packages run lint
fused=
if grep -qsw fma /proc/cpuinfo; then fused=-mfma; fi
game_flags="-ffast-math -ffp-contract=fast $fused -DGLM_FORCE_INTRINSICS"
build_and_play clang-release "$clang" "-O2 -DNDEBUG -stdlib=libc++ $game_flags" \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
# The other builds compile each module as one source, which would hide a missing include.
build_and_play gcc-debug g++ "-O0 -D_GLIBCXX_ASSERTIONS $game_flags"
check_for_inexact_functions "$root/build/compilers/gcc-debug"
check_for_shared_arithmetic "$root/build/compilers/gcc-debug"
for macro in GLM_FORCE_QUAT_DATA_WXYZ GLM_FORCE_CTOR_INIT GLM_FORCE_SIZE_T_LENGTH; do check_refusal "$macro"; done

printf '%s' "$report"
$failed && say "To find where two builds part, compare what they print with same_bits --ticks."
! $failed
