#!/usr/bin/env bash
# Compiles the C# binding with one of its tests, and runs that under Mono.
# Arguments: Layout or Play, the checkout, the library, and the C compiler.
set -euo pipefail
program=$1 root=$2 library=$3 compiler=$4
if ! command -v mcs >/dev/null || ! command -v mono >/dev/null; then
  echo "skipped: Mono is not installed"
  exit 77
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Every Unity since 2018 takes C# 6, and nothing here is unsafe.
mcs -langversion:6 -warn:4 -warnaserror -codepage:utf8 -out:"$work/test.exe" "$root"/bindings/csharp/*.cs \
  "$root"/tests/capi/{UnityStandIns,"$program"}.cs
ln -s "$library" "$work/libtraceur_capi.so"
cd "$work"
if [[ $program == Play ]]; then
  mono test.exe
else
  mono test.exe "$root/include/traceur/traceur.h" >layout.c
  "$compiler" -std=c11 -fsyntax-only -I "$root/include" layout.c
  echo "$(grep -c _Static_assert layout.c) claims hold"
fi
