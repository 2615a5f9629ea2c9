#!/usr/bin/env bash
# The Godot add-on: makes its zip, plays or edits its demo, or runs its benchmark. All go in build/godot.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"
# shellcheck source=scripts/godot.sh
source "$root/scripts/godot.sh"

case ${1:-}:$# in
  zip:1 | demo:*) ;;
  bench:2) [[ -f $2 ]] || { say "There is no file $2." && exit 2; } ;;
  *) say "usage: scripts/godot-addon.sh zip | demo [GODOT'S OPTIONS] | bench LEVEL.glb" && exit 2 ;;
esac
find_godot || { say "Godot 4.6 or later is needed. Set GODOT, or put godot on the PATH." && exit 1; }

case $1 in
  zip)
    build_addon linux windows
    make_zip
    echo "$addon_zip"
    ;;
  demo)
    build_addon linux
    quietly make_project "$godot_build/demo"
    "$godot" --path "$godot_build/demo" "${@:2}"
    ;;
  bench)
    build_addon linux
    quietly make_project "$godot_build/bench" bench
    for engine in GodotPhysics3D 'Jolt Physics'; do
      use_physics "$godot_build/bench" "$engine"
      "$godot" --headless --no-header --path "$godot_build/bench" --fixed-fps 60 -s bench/bench.gd -- "$(realpath -- "$2")"
    done
    ;;
esac
