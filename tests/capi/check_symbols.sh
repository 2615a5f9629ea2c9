#!/usr/bin/env bash
# The library at $2 exports the functions of the header at $1 and nothing else, and needs none of the heavy tools.
set -euo pipefail
export LC_ALL=C
declared=$(sed 's|//.*||' "$1" | grep -oE '\btraceur_[a-z_]+\(' | tr -d '(' | sort)
exported=$(nm -D --defined-only "$2" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)
diff <(echo "$declared") <(echo "$exported")
if objdump -p "$2" | grep NEEDED | grep -iE 'assimp|gltf|draco|tinyobj|meshopt|toml|fmt|bullet|sdl|epoxy'; then exit 1; fi
echo "$(wc -l <<<"$exported") functions, and nothing else"
