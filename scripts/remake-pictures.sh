#!/usr/bin/env bash
# Remakes the pictures of the moves, the paths and a fight in docs/pictures, and the README's animation.
set -euo pipefail
root=$(dirname -- "$(realpath -- "$0")")/..
pictures=$root/docs/pictures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints a box as OBJ: from z, to z, from y, to y, half its width, and the x of its middle if not 0.
box() {
  local x y z sides
  sides=$(awk -v half="$5" -v middle="${6:-0}" 'BEGIN { print middle - half, middle + half }')
  for z in "$1" "$2"; do for y in "$3" "$4"; do for x in $sides; do echo "v $x $y $z"; done; done; done
  printf 'f %s\n' '-8 -4 -2 -6' '-7 -5 -1 -3' '-8 -7 -3 -4' '-6 -2 -1 -5' '-8 -6 -5 -7' '-4 -3 -1 -2'
}

# Arguments: the picture's file, the runner's start, its input entries, the rest of the scenario, and then options for
# rendering. The level comes from standard input.
picture() {
  cat >"$scratch/level.obj"
  cat >"$scratch/scenario.toml" <<SCENARIO
level = "level.obj"
seconds = 14

[[character]]
name = "runner"
position = [$2]
input = [$3]
$4
SCENARIO
  "$root/run" render "$scratch/scenario.toml" --out "$pictures/$1" "${@:5}" </dev/null
}

# The same for poses side by side. The arguments begin with the name, the seconds from and to, and the number of poses.
poses() { picture "$1.png" "${@:5}" --strip --from "$2" --to "$3" --frames "$4" --no-captions --size "${size:-960x360}"; }

ground() { echo 'usemtl floor' && box -30 30 -0.5 0 30; }

# Arguments: the picture's name, the seconds from and to, the number of poses, the height of the start, further
# input entries, and then the obstacle as for box().
strip() {
  local name=$1 from=$2 to=$3 count=$4 height=$5 input=$6
  shift 6
  {
    ground && echo 'usemtl obstacle'
    while (($#)); do box "${@:1:5}" && shift 5; done
  } | poses "$name" "$from" "$to" "$count" "0, $height, -5" "{ at = 0, move = [0, 1], traverse = true }, $input" '' \
    --no-cut --orbit -12
}

strip hurdle 0.9 1.85 5 0 '' 0 0.15 0 0.7 0.8
strip vault 0.9 1.95 5 0 '' 0 0.6 0 1.05 0.8
strip wall_vault 0.9 2.45 6 0 '' 0 0.3 0 1.9 0.8
strip mantle 0.9 2.0 5 0 '' 0 3.5 0 1.15 0.8
strip climb 0.9 2.6 5 0 '' 0 3 0 2.4 0.8
strip slide 0.9 2.25 5 0 '' 0 1 0.85 2.5 0.8
strip roll 1.95 3.0 6 3 '' -9 0 0 3 0.8

# Arguments: the kind, the seconds from and to, the number of poses, the rest of the [[path]], and then further options.
path_strip() { poses "${@:1:4}" '0, 0, -3' '{ at = 0, move = [0, 1] }' $'[[path]]\n'"kind = \"$1\""$'\n'"$5" "${@:6}"; }

{
  echo 'usemtl floor' && box -30 0 -3 0 2 && box 4 30 -3 0 2
  echo 'usemtl wall' && box 0 4 -0.2 0 0.17 && box 0 4 -3 2.6 0.5 0.67
} | path_strip ledge 0.45 4.2 6 'points = [[0, 0, -0.3], [0, 0, 4.3]]' --no-cut --orbit -12
{
  ground
  echo 'usemtl wall' && box 0 3.5 0 2.6 0.5 0.74 && box 0 3.5 0 2.6 0.5 -0.74
} | path_strip wall_cling 0.45 5.1 6 'points = [[0, 0, -0.3], [0, 0, 3.8]]' --orbit -12
{
  ground
  echo 'usemtl wall' && box 0 3 0 4.2 0.6
} | size=640x560 path_strip ladder 0.45 4.0 5 $'points = [[0, 0, 0], [0, 4.2, 0]]\nfacing = [0, 1]' --no-cut --orbit -35

# Arguments: the picture's name, the seconds from and to, the start, the input entries, the body's key frames, and then
# the body as for box().
moving_strip() {
  box "${@:7}" >"$scratch/body.obj"
  box -30 30 -0.5 0 30 | picture "$1.png" "$4" "$5" $'[[body]]\nfile = "body.obj"\n'"keys = [$6]" --from "$2" --to "$3" \
    --frames 5 --columns 5 --size 220x300 --zoom 0.7 --no-cut --orbit -20
}

moving_strip lift 0.3 1.3 '0, 5, 0' '{ at = 0.4, press = "jump" }' \
  '{ at = 0, position = [0, 4.5, 0] }, { at = 1.5, position = [0, 0, 0] }' -1 1 -0.1 0.1 1
moving_strip turntable 0.2 3.2 '0.7, 1, 0' '' '{ at = 0 }, { at = 8, yaw = 360 }' -1.2 1.2 0 0.2 1.2

{
  ground
  echo 'usemtl obstacle' && box -9 0 0 1.6 1.2
  awk 'BEGIN { for (step = 1; step < 8; ++step) print 0.3 * step - 0.3, 0.3 * step, 0, 1.6 - 0.2 * step, 1.2 }' |
    while read -ra step; do box "${step[@]}"; done
} | poses ragdoll 0.95 2.15 6 '0, 1.6, -7' '{ at = 0, move = [0, 1], gait = "sprint" }' \
  $'[[event]]\nat = 1.1\nkind = "damage"\ntarget = "runner"\namount = 1000' --no-cut --orbit -12

{
  echo 'usemtl floor' && box -20 0 -6 0 1 -0.55 && box 6.5 30 -6 0 1 -0.55
  echo 'usemtl wall' && box -20 30 -6 6 0.5 0.95
} | poses wall_run 1.15 2.45 5 '0, 0, -6' \
  '{ at = 0, move = [0, 1], gait = "sprint", traverse = true }, { at = 1.1, press = "jump" }' '' --no-cut --orbit -12
{
  echo 'usemtl floor' && box -9 0 -5 0 1 && box -9 30 -5 -4 9
  echo 'usemtl obstacle' && printf 'v %s\n' '-1 0 0' '1 0 0' '1 -4 3.3' '-1 -4 3.3' && echo 'f -4 -1 -2 -3'
} | poses slope_slide 0.5 1.95 5 '0, 0, -0.6' '{ at = 0, move = [0, 1], gait = "walk" }' '' --no-cut --orbit -20
{
  echo 'usemtl floor' && box -9 0 -3 0 1 && box 5 30 -3 0 1
  echo 'usemtl obstacle' && box 0 5 -0.2 0 0.07
} | poses balance 0.55 2.6 5 '0, 0, -1' '{ at = 0, move = [0, 1] }' '' --no-cut --orbit -25
{
  echo 'usemtl floor' && box -9 0 -4 0 1.5 && box 0 8 -4 -3 1.5 && box 8 30 -4 0 1.5
} | poses swim 1.9 6.2 5 '0, 0, -2' '{ at = 0, move = [0, 1], traverse = true }' \
  $'[[volume]]\ntype = "swim"\ncentre = [0, -1.6, 4]\nsize = [3, 2.8, 8]' --no-cut --orbit -12

strip leap 1.2 2.3 5 2 '' -9 0 0 2 0.8 3 9 0 2 0.8
strip hang 1.05 2.9 5 0 '{ at = 1.1, press = "jump" }' 0 3 0 3.1 0.8
strip shimmy 2 4.6 4 0 '{ at = 1.1, press = "jump" }, { at = 1.7, move = [-1, 0] }' 0 3 0 3.1 1.2
{
  echo 'usemtl floor' && box -6 10 -0.5 0 4
  echo 'usemtl obstacle' && box -2 -1.6 0 1 4 && box 2 2.4 0 4 2.5 1.5 && box 6 10 0 2.2 4
} | picture navigation.png '2, 0, -5' '' 'goto = [2, 2.2, 9]' --debug --view follow --from 2.1 --to 2.15 \
  --frames 1 --size 960x540 --no-captions --zoom 0.36 --orbit 50 --no-cut

box -30 30 -0.5 0 30 >"$scratch/level.obj"
cat >"$scratch/scenario.toml" <<'SCENARIO'
level = "level.obj"
seconds = 5

[[character]]
name = "fencer"
position = [0, 0, 0]
weapons = ["sword", "bow", "warp"]
input = [
  { at = 0, press = "equip:sword" },
  { at = 1.2, press = "attack" }, { at = 1.5, press = "attack" }, { at = 2, press = "attack" },
]

[[character]]
name = "guard"
position = [0, 0, 1.5]
yaw = 180
team = "enemies"
weapons = ["sword"]
input = [{ at = 0, press = "equip:sword" }]

[[character]]
name = "archer"
position = [2.5, 0, -0.6]
weapons = ["bow"]
input = [{ at = 0, press = "equip:bow" }, { at = 0.7, draw = true, aim = [0, 1.6, 12] }]
SCENARIO
"$root/run" render "$scratch/scenario.toml" --out "$pictures/combat.png" --from 1.62 --to 2.66 --frames 3 --columns 3 \
  --size 400x300 --no-captions --zoom 0.9 --orbit -12

# Over the roofs: a vault, a slide, a dive, a leap, a run along a wall, a climb, and a drop into a roll.
{
  echo 'usemtl roof' && box -8 21 -9 0 2.2 -1.75 && box 24 31 -9 0 2.2 -1.75 && box 37 44 -9 0 2.2 -1.75
  box 44 48 -9 2.3 2.2 -1.75 && box 48 70 -9 -1.2 2.2 -1.75 && box -30 90 -10 -9 40
  echo 'usemtl wall' && box 28 40 -9 4 2 2.45 && box -6 19 -9 3 2 3.4 && box 46 66 -9 2 2 3.8
  echo 'usemtl obstacle' && box 0 0.4 0 1 1.2 -0.5 && box 6.5 7.7 0.9 1.7 1.2 -0.5 && box 14 15.5 0 1 1.2 -0.5
  box 6.5 7.7 0 0.9 0.1 0.6
} | picture demo.gif '0, 0, -6' '{ at = 0, move = [0, 1], gait = "sprint", traverse = true }, { at = 6.45, press = "jump" }' '' \
  --view follow --orbit 8 --from 0.5 --to 12.2 --size 448x252 --fps 20 --zoom 1.05 --no-captions

# A walled yard with a pit, and with crates too near a wall. This picture needs chromium.
{
  echo 'usemtl paving' && box -10 3 -6 0 15 && box 3 10 -6 0 10 -5 && box 3 10 -6 -4 5 10
  echo 'usemtl wall' && box -10.3 -10 -6 5 15 && box 10 10.3 -6 5 15 && box -10 10 -6 5 0.15 -15 && box -10 10 -6 5 0.15 15
  box -3 -2.7 0 0.7 3 2 && box 4 8 0 2.64 2 -1 && box -7 -1 0 4.5 2 -9
  echo 'usemtl crate' && box -9 -6.5 0 2.2 1.5 11 && box -6.5 -4.5 0 1.1 1 11 && box 4 5 0 1 1.5 -9
} >"$scratch/yard.obj"
"$root/run" audit "$scratch/yard.obj" --from 0,0,0 --out "$scratch/audit.html"
browser=(chromium --headless --disable-background-networking --disable-component-update --no-first-run)
((EUID != 0)) || browser+=(--no-sandbox)
"${browser[@]}" --user-data-dir="$scratch/profile" --window-size=1280,720 --screenshot="$pictures/audit.png" \
  "$scratch/audit.html"
