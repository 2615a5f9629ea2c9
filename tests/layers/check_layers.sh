#!/usr/bin/env bash
# Checks the includes of the project at $1 against the layer table of docs/architecture.md.
set -euo pipefail
shopt -s nullglob
cd "$1"

# Each may include itself and those before it.
core=(core collision motion timeline traversal movement combat navigation ai pose animation mannequin world view)
outside=(backends formats io import scenario capi render sandbox soak audit cli)
# The core goes into other engines, so it uses no files, streams or threads, and no libraries but these.
core_libraries='^(glm/|tl/|hwy/|recastnavigation/)'
barred_from_core='^(cstdio|filesystem|print|.*stream|streambuf|ios|iosfwd|iomanip|csignal|thread|future|execution|'
barred_from_core+='.*mutex|condition_variable|semaphore|latch|barrier|stop_token)$'

declare -A rank=()
for module in "${core[@]}" "${outside[@]}"; do rank[$module]=${#rank[@]}; done
faults=0
checked=0

fault() {
  echo "$*"
  faults=$((faults + 1))
}

# The module that includes, its folder, "file:line", and the header.
check_include() {
  local module=$1 folder=$2 place=$3 header=$4
  local owner=${header#traceur/}
  owner=${owner%%/*}
  # The public headers of formats, import and scenario share a folder.
  [[ $owner != io ]] || owner=formats
  [[ $owner != movement ]] || owner=traversal
  if [[ $header == *../* ]]; then
    fault "$place: $header goes round the layers; name it from include/, src/ or apps/"
  elif [[ $header == */* && -n $owner && -n ${rank[$owner]:-} ]]; then
    ((rank[$owner] <= rank[$module])) || fault "$place: $module may not include $header, which is in a later layer"
  elif ((rank[$module] < ${#core[@]})) && [[ ! -f $folder/$header && ! $header =~ $core_libraries ]]; then
    [[ $header != *[./]* && ! $header =~ $barred_from_core ]] || fault "$place: the core may not include $header"
  fi
}

for folder in include/traceur/*/ src/*/ apps/*/ backends/; do
  [[ -d $folder ]] || continue
  module=$(basename "$folder")
  if [[ -z ${rank[$module]:-} ]]; then
    fault "$folder is not in the layer table"
    continue
  fi
  while IFS=: read -r file line text; do
    check_include "$module" "$folder" "$file:$line" "${text#*[<\"]}"
    checked=$((checked + 1))
  done < <(grep -rnoE '^\s*#\s*include\s*[<"][^>"]+' "$folder")
done

echo "$checked includes checked, $faults faults"
((checked > 0 && faults == 0))
