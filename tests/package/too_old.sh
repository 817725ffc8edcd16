#!/usr/bin/env bash
# Runs tools/run on a mock of Ubuntu 22.04's package tools, with nothing installed.
set -euo pipefail
mocks=$(mktemp -d)
trap 'rm -rf "$mocks"' EXIT
mock() { printf '#!/bin/bash\n%s\n' "$2" >"$mocks/$1" && chmod +x "$mocks/$1"; }

mock sudo '"$@"'
mock dpkg-query 'exit 1'
mock apt-get "echo \"\$1\" >>$mocks/asked"
# shellcheck disable=SC2016
mock apt-cache 'case $2 in
  cmake) echo "  Candidate: 3.22.1-1ubuntu1" ;;
  g++) echo "  Candidate: 4:11.2.0-1ubuntu1" ;;
  libhwy-dev) echo "  Candidate: (none)" ;;
  *) echo "  Candidate: 99" ;;
esac'
mock cmake "echo build >>$mocks/asked"

status=0
said=$(PATH=$mocks:$PATH "$(dirname "$0")/../../tools/run" --version 2>&1) || status=$?
echo "$said"
((status == 1))
[[ $said == *"too old"*"g++>=12 (it has 4:11."*"cmake>=3.25 (it has 3.22."*"libhwy-dev"*"none"* ]]
[[ $said != *libgif* ]]
[[ $(<"$mocks/asked") == update ]]
