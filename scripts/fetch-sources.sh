#!/usr/bin/env bash
# Fills a folder, by default build/sources, with the sources of all that the core and the C library need. Give that
# folder to CMake as TRACEUR_SOURCES. They come from Debian's packages, which are checked against its signatures.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"
# shellcheck source=scripts/debian.sh
source "$root/scripts/debian.sh"

sources=$(realpath -m -- "${1:-$root/build/sources}")

# Takes the folder's name, the suite and the source package.
fetch_source() {
  [[ ! -d $sources/$1 ]] || return 0
  say "Fetching $1"
  install_packages sources
  private_apt "$sources/.apt/$2" deb-src "$2" source --download-only --only-source "$3"
  quietly dpkg-source --no-copy -x "$sources/.apt/$2/$3"_*.dsc "$sources/.apt/$1"
  mv "$sources/.apt/$1" "$sources/$1"
}

# The same for a library that is used as headers alone, from its development package.
fetch_headers() {
  [[ ! -d $sources/$1 ]] || return 0
  say "Fetching $1"
  install_packages sources
  private_apt "$sources/.apt/headers" deb bookworm download "$2"
  dpkg-deb -x "$sources/.apt/headers/$2"_*.deb "$sources/.apt/$1"
  install -D "$sources/.apt/$1/usr/share/doc/$2/copyright" "$sources/.apt/$1/usr/debian/copyright"
  mv "$sources/.apt/$1/usr" "$sources/$1"
}

rm -rf "$sources/.apt"
# The pinned hashes hold for Debian 12's versions. Its Highway 1.0 has no vectors of doubles on WebAssembly.
fetch_source highway trixie highway
fetch_source recastnavigation bookworm recastnavigation
fetch_source pugixml bookworm pugixml
fetch_headers glm libglm-dev
fetch_headers expected libexpected-dev
fetch_headers fmt libfmt-dev
fetch_headers tomlplusplus libtomlplusplus-dev
fetch_headers utfcpp libutfcpp-dev
rm -rf "$sources/.apt"
