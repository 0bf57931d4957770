#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: lint.sh [format|clang-tidy|checkstyle|shellcheck|spdx]...
# Runs the named checks, by default all. Only clang-tidy needs a build.
# shellcheck disable=SC2317 # The checks are called by name.
set -uo pipefail
source "$(dirname "$0")/common.sh"
cd "$ROOT_DIR" || exit

lint_format() {
  make/format.sh --check || { echo "Run 'make format'." && false; }
}

lint_clang-tidy() {
  make/clang-tidy.sh
}

lint_checkstyle() {
  make/list-files.sh '*.java' | xargs -d '\n' make/java-tool.sh com.puppycrawl.tools:checkstyle:12.3.1 \
    com.puppycrawl.tools.checkstyle.Main -c make/checkstyle.xml
}

lint_shellcheck() {
  make/install-packages.sh shellcheck &&
    make/list-files.sh '*' | xargs -d '\n' awk 'FNR == 1 && (FILENAME ~ /\.sh$/ || /^#!.*sh$/) { print FILENAME } { nextfile }' |
    xargs -d '\n' shellcheck
}

lint_spdx() {
  local file status=0
  while read -r file; do
    case $file in
      LICENSE | VERSION | *.csv | *.json | *.png | *.svg) continue ;;
    esac
    if [[ $(head -n 2 "$file") != *"SPDX-License-Identifier: GPL-2.0-only"* ]]; then
      echo "$file: no 'SPDX-License-Identifier: GPL-2.0-only' in its first two lines"
      status=1
    fi
  done < <(make/list-files.sh '*')
  return "$status"
}

(($# > 0)) || set -- format clang-tidy checkstyle shellcheck spdx
for name in "$@"; do
  declare -F "lint_$name" >/dev/null || die "there is no check named '$name'"
  check "lint $name" "lint_$name"
done
exit_with_verdict
