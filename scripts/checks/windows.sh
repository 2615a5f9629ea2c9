# shellcheck shell=bash disable=SC2154
# Windows on x86-64: MinGW, under Wine.
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"
check_platform windows
