# shellcheck shell=bash disable=SC2154,SC2034
# Building the self-contained C library for each platform, and running its programs here.

# Installs the tools of linux, windows, arm64, wasm or web. It sets `folder`, the build's; `toolchain`, options for CMake;
# `runner` and `suffix`, to run a program; and `binutils`, the prefix of nm and its kin.
use_platform() {
  folder=$root/build/platforms/$1
  toolchain=() runner=() suffix='' binutils=''
  install_packages run "$1"
  case $1 in
    windows)
      binutils=x86_64-w64-mingw32- suffix=.exe
      runner=(env WINEDEBUG=-all "WINEDLLOVERRIDES=mscoree,mshtml=" "WINEPREFIX=$root/build/tools/wine" wine)
      # Engines include windows.h before everything.
      toolchain=(-DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=${binutils}gcc-posix" "-DCMAKE_CXX_COMPILER=${binutils}g++-posix"
        "-DCMAKE_CXX_FLAGS=-DNOMINMAX -include windows.h" -DCMAKE_EXE_LINKER_FLAGS=-static)
      mkdir -p "$root/build/tools"
      ;;
    arm64)
      binutils=aarch64-linux-gnu-
      runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
      toolchain=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_C_COMPILER=${binutils}gcc"
        "-DCMAKE_CXX_COMPILER=${binutils}g++" -DCMAKE_CXX_FLAGS=-Wno-psabi)
      ;;
    wasm | web)
      use_emscripten
      runner=(node) suffix=.js
      # The two macros give std::array and std::string_view iterators that are not pointers, as MSVC's are not.
      toolchain=("-DCMAKE_TOOLCHAIN_FILE=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
        "-DCMAKE_CXX_FLAGS=-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW"
        -DCMAKE_EXE_LINKER_FLAGS=-fwasm-exceptions)
      # The npm package is downloaded, so it is built for size, with no scalar kernels beside the SIMD ones.
      [[ $1 == wasm ]] || toolchain+=("-DCMAKE_CXX_FLAGS_RELEASE=-Oz -flto -DNDEBUG -DHWY_COMPILE_ONLY_STATIC" -DTRACEUR_CAPI_TOML=OFF)
      ;;
  esac
}

# The one on the PATH, or else conda-forge's, whose own Binaryen is too old for it.
use_emscripten() {
  ! command -v emcc >/dev/null || return 0
  conda_tools binaryen 'binaryen>=121'
  conda_tools emscripten emscripten=4.0.9
  export EM_BINARYEN_ROOT=$root/build/tools/binaryen
}

# Takes the platform, and the targets.
build_for() {
  use_platform "$1"
  "$BASH" "$root/scripts/fetch-sources.sh"
  say "Building for $1 in $folder"
  [[ -f $folder/build.ninja ]] ||
    quietly cmake -S "$root/tests/platforms" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
      "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" "-DTRACEUR_SOURCES=$root/build/sources" "${toolchain[@]}"
  # Several checks may want one build at once.
  quietly flock "$folder" cmake --build "$folder" --parallel "$jobs" --target "${@:2}"
}

# Takes a folder, and the platforms whose libraries go with it.
copy_licences() {
  local library
  install -D -m 644 "$root/LICENSE" "$1/traceur.txt"
  for library in "$root"/build/sources/*; do cp "$library/debian/copyright" "$1/${library##*/}.txt"; done
  # Debian's files refer to these by name.
  cp /usr/share/common-licenses/Apache-2.0 "$1/Apache-2.0.txt"
  if [[ ${*:2} != wasm ]]; then
    cp "/usr/share/doc/libstdc++6/copyright" "$1/gcc-runtime.txt"
    cp /usr/share/common-licenses/GPL-3 "$1/GPL-3.txt"
  fi
  [[ " ${*:2} " != *' windows '* ]] || cp /usr/share/doc/mingw-w64-common/copyright "$1/mingw-w64.txt"
}

run_built() { (cd "$folder" && "${runner[@]}" "bin/$1$suffix" "${@:2}"); }

# The shared library exports the header's functions alone, and needs only the system's C library.
check_self_contained() {
  local needed
  if [[ $1 == windows ]]; then
    needed=$("${binutils}objdump" -p "$folder/bin/traceur_capi.dll" | awk '/DLL Name/ { print $3 }')
    diff <("${binutils}objdump" -p "$folder/bin/traceur_capi.dll" | sed -n '/^\[Ordinal.Name Pointer/,/^$/ s/^\s.*\] //p' | sort) \
      <(grep -oP '^TRACEUR_API .*?\Ktraceur_\w+(?=\()' "$root/include/traceur/traceur.h" | sort)
  else
    needed=$(readelf -d "$folder/bin/libtraceur_capi.so" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p')
    "$BASH" "$root/tests/capi/check_symbols.sh" "$root/include/traceur/traceur.h" "$folder/bin/libtraceur_capi.so"
    if "${binutils}nm" -g --defined-only "$folder/traceur/src/capi/libtraceur_capi_static.a" | grep -E ' [A-Za-z] ' | grep -v ' traceur_'; then
      say "The static library exports more than the header has." && exit 1
    fi
  fi
  if grep -viE '^(libc\.so|libm\.so|ld-linux|kernel32\.dll|msvcrt\.dll)' <<<"$needed"; then
    say "The library needs more than the system's own." && exit 1
  fi
}

# The C tests, the pinned hashes with scalar and SIMD kernels, and a snapshot to and from this machine's own build.
check_platform() {
  local program
  [[ -f $build_dir/tests/same_bits/CTestTestfile.cmake ]] || { install_packages run test && configure -DTRACEUR_BUILD_TESTS=ON; }
  build same_bits
  build_for "$1" all
  for program in "$folder"/bin/*_capi"$suffix" "$folder"/bin/*_capi_static"$suffix"; do
    [[ ! -f $program || $program == *traceur_capi* ]] || quietly run_built "$(basename -s "$suffix" "$program")"
  done
  [[ $1 == wasm ]] || check_self_contained "$1"
  run_built same_bits --quick
  "$build_dir/bin/same_bits" --save "$folder/native.snapshot"
  run_built same_bits --continue native.snapshot
  run_built same_bits --save own.snapshot
  "$build_dir/bin/same_bits" --continue "$folder/own.snapshot"
}
