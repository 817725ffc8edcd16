#!/usr/bin/env bash
# tarball.sh TARBALL: checks what the Linux release asks of a system. Then its window hosts a world
# on a bare Debian 12 and 13 that have only X11's libraries, and no fonts.
set -euo pipefail

# In the bare system.
if [[ $1 == --inside ]]; then
  apt-get install -y -qq --no-install-recommends libx11-6 libxext6 >/dev/null 2>&1
  cp -r undercroft-* "/opt/my games"
  program=("/opt/my games/undercroft" --data /tmp/data)
  coproc window { SPDLOG_LEVEL=debug exec "${program[@]}" host crypt --bind 127.0.0.1 --port 0 2>&1; }
  host=$!
  exec {log}<&"${window[0]}"
  said=
  while [[ $said != *"the window is open"* || $said != *"font: "* ]] && read -r -t 60 line <&"$log"; do
    said+=$line$'\n'
  done
  kill "$host"
  wait "$host"
  [[ $said == *"the window is open"* && $said == *"font: /opt/my games/fonts/"* ]] || { echo "$said"; exit 1; }
  exec "${program[@]}" check crypt
fi

# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../../tools/setup/setup.sh"
install_packages play test
scratch=$(mktemp -d)
trap 'jobs -pr | xargs -r kill; rm -rf "$scratch"' EXIT
tar -xf "$1" -C "$scratch"
cp "$0" "$scratch"
cd "$scratch"

headers=$(objdump --private-headers undercroft-*/undercroft)
glibc=$(grep -o 'GLIBC_[0-9.]*' <<<"$headers" | sort -V | tail -n 1)
suits 2.31 "glibc>=${glibc#*_}" || stop "The program needs $glibc, and may need 2.31 at most."
if grep -E '^ *(NEEDED|RPATH|RUNPATH)' <<<"$headers" | grep -vE ' (lib(c|m|dl|rt|pthread)|ld-linux-x86-64)\.so'; then
  stop "The program needs those, beyond glibc."
fi

start_display
for release in bookworm trixie; do
  "$root/tests/package/in_debian.sh" "$release" DISPLAY="$DISPLAY" ./tarball.sh --inside
done
echo "The tarball needs $glibc, and runs on Debian 12 and 13."
