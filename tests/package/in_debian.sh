#!/usr/bin/env bash
# in_debian.sh bookworm|trixie COMMAND...: runs it as root in a new, bare Debian 12 or 13, which
# sees the current folder as /mnt. For example: in_debian.sh trixie tools/test
set -euo pipefail
# shellcheck source=tools/setup/setup.sh
source "$(dirname "$0")/../../tools/setup/setup.sh"
install_packages release
system=$(mktemp -d)
trap 'as_root rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"
archive=$(debian_archive Debian)
quietly as_root debootstrap --variant=minbase "$1" "$system" "$archive"
as_root cp /etc/hosts "$system/etc"
# The mounts end with their namespace. The first lets tests make mount namespaces of their own.
# shellcheck disable=SC2016
as_root unshare --mount sh -ec 'mount --bind "$0" "$0"; mount --bind . "$0/mnt"
  mount --rbind /dev "$0/dev"; mount -t proc proc "$0/proc"
  exec chroot "$0" env -i -C /mnt HOME=/root PATH=/usr/sbin:/usr/bin "$@"' "$system" "${@:2}"
