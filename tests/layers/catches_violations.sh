#!/usr/bin/env bash
# Gives check_layers.sh projects of one line, and checks its verdict on each.
set -euo pipefail
check=$(dirname -- "$0")/check_layers.sh
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

# The file, its line, the exit status, and words of the report.
expect() {
  local status=0 report
  mkdir -p "$project/$(dirname "$1")"
  echo "$2" >"$project/$1"
  report=$("$check" "$project") || status=$?
  rm -r "${project:?}/${1%%/*}"
  [[ $status == "$3" && $report == *"$4"* ]] && return
  echo "$1 with $2 gave status $status: $report"
  exit 1
}

expect src/motion/a.cpp '#include "traceur/collision/scene.hpp"' 0 '0 faults'
expect src/formats/a.cpp '#include <fstream>' 0 '0 faults'
expect src/motion/a.cpp '#include "traceur/world/world.hpp"' 1 'src/motion/a.cpp:1: motion may not include'
expect src/motion/a.cpp ' # include <timeline/private.hpp>' 1 'later layer'
expect src/motion/a.cpp '#include "../world/private.hpp"' 1 'goes round'
expect include/traceur/world/a.hpp '#include "traceur/io/level.hpp"' 1 'later layer'
expect backends/mesh/a.cpp '#include "traceur/io/level.hpp"' 1 'later layer'
for header in fstream cstdio thread unistd.h assimp/scene.h; do
  expect src/core/a.cpp "#include <$header>" 1 "the core may not include $header"
done
expect src/stray/a.cpp '#include <vector>' 1 'not in the layer table'
