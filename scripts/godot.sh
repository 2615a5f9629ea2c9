# shellcheck shell=bash disable=SC2154,SC2034
# Finding Godot, and building the add-on and the demo project in build/godot.
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"
# shellcheck source=scripts/debian.sh
source "$root/scripts/debian.sh"

godot_sources=$root/bindings/godot
godot_build=$root/build/godot
addon=$godot_build/addons/traceur
addon_zip=$godot_build/traceur-godot.zip
debian_godot=$root/build/tools/godot

# Unpacks Debian sid's. It needs sid's C library, so each program gets a script that starts it through sid's loader.
fetch_godot() {
  local libraries=$debian_godot/root/usr/lib/x86_64-linux-gnu
  if [[ ! -f $debian_godot/complete ]]; then
    say "Fetching Debian's Godot into $debian_godot"
    install_packages sources
    rm -rf "$debian_godot"
    private_apt "$debian_godot/apt" deb sid --download-only --no-install-recommends install godot godot-template-release \
      libgl1-mesa-dri libglx-mesa0 libgl1 libegl1 libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0 || return
    printf '%s\0' "$debian_godot"/apt/cache/archives/*.deb | xargs -0 -P "$jobs" -I {} dpkg-deb -x {} "$debian_godot/root" || return
    rm "$debian_godot"/apt/cache/archives/*.deb
    touch "$debian_godot/complete"
  fi
  printf '#!/usr/bin/env bash\nLIBGL_DRIVERS_PATH=%q XKB_CONFIG_ROOT=%q exec %q --library-path %q %q "$@"\n' \
    "$libraries/dri" "$debian_godot/root/usr/share/X11/xkb" "$libraries/ld-linux-x86-64.so.2" \
    "$libraries:$libraries/pulseaudio" "$debian_godot/root/usr/bin/godot" >"$debian_godot/godot.new"
  chmod +x "$debian_godot/godot.new"
  mv "$debian_godot/godot.new" "$debian_godot/godot"
}

# Sets `godot` to $GODOT, the one on the PATH, or Debian's. It fails if there is none.
find_godot() {
  godot=${GODOT:-$(command -v godot || command -v godot4 || true)}
  [[ -z $godot ]] || return 0
  (fetch_godot) || return
  godot=$debian_godot/godot
}

extension_flags=(-std=c++20 -Wall -Wextra -Wshadow -Wconversion -Werror -I "$godot_sources/native" -I "$root/include"
  -isystem "$godot_build/generated" -isystem "$root/build/sources/glm/include")

# Takes linux or windows.
build_extension() {
  local source objects=$godot_build/objects/$1 compiler=g++ library=libtraceur.linux.x86_64.so
  local link=(-static-libstdc++ -static-libgcc "-Wl,--exclude-libs,ALL" "-Wl,--no-undefined")
  if [[ $1 == windows ]]; then compiler=x86_64-w64-mingw32-g++-posix library=traceur.windows.x86_64.dll link=(-static); fi
  rm -rf "$objects"
  mkdir -p "$objects" "$addon/bin"
  # The generated file is long, and only copies fields.
  for source in "$godot_build/generated/api.cpp" "$godot_sources"/native/*.cpp; do
    printf '%s\0' "$([[ $source == */api.cpp ]] && echo -Og || echo -O2)" "$source" -o "$objects/${source##*/}.o"
  done | xargs -0 -n 4 -P "$jobs" ccache "$compiler" "${extension_flags[@]}" -fPIC -fvisibility=hidden -ffunction-sections -c
  "$compiler" -shared -s -Wl,--gc-sections "$objects"/*.o "$root/build/platforms/$1/traceur/src/capi/libtraceur_capi_static.a" \
    "${link[@]}" -o "$addon/bin/$library"
}

# Takes the platforms, and leaves the whole add-on in $addon.
build_addon() {
  local platform
  install_packages godot
  for platform in "$@"; do build_for "$platform" traceur_capi_static; done
  say "Building the add-on in $addon"
  rm -rf "$addon"
  mkdir -p "$godot_build"/{addons,generated}
  cp -r "$godot_sources/addons/traceur" "$addon"
  (cd "$godot_build/generated" && quietly "$godot" --headless --dump-gdextension-interface)
  # Debian's modules are for its own Python.
  /usr/bin/python3 -B "$root/bindings/generate/godot.py" "$root/build/platforms/linux/bin/libtraceur_capi.so" \
    "$godot_build/generated/api.cpp" "$addon"
  for platform in "$@"; do build_extension "$platform"; done
  copy_licences "$addon/licences" "$@"
}

# Takes a folder, and then folders of bindings/godot to put beside the demo. It imports the project, and prints the log.
make_project() {
  local part
  rm -rf "$1"
  mkdir -p "$1/.godot"
  cp -r "$godot_sources/demo/." "$godot_build/addons" "$1"
  for part in "${@:2}"; do cp -r "$godot_sources/$part" "$1"; done
  # Godot 4.6 aborts as it leaves a headless import during which it found an extension.
  echo res://addons/traceur/traceur.gdextension >"$1/.godot/extension_list.cfg"
  "$godot" --headless --path "$1" --import 2>&1
}

# Takes a project, and the name of a physics engine for its games.
use_physics() { printf '[physics]\n3d/physics_engine="%s"\n' "$2" >"$1/override.cfg"; }

make_zip() {
  rm -f "$addon_zip"
  (cd "$godot_build" && zip -qr "$addon_zip" addons/traceur)
}
