#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Writes the differences between OpenJDK's files and the work tree's to make/upstream.patch, keeping its preamble.
set -euo pipefail
source "$(dirname "$0")/common.sh"

lock build
APPLIED=$TREE_DIR/applied.patch
[[ -f $APPLIED ]] || die "there is no work tree in $TREE_DIR yet. Run 'make jdk', then edit it."

changes_of() {
  sed -n '/^--- a\//,$p' "$1"
}

[[ $(changes_of "$PATCH") == "$(changes_of "$APPLIED")" ]] ||
  die "make/upstream.patch has changes that the work tree lacks, and they would be lost. Run 'make jdk' first."

list_changed_files() {
  rsync --dry-run --recursive --links --checksum --existing --out-format=%n "$UPSTREAM_DIR"/{make,src,test} "$TREE_DIR/" |
    LC_ALL=C sort
}

files=$(list_changed_files)
{
  sed '/^--- a\//,$d' "$PATCH"
  for file in $files; do
    diff --unified=2 --label "a/$file" --label "b/$file" "$UPSTREAM_DIR/$file" "$TREE_DIR/$file" || (($? == 1))
  done
} >"$APPLIED"
cp "$APPLIED" "$PATCH"

step "make/upstream.patch changes $(wc -w <<<"$files") files"
