#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Removes the work tree, with all that was compiled in it. Downloads stay.
set -euo pipefail
source "$(dirname "$0")/common.sh"

lock build
step "Removing $TREE_DIR"
rm -rf "$TREE_DIR"
