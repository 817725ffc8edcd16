#!/usr/bin/env bash
# packaging/libraries.sh windows|linux [tests]: builds that release's static libraries from
# sources.txt, and prints the folder that holds them, their licences and toolchain.cmake. With
# `tests`, the tests' libraries are built too. All of it is cached.
set -euo pipefail
shopt -s extglob nullglob
# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../tools/setup/setup.sh"
# shellcheck source=packaging/recipes.sh
source "$root/packaging/recipes.sh"

system=$1
cache=${XDG_CACHE_HOME:-$HOME/.cache}/undercroft
prefix=$cache/$system
# The compiler for Linux comes from conda-forge, which has it for an old glibc.
linux_compiler=(gxx_impl_linux-64=14.3 sysroot_linux-64=2.28)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
exec {result}>&1 >&2 </dev/null

# download URL SHA256: puts the file in the cache, unless it is there.
download() {
  local file=$cache/sources/${1##*/}
  sha256sum --check --status <<<"$2 $file" 2>/dev/null ||
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root download-file "$1" "$file" "SHA256:$2" ||
    stop "Cannot get ${1##*/}. If Debian has replaced it, pin its successor in packaging/sources.txt."
}

# unpack NAME FOLDER: the source package, with Debian's patches applied.
unpack() {
  local label dsc sum file archive
  read -r label dsc sum < <(grep -F "/$1/$1_" "$root/packaging/sources.txt")
  archive=$(debian_archive "$label")
  download "${archive}pool/$dsc" "$sum"
  while read -r sum _ file; do
    download "${archive}pool/${dsc%/*}/$file" "$sum"
  done < <(grep -E '^ [0-9a-f]{64} ' "$cache/sources/${dsc##*/}")
  dpkg-source -q --no-check --no-copy --extract "$cache/sources/${dsc##*/}" "$2"
}

# A library is built again when its recipe has changed, or the compiler, or any pin.
build_library() {
  local stamp
  stamp=$({
    "$cc" --version
    cat "$prefix/toolchain.cmake" "$root/packaging/sources.txt"
    declare -f with_cmake from_files "build_${1//-/_}"
  } | sha256sum)
  [[ $(cat "$prefix/stamps/$1" 2>/dev/null) != "$stamp" ]] || return 0
  echo "Building $1 for $system"
  rm -f "$prefix/stamps/$1"
  unpack "$1" "$scratch/$1"
  cd "$scratch/$1"
  quietly "build_${1//-/_}"
  install -D -m 644 -t "$prefix/licences/$1" debian/copyright @(LICENSE|COPYING)?(.*|-*)
  echo "$stamp" >"$prefix/stamps/$1"
}

prepare_windows() {
  tool_prefix=x86_64-w64-mingw32
  cc=$tool_prefix-gcc-posix
  # g++ 12.2 reads a path's text as Latin-1 and writes it as UTF-8 (GCC bug 95048). This copy of
  # its header, which is found first, reads UTF-8 as later versions do.
  mkdir -p "$prefix/include/bits"
  sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$("$cc" -print-file-name=include/c++/bits/fs_path.h)" >"$scratch/fs_path.h"
  install -C -m 644 "$scratch/fs_path.h" "$prefix/include/bits"
  install -D -m 644 -t "$prefix/licences/mingw-w64" /usr/share/doc/mingw-w64-common/copyright
}

prepare_linux() {
  tool_prefix=$prefix/compiler/bin/x86_64-conda-linux-gnu
  cc=$tool_prefix-gcc
  [[ $(cat "$prefix/stamps/compiler" 2>/dev/null) != "${linux_compiler[*]}" ]] || return 0
  rm -rf "$prefix/compiler" "$prefix"/stamps/*
  quietly micromamba create -y -p "$prefix/compiler" --override-channels -c conda-forge \
    "${linux_compiler[@]}"
  # It would otherwise write its own folder into each program's search path.
  sed -i "s|-rpath $prefix/compiler/lib||" "$prefix"/compiler/lib/gcc/*/*/specs
  echo "${linux_compiler[*]}" >"$prefix/stamps/compiler"
}

mkdir -p "$cache/sources" "$prefix"/{stamps,include,lib/pkgconfig}
install -C -m 644 "$root/packaging/$system/toolchain.cmake" "$prefix"
"prepare_$system"
for library in "${libraries[@]}" ${2:+"${test_libraries[@]}"}; do build_library "$library"; done
echo "$prefix" >&"$result"
