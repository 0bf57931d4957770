#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Runs Orders.java under NumaGen and under G1, and prints time, pauses and memory side by side.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"
require_jdk "$JDK"

mkdir -p "$BUILD_DIR/demo"
cd "$BUILD_DIR/demo"
"$JDK/bin/javac" -Xlint:all -Werror -d classes "$ROOT_DIR/test/demo/Orders.java"

# Prints the column of a collector, from the program's report and the log's lines for finished pauses.
measure() {
  local collector=$1
  local java=("$JDK/bin/java" "-XX:+Use${collector}GC" -Xmx512m)
  step "${java[*]} Orders"
  "${java[@]}" -Xlog:gc -cp classes Orders >"$collector.log" || die "the program failed. See $PWD/$collector.log."
  awk -v collector="$collector" '
    / Pause .*ms$/ { pauses++; total += $NF; if ($NF + 0 > longest) longest = $NF + 0 }
    { report[$1] = $2 }
    END {
      printf "%s\n%.2f\n%d\n%.1f\n%.1f\n%.0f\n%s\n", collector, report["millis"] / 1000, pauses, total, longest,
        report["VmHWM:"] / 1024, report["checksum"]
    }' "$collector.log"
}

numagen=$(measure NumaGen)
g1=$(measure G1)

echo
printf '%s\n' "" "Time (s)" "Pauses" "All pauses (ms)" "Longest pause (ms)" "Peak resident memory (MB)" "Checksum" |
  paste - <(echo "$numagen") <(echo "$g1") | awk -F '\t' '{ printf "%-26s %16s %16s\n", $1, $2, $3 }'
echo

check "demo gives the same checksum under NumaGen and G1" test "${numagen##*$'\n'}" -eq "${g1##*$'\n'}"
exit_with_verdict
