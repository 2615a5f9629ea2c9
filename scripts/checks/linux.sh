# shellcheck shell=bash disable=SC2154
# Linux on x86-64, from sources alone.
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"
check_platform linux
