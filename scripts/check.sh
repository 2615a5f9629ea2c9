#!/usr/bin/env bash
# Runs the checks named, which are the files of scripts/checks. Each installs its own tools, and builds under build/.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"

usage() {
  say "usage: scripts/check.sh NAME..., of: $(basename -s .sh "$root"/scripts/checks/*.sh | xargs)"
  exit 2
}

[[ $# -gt 0 ]] || usage
for name in "$@"; do [[ $name =~ ^[a-z0-9]+$ && -f $root/scripts/checks/$name.sh ]] || usage; done
for name in "$@"; do
  # shellcheck source=/dev/null
  (source "$root/scripts/checks/$name.sh")
  say "$name: passed"
done
