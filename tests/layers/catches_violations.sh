#!/usr/bin/env bash
# Gives cmake/layers.cmake projects of one line, and checks its verdict on each. $1 is the cmake program.
set -euo pipefail
cmake=$1
check=$(dirname -- "$0")/../../cmake/layers.cmake
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
mkdir -p "$project"/src/{core,timeline}
touch "$project"/src/{core/{ranges,private},timeline/private}.hpp

# The file, its line, and words of the report, which are empty if there is to be none.
expect() {
  local report
  mkdir -p "$project/$(dirname "$1")"
  echo "$2" >"$project/$1"
  report=$("$cmake" -DROOT="$project" -P "$check" 2>&1 | tr -s ' \n' ' ') || true
  rm "$project/$1"
  [[ $report == *"$3"* && (-n $3 || -z $report) ]] && return
  echo "$1 with $2 gave: $report"
  exit 1
}

expect src/motion/a.cpp '#include "traceur/collision/scene.hpp"' ''
expect src/motion/a.cpp '#include "core/ranges.hpp"' ''
expect src/core/a.cpp '#include "core/private.hpp"' ''
expect src/formats/a.cpp '#include <fstream>' ''
expect src/motion/a.cpp '#include "core/private.hpp"' 'src/motion/a.cpp: core/private.hpp is private to core'
expect src/motion/a.cpp '#include "traceur/world/world.hpp"' 'later layer'
expect src/motion/a.cpp ' # include <timeline/private.hpp>' 'later layer'
expect src/motion/a.cpp '#include "../core/private.hpp"' 'goes round'
expect include/traceur/world/a.hpp '#include "traceur/io/level.hpp"' 'later layer'
expect backends/mesh/a.cpp '#include "traceur/io/level.hpp"' 'later layer'
for file in include/traceur/core/a.hpp {apps/cli,backends/mesh,bench,examples}/a.cpp; do
  expect "$file" '#include "core/ranges.hpp"' 'is not public'
done
for header in fstream cstdio thread unistd.h assimp/scene.h; do
  expect src/core/a.cpp "#include <$header>" "the core may not include $header"
done
expect src/stray/a.cpp '#include <vector>' 'not among the layers'
