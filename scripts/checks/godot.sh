# shellcheck shell=bash disable=SC2154
# The Godot add-on: its zip, its linters, its tests, the editor, and the demo with real key presses, exported too.
# shellcheck source=scripts/godot.sh
source "$root/scripts/godot.sh"

if ! find_godot; then
  say "################ godot: SKIPPED. No Godot could be had: set GODOT, or put godot on the PATH. ################"
  exit 77
fi
project=$godot_build/check
log=$godot_build/check.log

# Runs a command of Godot's, which must succeed with no error or warning.
cleanly() {
  "$@" >"$log" 2>&1 </dev/null && ! grep -qE 'ERROR|WARNING' "$log" && return
  cat "$log" >&2
  say "That was from: $1 ... ${*: -3}"
  exit 1
}

# Takes a command that starts the demo, and needs a display. It holds W and Space until the demo has printed "hurdle".
play_with_keys() {
  local game output
  output=$(mktemp)
  timeout 60 "$@" --audio-driver Dummy --resolution 320x180 --position 0,0 --max-fps 10 >"$output" 2>&1 &
  game=$!
  lacks() { ! grep -qx "$1" "$output" && kill -0 "$game" 2>/dev/null && sleep 0.3; }
  # There is no window manager to give it the focus. It answers F2 once it has that.
  while lacks saved; do xdotool search --onlyvisible --name rooftops windowfocus 2>/dev/null && xdotool key F2; done
  xdotool keydown w keydown space
  while lacks hurdle; do :; done
  xdotool keyup w keyup space key F10
  wait "$game" || echo "ERROR: the game ended with status $?"
  # A software display has no vertical sync.
  grep -v 'V-Sync' "$output"
  [[ $(grep -xE 'vault|hurdle' "$output" | head -n 2 | xargs) == 'vault hurdle' ]] || echo "ERROR: it did not vault and hurdle"
  rm "$output"
}
play() { cleanly xvfb-run -a "$BASH" -c "$(declare -f play_with_keys)"'; play_with_keys "$@"' - "$@"; }

export_demo() {
  local template=${GODOT_TEMPLATE:-} libraries=$debian_godot/root/usr/lib/x86_64-linux-gnu
  game=("$godot_build/export/rooftops.x86_64")
  [[ $godot != "$debian_godot/godot" ]] || template=$debian_godot/root/usr/bin/godot-template-release
  # With none named, Godot uses the templates that are installed.
  sed -i "s|^custom_template/release=.*|custom_template/release=\"$template\"|" "$project/export_presets.cfg"
  rm -rf "$godot_build/export"
  mkdir "$godot_build/export"
  cleanly "$godot" --headless --path "$project" --export-release Linux "${game[0]}"
  if [[ $godot == "$debian_godot/godot" ]]; then
    # A game finds its pack by the name of the running program, so sid's loader takes that name.
    mv "${game[0]}" "$godot_build/export/program"
    cp -L "$libraries/ld-linux-x86-64.so.2" "${game[0]}"
    game=(env "LIBGL_DRIVERS_PATH=$libraries/dri" "XKB_CONFIG_ROOT=$debian_godot/root/usr/share/X11/xkb" "${game[0]}"
      --library-path "$libraries:$libraries/pulseaudio" "$godot_build/export/program")
  fi
}

build_addon linux windows
make_zip
for library in libtraceur.linux.x86_64.so traceur.windows.x86_64.dll; do
  unzip -tq "$addon_zip" "addons/traceur/bin/$library" >/dev/null
done
if { objdump -p "$addon"/bin/*.so && x86_64-w64-mingw32-objdump -p "$addon"/bin/*.dll; } | awk '/NEEDED|DLL Name/ { print $NF }' |
  grep -viE '^(libc\.so|libm\.so|ld-linux|kernel32\.dll|msvcrt\.dll)'; then
  say "The extension needs more than the system's own libraries." && exit 1
fi

say "Linting the extension"
install_packages lint
printf '%s\0' "$godot_sources"/native/*.cpp |
  xargs -0 -P "$jobs" -I {} clang-tidy-22 --quiet --header-filter=bindings/godot/ {} -- "${extension_flags[@]}"

# Godot's own settings and caches stay out of the user's home.
export XDG_CONFIG_HOME=$godot_build/home XDG_CACHE_HOME=$godot_build/home
say "Opening the demo in the editor"
cleanly make_project "$project" tests bench
cleanly "$godot" --headless --path "$project" --editor rooftops.tscn --quit-after 120

say "Playing the demo, and its export"
play "$godot" --path "$project"
export_demo
play "${game[@]}"

cleanly "$godot" --headless --path "$project" -s tests/strict.gd
for engine in GodotPhysics3D 'Jolt Physics'; do
  say "Testing under $engine"
  use_physics "$project" "$engine"
  # The tests push errors on purpose, and the runner judges those. It cannot see one in its own script, or on leaving.
  if ! timeout 120 "$godot" --headless --no-header --path "$project" --fixed-fps 60 -s tests/run.gd 2>"$log" |
    grep -vxE '[a-z_]+' >&2 || grep -E 'SCRIPT ERROR|leaked|still in use' "$log" >&2; then
    say "Godot's errors are in $log" && exit 1
  fi
done
