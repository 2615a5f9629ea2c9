# shellcheck shell=bash disable=SC2154
# Linux on ARM64, under qemu.
# shellcheck source=scripts/platforms.sh
source "$root/scripts/platforms.sh"
check_platform arm64
