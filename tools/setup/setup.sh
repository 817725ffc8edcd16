# shellcheck shell=bash
# What the scripts in tools/ share. It prints to standard error and reads no input, so that the
# program that follows has both of the other streams to itself.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# For a new build folder. One that was made some other way keeps its own generator.
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}

# install_packages LIST...: installs what is missing from those lists in this folder.
install_packages() {
  local list package packages=() missing=() as_root=()
  for list in "$@"; do
    mapfile -t -O "${#packages[@]}" packages < <(sed 's/#.*//' "$root/tools/setup/$list.txt" | xargs -n1)
  done
  if ! command -v apt-get >/dev/null; then
    [[ -f $root/build/cmake_install.cmake ]] ||
      echo "Undercroft needs your system's equivalents of these Debian packages: ${packages[*]}" >&2
    return
  fi
  for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# build PRESET FOLDER [TARGET]: FOLDER is the preset's own.
build() {
  [[ -f $root/$2/cmake_install.cmake && $1 == play ]] ||
    cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null </dev/null
  cmake --build "$root/$2" --parallel "$(nproc)" --target "${3:-all}" </dev/null |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
