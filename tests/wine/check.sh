#!/usr/bin/env bash
# check.sh ZIP: unpacks the Windows release as a player would, and plays it under Wine with this
# system's own build.
set -euo pipefail
# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../../tools/setup/setup.sh"
install_packages play test windows
build develop build test-wine
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unzip -q "$1" -d "$scratch/Мои игры 🐉"
UNDERCROFT_FOR_WINDOWS=$(echo "$scratch"/*/*) "$root/tests/wine/with_wine.sh" "$root/build/test-wine"
