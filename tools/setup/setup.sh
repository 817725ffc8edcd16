# shellcheck shell=bash
# What the scripts in tools/ share. It prints to standard error and reads no input, so that the
# program that follows has both of the other streams to itself.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# For a new build folder. One that was made some other way keeps its own generator.
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}

stop() {
  echo "$*" >&2
  exit 1
}

# quietly COMMAND...: runs it in a subshell, and shows its output only if it fails.
quietly() {
  local log status=0
  log=$(mktemp)
  # In the background, `set -e` still holds inside the command although its status is tested. The
  # trap lets Ctrl-C reach it there.
  (trap - INT QUIT; "$@") >"$log" 2>&1 &
  wait $! || status=$?
  ((status == 0)) || cat "$log" >&2
  rm "$log"
  return "$status"
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# debian_archive LABEL: the address that apt has for the archive Debian or Debian-Security.
debian_archive() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p | grep . ||
    stop "This needs Debian, with the archive $1 among apt's sources."
}

# suits VERSION PACKAGE[>=MINIMUM]
suits() {
  [[ $1 && ($2 != *'>='* || $(printf '%s\n' "${1#*:}" "${2#*>=}" | sort -V | sed -n 1p) == "${2#*>=}") ]]
}

# install_packages LIST...: installs what is missing from those lists in this folder.
install_packages() {
  local list package version packages=() missing=() lacking=()
  for list in "$@"; do
    mapfile -t -O "${#packages[@]}" packages < <(sed 's/#.*//' "$root/tools/setup/$list.txt" | xargs -n1)
  done
  if ! command -v apt-get >/dev/null; then
    [[ -f $root/build/cmake_install.cmake ]] ||
      echo "Undercroft needs your system's equivalents of these Debian packages: ${packages[*]}" >&2
    return
  fi
  for package in "${packages[@]}"; do
    version=$(dpkg-query -W -f '${db:Status-Status} ${Version}\n' "${package%>=*}" 2>/dev/null |
      sed -n '/^installed /{s///p;q}') || true
    suits "$version" "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  as_root apt-get update -qq >&2 </dev/null
  for package in "${missing[@]}"; do
    version=$(LC_ALL=C apt-cache policy "${package%>=*}" | sed -n '/(none)/d; s/^  Candidate: //p')
    suits "$version" "$package" || lacking+=("$package (it has ${version:-none})")
  done
  ((${#lacking[@]} == 0)) ||
    stop "$(printf '%s\n' "This system is too old to build Undercroft, and nothing was installed. It lacks:" \
      "${lacking[@]/#/  }" "To play, use the Linux download, which needs no building: see README.md.")"
  echo "Installing ${missing[*]%>=*}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]%>=*}" >&2 </dev/null
}

# build PRESET FOLDER [TARGET]: FOLDER is the preset's own.
build() {
  [[ -f $root/$2/cmake_install.cmake && $1 == play ]] ||
    cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null </dev/null
  cmake --build "$root/$2" --parallel "$(nproc)" --target "${3:-all}" </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}

# Starts a virtual display, exports DISPLAY, and sets display_server to the id of its process.
start_display() {
  local number
  coproc display { exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24 2>/dev/null; }
  # shellcheck disable=SC2034
  display_server=$!
  read -r -t 60 number <&"${display[0]}" || stop "Xvfb did not start."
  export DISPLAY=:$number
}
