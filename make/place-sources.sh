#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: place-sources.sh TREE
# Copies our sources to their places in an OpenJDK tree. Files whose content is the same keep their times.
set -euo pipefail
source "$(dirname "$0")/common.sh"

[[ $# == 1 && -d $1 ]] || die "usage: place-sources.sh TREE"
tree=$1

# place OURS THEIRS [RSYNC_OPTION...]
place() {
  mkdir -p "$tree/$2"
  rsync --recursive --links --executability --checksum --delete "${@:3}" "$ROOT_DIR/$1/" "$tree/$2/"
}

place src/hotspot/gc/numagen src/hotspot/share/gc/numagen --exclude=x86/
place src/hotspot/gc/numagen/barrier/x86 src/hotspot/cpu/x86/gc/numagen
place src/agent/sun/jvm/hotspot/gc/numagen src/jdk.hotspot.agent/share/classes/sun/jvm/hotspot/gc/numagen
place test/gtest test/hotspot/gtest/gc/numagen
