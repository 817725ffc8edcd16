#!/usr/bin/env bash
# packaging/archive.sh windows|linux [tests]: builds that system's archive in build-SYSTEM, and
# prints its path. With `tests`, the tests are built there too.
set -euo pipefail
# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../tools/setup/setup.sh"
system=$1
folder=$root/build-$system
install_packages play release
[[ $system != windows ]] || install_packages windows
prefix=$("$root/packaging/libraries.sh" "$@")

quietly cmake -S "$root" -B "$folder" --toolchain "$prefix/toolchain.cmake" \
  -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DUNDERCROFT_WINDOW=ON -DUNDERCROFT_DEVELOPER="${2:+ON}"
cmake --build "$folder" --parallel "$(nproc)" >&2

cd "$folder"
name=undercroft-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' CMakeCache.txt)-$system-x86_64
rm -rf "$name"{,.zip,.tar.gz}
mkdir -p "$name"/{examples,fonts}
cp -r "$root/examples/rulesets" "$name/examples"
cp -r "$root"/{README.md,CHANGELOG.md,LICENSE,docs} "$prefix/licences" "$name"
rm -rf "$name"/licences/{googletest,rapidcheck}
cp /usr/share/fonts/truetype/{dejavu/DejaVu{Sans,Serif,Serif-Bold}.ttf,droid/DroidSansFallbackFull.ttf} "$name/fonts"
for package in fonts-dejavu-core fonts-droid-fallback; do
  install -D -m 644 -t "$name/licences/$package" "/usr/share/doc/$package/copyright"
done
cp /usr/share/common-licenses/Apache-2.0 "$name/licences/fonts-droid-fallback"

if [[ $system == windows ]]; then
  for program in undercroft.{exe,com}; do x86_64-w64-mingw32-strip -o "$name/$program" "$program"; done
  zip -qrX "$name.zip" "$name"
  echo "$folder/$name.zip"
else
  strip -o "$name/undercroft" undercroft
  tar --create --gzip --owner=0 --group=0 --file "$name.tar.gz" "$name"
  echo "$folder/$name.tar.gz"
fi
