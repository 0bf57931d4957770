#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: fetch-source.sh upstream|gtest
# Unpacks OpenJDK 25, or the GoogleTest that goes with it, from Debian's source package into the cache.
set -euo pipefail
shopt -s nullglob
source "$(dirname "$0")/common.sh"

TESTED_UPDATE=25.0.5.1
DOWNLOADS=$CACHE_DIR/downloads
apt=$ROOT_DIR/make/trixie-apt.sh

# Debian replaces its updates, and may list one that is gone: try the tested one, then the others from the newest.
list_versions() {
  local versions
  versions=$("$apt" apt-cache showsrc --only-source openjdk-25 | awk '$1 == "Version:" { print $2 }' | sort -urV)
  grep "^$TESTED_UPDATE+" <<<"$versions" || true
  grep -v "^$TESTED_UPDATE+" <<<"$versions" || true
}

download() {
  local version
  "$apt" apt-get update >&2
  for version in $(list_versions); do
    step "Downloading the source of OpenJDK $version"
    rm -rf "$DOWNLOADS.part"
    mkdir -p "$DOWNLOADS.part" "$DOWNLOADS"
    if (cd "$DOWNLOADS.part" && "$apt" apt-get source --download-only --only-source "openjdk-25=$version" >&2); then
      [[ $version == "$TESTED_UPDATE+"* ]] || step "NumaGen is tested with $TESTED_UPDATE, which is not available"
      mv "$DOWNLOADS.part"/* "$DOWNLOADS"
      rmdir "$DOWNLOADS.part"
      return
    fi
  done
  die "could not download Debian's source package openjdk-25. Check the network, or pass JDK_SRC=/a/jdk25u/tree."
}

case ${1:-} in
  upstream) suffix=orig.tar.xz ;;
  gtest) suffix=orig-googletest.tar.xz ;;
  *) die "usage: fetch-source.sh upstream|gtest" ;;
esac
destination=$CACHE_DIR/$1

compgen -G "$DOWNLOADS/openjdk-25_*.$suffix" >/dev/null || download
tarballs=("$DOWNLOADS"/openjdk-25_*."$suffix")
((${#tarballs[@]} > 0)) || die "Debian's source package has no $suffix. Pass JDK_SRC= and GTEST_SRC= instead."

step "Unpacking ${tarballs[-1]##*/}"
rm -rf "$destination.part" "$destination"
mkdir "$destination.part"
tar --extract --no-same-owner --strip-components=1 --file "${tarballs[-1]}" --directory "$destination.part" ||
  die "could not unpack ${tarballs[-1]}. Check the free disk space, or delete it to download it again."
mv "$destination.part" "$destination"
