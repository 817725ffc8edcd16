#!/usr/bin/env bash
# with_wine.sh COMMAND...: runs it with a new Wine installation and a virtual display, in a network
# namespace whose only network, 192.168.77.0/24 and fd77::/64, leads nowhere.
set -euo pipefail
# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../../tools/setup/setup.sh"
if [[ ${1:-} != --inside ]]; then
  install_packages test windows
  ((EUID == 0)) || as_user=(--map-root-user)
  exec unshare --net --mount "${as_user[@]}" "$0" --inside "$@"
fi
shift
PATH+=:/usr/sbin
# A display here could otherwise take the number and the socket of one outside.
mkdir -p /tmp/.X11-unix
mount -t tmpfs displays /tmp/.X11-unix
ip -batch - <<'END'
link set lo up
link add here type veth peer name nowhere
address add 192.168.77.1/24 dev here
address add fd77::1/64 dev here nodad
link set here up
link set nowhere up
END

WINEPREFIX=$(mktemp -d)
trap 'wineserver --kill --wait || true; kill "$display_server"; rm -rf "$WINEPREFIX"' EXIT
start_display
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine would otherwise offer to download .NET and a browser, and add to the user's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d'
# Wine's own services keep the streams of whoever started them, so no test may be the first.
wineserver --persistent
quietly wineboot --init
"$@"
