#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Writes the one patch that adds NumaGen to a plain jdk25u tree, and prints its path. It needs no build.
set -euo pipefail
source "$(dirname "$0")/common.sh"

OUTPUT=$BUILD_DIR/dist/numagen-$NUMAGEN_VERSION-jdk25u.patch

ours=$(mktemp -d)
trap 'rm -rf "$ours"' EXIT

print_preamble() {
  cat <<END
SPDX-License-Identifier: GPL-2.0-only

NumaGen $NUMAGEN_VERSION, a garbage collector for OpenJDK 25 on Linux x86-64. At the top of a jdk25u tree:

  patch -p1 <${OUTPUT##*/}
  bash configure
  make images

Select it with -XX:+UseNumaGenGC. The collector's own files follow the changes to OpenJDK's.
END
}

print_new_files() {
  local file
  find "$ours" -type f -printf '%P\n' | LC_ALL=C sort | while read -r file; do
    diff --unified --label /dev/null --label "b/$file" /dev/null "$ours/$file" || (($? == 1))
  done
}

"$ROOT_DIR/make/install-packages.sh" rsync
"$ROOT_DIR/make/place-sources.sh" "$ours"
mkdir -p "${OUTPUT%/*}"
{
  print_preamble
  tail -n +2 "$PATCH"
  print_new_files
} >"$OUTPUT"
echo "$OUTPUT"
