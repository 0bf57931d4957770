#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Makes the work tree equal to OpenJDK, plus make/upstream.patch, plus our sources.
# Only files whose content differs are written, so the rest keep their times and are not compiled again.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# The patch as last applied. Its time is that of the last change that we made to OpenJDK's files.
APPLIED=$TREE_DIR/applied.patch

patched=$(mktemp -d)
trap 'rm -rf "$patched"' EXIT

copy_changed() {
  rsync --recursive --links --executability --checksum "$@"
}

# Files of the previous patch are included, so that one that was dropped from the patch is restored.
patch_in_scratch() {
  local file output
  while read -r file; do
    [[ -f $UPSTREAM_DIR/$file ]] || die "make/upstream.patch changes $file, which $UPSTREAM_DIR does not have."
    install -D --mode=644 "$UPSTREAM_DIR/$file" "$patched/$file"
  done < <(grep -hs '^--- a/' "$PATCH" "$APPLIED" | cut -c7- | sort -u)
  if ! output=$(patch -d "$patched" -p1 --fuzz=0 --force --no-backup-if-mismatch --reject-file=- <"$PATCH"); then
    grep -B1 FAILED <<<"$output" >&2 || true
    die "make/upstream.patch does not apply to $UPSTREAM_DIR. It is made for unmodified 25.0.2 to 25.0.5.1."
  fi
}

# Upstream's own gtests are left out: they take minutes to compile and test nothing of ours.
copy_upstream() {
  find "$patched" -type f -printf '/%P\n' |
    copy_changed --delete --exclude-from=- --exclude=/build/ --exclude=/.git --exclude=/applied.patch \
      --exclude=gc/numagen/ --exclude='/test/hotspot/gtest/**test_*.cpp' "$UPSTREAM_DIR/" "$TREE_DIR/"
}

update_upstream_files() {
  patch_in_scratch
  mkdir -p "$TREE_DIR"
  if [[ -n ${JDK_SRC:-} || ! -f $APPLIED ]]; then
    step "Copying OpenJDK to $TREE_DIR"
    copy_upstream
  fi
  copy_changed "$patched/" "$TREE_DIR/"
  cp "$PATCH" "$APPLIED"
}

# Edits in the work tree stay, since that is how the patch is changed, but they should not be forgotten.
report_edits() {
  local edited
  edited=$(cd "$TREE_DIR" && find make src test -name numagen -prune -o -type f -newer "$APPLIED" -print)
  [[ -z $edited ]] || step "Building with edits in $TREE_DIR that 'make update-patch' has not saved:"$'\n'"$edited"
}

# A user's own source may have changed since the last time; the downloaded one never does.
if [[ -n ${JDK_SRC:-} ]] || ! cmp --silent "$PATCH" "$APPLIED"; then
  update_upstream_files
else
  report_edits
fi
"$ROOT_DIR/make/place-sources.sh" "$TREE_DIR"
