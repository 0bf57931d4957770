# SPDX-License-Identifier: GPL-2.0-only
# What the checks of the patch and of the tarball share. Source it from bash.
# shellcheck shell=bash disable=SC2034

source "$(dirname "${BASH_SOURCE[0]}")/../../make/common.sh"

PROGRAM=$ROOT_DIR/test/release/Numerals.java
NUMERALS=2000000
LOG_DIR=$BUILD_DIR/release-test

mkdir -p "$LOG_DIR"

# logged NAME COMMAND...: keeps the command's output, and shows its end if the command fails.
logged() {
  local log=$LOG_DIR/$1.log
  "${@:2}" >"$log" 2>&1 </dev/null && return
  tail -n 40 "$log" >&2
  echo "The whole log is $log" >&2
  return 1
}

# logs NAME PATTERN...: whether each pattern matches a line of that log.
logs() {
  local pattern
  for pattern in "${@:2}"; do
    grep -Eq -e "$pattern" "$LOG_DIR/$1.log" || {
      echo "No line of $LOG_DIR/$1.log matches '$pattern'" >&2
      return 1
    }
  done
}

# runs_under_numagen NAME JAR JAVA_COMMAND...: the run is too short for a thread to get a local heap by itself.
runs_under_numagen() {
  logged "$1" "${@:3}" -XX:+UseNumaGenGC -XX:NumaGenLocalHeaps=always -Xmx128m -Xlog:gc,gc+stats \
    -jar "$2" "$NUMERALS" &&
    logs "$1" "^sum: $((NUMERALS * (NUMERALS - 1) / 2))$" 'Using NumaGen' 'Pause Full' \
      '\bminor_collections: [1-9]' '\bpublications: [1-9]'
}
