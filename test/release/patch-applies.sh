#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Checks that the patch of `make patch` is complete and applies to the plain source, which stays as it is.
# shellcheck disable=SC2317 # The checks are called through `check`.
set -euo pipefail
source "$(dirname "$0")/common.sh"

applies_with_patch() {
  logged dry-run patch --directory="$UPSTREAM_DIR" -p1 --dry-run --fuzz=0 --force --input="$patch"
}

# Inside some other repository, git would take the paths to be relative to its top, and skip them all.
applies_with_git() {
  logged git-apply env GIT_CEILING_DIRECTORIES="${UPSTREAM_DIR%/*}" git -C "$UPSTREAM_DIR" apply --check "$patch"
}

adds_every_source() {
  diff <(cd "$ROOT_DIR" && find src test/gtest -type f -printf '%f\n' | sort) \
    <(sed -n '\|^--- /dev/null$| { n; s|.*/||p }' "$patch" | sort)
}

"$ROOT_DIR/make/install-packages.sh" git
[[ -d $UPSTREAM_DIR ]] || "$ROOT_DIR/make/set-up.sh"
patch=$("$ROOT_DIR/make/patch.sh")

check "release patch applies with patch -p1" applies_with_patch
check "release patch applies with git apply" applies_with_git
check "release patch adds every source file" adds_every_source
exit_with_verdict
