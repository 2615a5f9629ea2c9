#!/usr/bin/env bash
# Makes the release archives in build/release: for each platform named, or for all, the C library with its header and the
# licences of what is linked into it.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"

version=$(sed -n 's/^project(traceur VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
declare -A titles=([linux]=linux-x86_64 [windows]=windows-x86_64 [arm64]=linux-arm64 [wasm]=wasm32)
[[ $# -gt 0 ]] || set -- linux windows arm64 wasm
mkdir -p "$root/build/release"
cd "$root/build/release"

for platform in "$@"; do
  [[ -n ${titles[$platform]:-} ]] || { say "usage: scripts/release.sh [linux] [windows] [arm64] [wasm]" && exit 2; }
  name=traceur-$version-${titles[$platform]}
  build_for "$platform" traceur_capi_static
  rm -rf "$name"
  install -D -m 644 "$root/include/traceur/traceur.h" "$name/include/traceur/traceur.h"
  install -D -m 644 -t "$name/lib" "$folder/traceur/src/capi/libtraceur_capi_static.a"
  case $platform in
    windows)
      cp "$folder/traceur/src/capi/"{libtraceur_capi.dll.a,exports.def} "$name/lib"
      "${binutils}strip" -o "$name/lib/traceur_capi.dll" "$folder/bin/traceur_capi.dll"
      ;;
    linux | arm64)
      "${binutils}strip" -o "$name/lib/libtraceur_capi.so.${version%%.*}" "$folder/bin/libtraceur_capi.so"
      ln -s "libtraceur_capi.so.${version%%.*}" "$name/lib/libtraceur_capi.so"
      ;;
  esac
  copy_licences "$name/licences" "$platform"
  if [[ $platform == windows ]]; then
    cmake -E tar cf "$name.zip" --format=zip "$name"
  else
    cmake -E tar czf "$name.tar.gz" "$name"
  fi
  rm -r "$name"
  ls "$PWD/$name".*
done
