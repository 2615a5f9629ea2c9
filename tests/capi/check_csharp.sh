#!/usr/bin/env bash
# Compiles the Unity package with stand-ins for Unity and one of its tests, and runs that under Mono.
# Arguments: Components, Layout or Play, the checkout, the library, and the C compiler.
set -euo pipefail
program=$1 root=$2 library=$3 compiler=$4
if ! command -v mcs >/dev/null || ! command -v mono >/dev/null; then
  echo "skipped: Mono is not installed"
  exit 77
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Every Unity since 2018 takes C# 6, and nothing here is unsafe.
compile() {
  mcs -langversion:6 -warn:4 -warnaserror -codepage:utf8 -r:System.Numerics -define:UNITY_5_3_OR_NEWER "$@" \
    -out:test.exe "$root"/bindings/csharp/{,Unity/}*.cs "$root"/tests/capi/{UnityStandIns,"$program"}.cs
}
cd "$work"
if [[ $program == Components ]]; then
  # As on iOS, there is no library to load: its functions are already in the process.
  compile -define:UNITY_IOS
  LD_PRELOAD=$library mono test.exe
  exit
fi
compile
ln -s "$library" libtraceur_capi.so
if [[ $program == Play ]]; then
  mono test.exe
else
  mono test.exe "$root/include/traceur/traceur.h" >layout.c
  "$compiler" -std=c11 -fsyntax-only -I "$root/include" layout.c
  echo "$(grep -c _Static_assert layout.c) claims hold"
fi
