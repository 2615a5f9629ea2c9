#!/usr/bin/env bash
# Remakes the pictures of the moves in docs/pictures, and the README's animation.
set -euo pipefail
root=$(dirname -- "$(realpath -- "$0")")/..
pictures=$root/docs/pictures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints a box as OBJ: from z, to z, from y, to y, and half its width.
box() {
  local x y z
  for z in "$1" "$2"; do for y in "$3" "$4"; do for x in "-$5" "$5"; do echo "v $x $y $z"; done; done; done
  printf 'f %s\n' '-8 -4 -2 -6' '-7 -5 -1 -3' '-8 -7 -3 -4' '-6 -2 -1 -5' '-8 -6 -5 -7' '-4 -3 -1 -2'
}

# Arguments: the picture's name, the seconds from and to, the number of poses, the height of the start, further
# input entries, and then the obstacle as for box().
strip() {
  local name=$1 from=$2 to=$3 poses=$4 height=$5 input=$6
  shift 6
  {
    echo 'usemtl floor' && box -30 30 -0.5 0 30
    echo 'usemtl obstacle'
    while (($#)); do box "${@:1:5}" && shift 5; done
  } >"$scratch/level.obj"
  cat >"$scratch/scenario.toml" <<SCENARIO
level = "level.obj"
seconds = 8

[[character]]
name = "runner"
position = [0, $height, -5]
input = [{ at = 0, move = [0, 1], traverse = true }, $input]
SCENARIO
  "$root/run" render "$scratch/scenario.toml" --out "$pictures/$name.png" --strip --from "$from" --to "$to" \
    --frames "$poses" --size 960x360 --no-captions --no-cut --orbit -12
}

strip hurdle 0.9 1.85 5 0 '' 0 0.15 0 0.7 0.8
strip vault 0.9 1.95 5 0 '' 0 0.6 0 1.05 0.8
strip wall_vault 0.9 2.45 6 0 '' 0 0.3 0 1.9 0.8
strip mantle 0.9 2.0 5 0 '' 0 3.5 0 1.15 0.8
strip climb 0.9 2.6 5 0 '' 0 3 0 2.4 0.8
strip slide 0.9 2.25 5 0 '' 0 1 0.85 2.5 0.8
strip roll 1.95 3.0 6 3 '' -9 0 0 3 0.8
"$root/run" render demo --out "$pictures/demo.gif" --view follow --orbit -35 --from 0.7 --to 9.4 --size 448x252 --fps 20 \
  --zoom 1.15 --no-captions
