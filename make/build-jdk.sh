#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: build-jdk.sh release|fastdebug|image
# Brings build/jdk or build/jdk-fastdebug up to date. Both are the release image, each with its own VM.
# Linking an image takes minutes, so a change to HotSpot alone replaces just the VM, unless `image` is asked for.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$ROOT_DIR/make"

IMAGE=$TREE_DIR/build/release/images/jdk
IMAGE_STAMP=$TREE_DIR/build/release/image.stamp

conf=release
destination=$BUILD_DIR/jdk
set_up=(./set-up.sh)
case ${1:-} in
  release | image) ;;
  fastdebug) conf=fastdebug destination=$BUILD_DIR/jdk-fastdebug set_up+=(gtest) ;;
  *) die "usage: build-jdk.sh release|fastdebug|image" ;;
esac

image_is_current() {
  [[ -f $IMAGE_STAMP && -d $IMAGE ]] &&
    [[ -z $(find "$TREE_DIR"/{src,make} -path "$TREE_DIR/src/hotspot" -prune -o -newer "$IMAGE_STAMP" -print -quit) ]]
}

lock build
"${set_up[@]}"
./sync-tree.sh

if [[ $1 == image ]] || ! image_is_current; then
  step "Building the JDK image (from nothing, about 25 minutes on two cores)"
  ./openjdk-make.sh release jdk-image
  touch "$IMAGE_STAMP"
fi
./openjdk-make.sh "$conf" hotspot

./install-jdk.sh "$IMAGE" "$TREE_DIR/build/$conf/support/modules_libs/java.base/server/libjvm.so" "$destination"
step "Ready: $destination/bin/java -XX:+UseNumaGenGC"
