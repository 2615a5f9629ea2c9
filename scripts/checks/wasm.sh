# shellcheck shell=bash disable=SC2154
# WebAssembly: Emscripten, under Node.
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"
check_platform wasm
