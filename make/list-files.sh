#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: list-files.sh PATTERN...
# Prints the project's files whose names match, relative to the top of the checkout.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$ROOT_DIR"

for pattern in "$@"; do
  if [[ -e .git ]]; then
    git -c safe.directory="$ROOT_DIR" ls-files --cached --others --exclude-standard -- "$pattern"
  else
    find . -path ./build -prune -o -type f -name "$pattern" -printf '%P\n'
  fi
done | sort -u | while read -r file; do
  [[ ! -f $file ]] || echo "$file"
done
