# shellcheck shell=bash
# Installing and building, for ./run, ./test and .ci/run. It writes nothing to standard output, and reads nothing from
# standard input: both belong to the program.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
preset=${TRACEUR_PRESET:-release}
build_dir=$root/build
[[ $preset == release ]] || build_dir+=/$preset
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
installed_something=false
# Tests run in other directories, where a relative path would lead nowhere.
[[ -z ${TRACEUR_TEST_DATA:-} ]] || TRACEUR_TEST_DATA=$(realpath -m -- "$TRACEUR_TEST_DATA")

say() { printf '%s\n' "$*" >&2; }

# Prints the packages of the named groups of packages.txt, one on a line.
packages_for() {
  local words
  while read -r -a words; do
    if [[ ${#words[@]} -gt 1 && " $* " == *" ${words[0]} "* ]]; then printf '%s\n' "${words[@]:1}"; fi
  done <"$root/packages.txt"
}

install_with_apt() {
  local as_root=()
  if [[ $(id -u) != 0 ]]; then
    command -v sudo >/dev/null || return 1
    as_root=(sudo)
  fi
  # One unreachable source need not stop the rest.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Installs whatever is missing of the named groups.
install_packages() {
  local wanted package missing=()
  mapfile -t wanted < <(packages_for "$@")
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -f $build_dir/build.ninja && $* == run ]] && return
    say "This is not Debian or Ubuntu, so nothing is installed for you. Traceur needs your system's versions of:"
    say "  ${wanted[*]}"
    command -v cmake >/dev/null || exit 1
    return
  fi
  local present
  present=$(dpkg-query -W -f='${db:Status-Status}:${Package},' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ ,$present == *",installed:$package,"* ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  say "Installing ${missing[*]}"
  if ! install_with_apt "${missing[@]}" </dev/null >&2; then
    say "Could not install them. As root, run: apt-get install ${missing[*]}"
    exit 1
  fi
  installed_something=true
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  say "$output"
  exit 1
}

# Takes a name, and packages of conda-forge. It installs them in build/tools/NAME, and puts that first on the PATH.
conda_tools() {
  local prefix=$root/build/tools/$1
  if [[ ! -f $prefix/complete ]]; then
    command -v micromamba >/dev/null || { say "Install micromamba, which this needs to get ${*:2}." && exit 1; }
    say "Installing ${*:2} in $prefix"
    rm -rf "$prefix"
    quietly micromamba create -y -p "$prefix" --override-channels -c conda-forge "${@:2}"
    touch "$prefix/complete"
  fi
  PATH=$prefix/bin:$PATH
}

# Takes options for CMake. Those that are not given keep their last value.
configure() {
  if [[ -n ${TRACEUR_WARNINGS_AS_ERRORS:-} ]]; then
    set -- "$@" "-DTRACEUR_WARNINGS_AS_ERRORS=$TRACEUR_WARNINGS_AS_ERRORS"
  fi
  quietly cmake -S "$root" --preset "$preset" "$@"
}

# Builds one target. The default of two jobs more than there are processors can exhaust a small machine's memory.
build() {
  local command=(cmake --build "$build_dir" --target "$1" --parallel "$jobs")
  [[ -x $build_dir/bin/traceur ]] || say "Building in $build_dir. The first time takes a few minutes."
  if [[ -t 2 ]]; then
    "${command[@]}" </dev/null >&2
  else
    # A log gets a line for each step, and nothing when there is nothing to do.
    "${command[@]}" </dev/null 2>&1 | sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d' >&2
  fi
}

# Builds the program alone.
build_program() {
  install_packages run
  if [[ ! -f $build_dir/build.ninja ]]; then
    configure -DTRACEUR_BUILD_TESTS=OFF
  elif $installed_something; then
    configure
  fi
  build traceur
}

build_everything() {
  install_packages run test
  configure -DTRACEUR_BUILD_TESTS=ON
  build all
}
