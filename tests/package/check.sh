#!/usr/bin/env bash
# Checks what users build and install, from a fresh clone: `tools/run` builds the game, its .deb hosts,
# a program built without SDL joins it, and so does the example, built against the package.
set -euo pipefail
# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../../tools/setup/setup.sh"
install_packages play ci
scratch=$(mktemp -d)
trap 'jobs -pr | xargs -r kill || true; wait; rm -rf "$scratch"' EXIT
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"

git clone -q "file://$root" clone
# With ccache, the clone's two builds then share all that does not depend on the window.
export CCACHE_BASEDIR=$scratch/clone
quietly clone/tools/run --version

cpack --config clone/build/CPackConfig.cmake -B . >/dev/null
dpkg-deb --field undercroft_*.deb Depends | grep 'libenet.*libsdl2' >/dev/null
dpkg-deb --extract undercroft_*.deb package
desktop-file-validate package/usr/share/applications/undercroft.desktop
grep -q 'advertise' package/usr/share/man/man6/undercroft.6
offered=$(bash -c 'source package/usr/share/bash-completion/completions/undercroft
  COMP_WORDS=(undercroft host --pea) COMP_CWORD=2; _undercroft; echo "${COMPREPLY[@]}"')
[[ $offered == --peaceful ]]

cmake -S clone --preset headless >/dev/null
quietly cmake --build clone/build-headless --parallel "$(nproc)"
cmake --install clone/build-headless --prefix server >/dev/null
[[ $(ldd server/bin/undercroft) != *SDL* ]]

for project in examples/doorman tests/package/parts; do
  cmake -S "clone/$project" -B "${project##*/}" -DCMAKE_PREFIX_PATH="$scratch/package/usr" >/dev/null
  quietly cmake --build "${project##*/}"
done

on_loopback=(--bind 127.0.0.1 --port 0 --stdio)
coproc host { exec package/usr/bin/undercroft --data ada host --peaceful --name ada "${on_loopback[@]}"; }
exec {from_host}<&"${host[0]}" {to_host}>&"${host[1]}"
read -r -t 60 _ _ invite <&"$from_host"
echo status | server/bin/undercroft --data bo join "$invite" "${on_loopback[@]}" | grep '^OK.*"ada"' >/dev/null

timeout 120 doorman/doorman cy "$invite" 127.0.0.1 &
doorman=$!
timeout 60 grep -m1 '^CHAT .* Welcome, ada!' <&"$from_host"
echo 'shout goodbye' >&"$to_host"
wait "$doorman"
echo quit >&"$to_host"
timeout 60 cat <&"$from_host" >/dev/null
echo "The installed programs host and join."
