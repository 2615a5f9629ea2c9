# shellcheck shell=bash disable=SC2154
# Building the npm package and the playground, for ./run web and scripts/check.sh web.
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"

web=$root/bindings/web
web_build=$root/build/web

# Keeps the user's Node if it is new enough for Vite.
use_node() {
  local new_enough='const [a, b] = process.versions.node.split(".").map(Number); process.exit(a > 22 || (a == 22 && b >= 12) || (a == 20 && b >= 19) ? 0 : 1)'
  { command -v npm && node -e "$new_enough"; } &>/dev/null || conda_tools node 'nodejs>=22.12'
  PATH=$web/node_modules/.bin:$PATH
}

# They lie under build/, where the repository's other linters do not look.
install_node_modules() {
  mkdir -p "$web_build"
  if ! cmp -s "$web/package-lock.json" "$web_build/installed.json"; then
    say "Installing npm packages in $web_build"
    cp "$web"/{package.json,package-lock.json} "$web_build"
    quietly npm ci --prefix "$web_build" --ignore-scripts --no-audit --no-fund
    cp "$web/package-lock.json" "$web_build/installed.json"
  fi
  ln -sfn ../../build/web/node_modules "$web/node_modules"
}

# In a subshell, since Emscripten puts a Node of its own on the PATH.
link_wasm() (
  build_for web traceur_capi_static
  library=$folder/traceur/src/capi/libtraceur_capi_static.a
  for input in "$library" "$web_build"/{callbacks.c,exports.txt} "$root/scripts/web.sh"; do
    [[ $input -nt $web_build/traceur.wasm ]] || continue
    say "Linking $web_build/traceur.wasm"
    quietly emcc -c -O2 -Wall -Wextra -Werror -I "$root/include" "$web_build/callbacks.c" -o "$web_build/callbacks.o"
    # The callbacks are the undefined symbols. Each becomes an import.
    quietly em++ -Oz -msimd128 -fwasm-exceptions "$web_build/callbacks.o" "$library" -o "$web_build/linked.wasm" --no-entry \
      -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB "-sEXPORTED_FUNCTIONS=@$web_build/exports.txt" \
      -sERROR_ON_UNDEFINED_SYMBOLS=0
    mv "$web_build/linked.wasm" "$web_build/traceur.wasm"
    break
  done
)

# Leaves it in bindings/web/dist.
build_package() {
  install_packages web
  use_node
  install_node_modules
  # Debian's modules are for its own Python.
  /usr/bin/python3 -B "$root/bindings/generate/typescript.py" "$web/src" "$web_build"
  link_wasm
  rm -rf "$web/dist"
  quietly tsc -p "$web"
  cp "$web_build/traceur.wasm" "$web/dist"
  copy_licences "$web/dist/licences" wasm
}

# Leaves a static site in build/web/playground.
build_playground() {
  quietly vite build "$web/playground"
  cp -r "$web/dist/licences" "$web_build/playground"
  cp "$web/node_modules/three/LICENSE" "$web_build/playground/licences/three.txt"
}

# Takes a C program of bindings/web, and builds it in build/web against this machine's own library.
build_native() {
  install_packages run
  [[ -f $build_dir/src/capi/cmake_install.cmake ]] || configure -DTRACEUR_BUILD_CAPI=ON
  build traceur_capi
  quietly cc -std=c99 -O2 -Wall -Wextra -Werror -I "$root/include" "$web/$1" -o "$web_build/$(basename -s .c "$1")" \
    -L "$build_dir/src/capi" "-Wl,-rpath,$build_dir/src/capi" -ltraceur_capi
}

run_web() {
  case ${1:-serve} in
    serve | build | pack | bench) build_package ;;
    *) say "usage: ./run web [serve [PORT] | build | pack | bench LEVEL.glb [CHARACTERS]]" && exit 2 ;;
  esac
  case ${1:-serve} in
    serve) build_playground && exec vite preview "$web/playground" ${2:+--port "$2" --strictPort} ;;
    build) build_playground && say "The playground is in $web_build/playground" ;;
    pack) say "The package is $web_build/$(npm pack "$web" --silent --pack-destination "$web_build")" ;;
    bench) build_native bench/whole.c && node "$web/bench/main.js" "$web_build/whole" "${@:2}" ;;
  esac
}
