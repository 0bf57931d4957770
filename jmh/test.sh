#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Compiles with all warnings as errors, runs the unit tests, and then runs every benchmark once, at a
# tiny size, under NumaGen.
# shellcheck disable=SC2317 # The checks are called through `check`.
set -euo pipefail
here=$(dirname "$0")
source "$here/../make/common.sh"

LOG_DIR=$BUILD_DIR/jmh-test

# Runs are too short for a thread to get a local heap by itself.
LOCAL_HEAPS=--numagen-option=-XX:NumaGenLocalHeaps=always

# logged NAME COMMAND...: keeps the command's output, and shows its end if the command fails.
logged() {
  local log=$LOG_DIR/$1.log
  shift
  "$@" >"$log" 2>&1 || {
    tail -n 40 "$log" >&2
    echo "The whole log is $log" >&2
    return 1
  }
}

unit_tests() {
  local status=0
  logged unit "$here/maven.sh" test --fail-at-end || status=1
  sed -En 's/.*Failures: 0, Errors: 0, .* -- in .*\.(\w+)$/PASS jmh \1/p
    s/.*Tests run: .* -- in .*\.(\w+)$/FAIL jmh \1/p' "$LOG_DIR/unit.log"
  return "$status"
}

every_benchmark() {
  local status=0
  logged benchmarks "$BUILD_DIR/numagen-bench" run --jdk "$JDK" --suite all --scale tiny --forks 1 --threads 2 \
    --collectors NumaGen "$LOCAL_HEAPS" --timeout 120 --output "$LOG_DIR/benchmarks.json" || status=1
  sed -En 's/^\[[0-9/]+\] ([^,]+), [^:]*: ok.*/PASS benchmark \1/p
    s/^\[[0-9/]+\] ([^,]+), [^:]*: skipped(: [^;]*).*/SKIP benchmark \1\2/p
    s/^\[[0-9/]+\] ([^,]+), .*/FAIL benchmark \1/p' "$LOG_DIR/benchmarks.log"
  return "$status"
}

# Both ways of reading NumaGen's counters, from inside a fork and from a whole VM's log.
counters_are_read() {
  cat >"$LOG_DIR/Garbage.java" <<'JAVA'
void main() {
    IO.println(IntStream.range(0, 1_000_000).mapToObj(String::valueOf).mapToInt(String::hashCode).sum());
}
JAVA
  logged compare "$BUILD_DIR/numagen-bench" compare --jdk "$JDK" --collectors NumaGen,G1 "$LOCAL_HEAPS" --forks 1 \
    --same-output --output "$LOG_DIR/compare.json" -- -XX:+UseParallelGC "$LOG_DIR/Garbage.java" &&
    grep -Eq '"localCollections" : [1-9]' "$LOG_DIR/compare.json" &&
    grep -Eq '"localCollections" : [1-9]' "$LOG_DIR/benchmarks.json"
}

median_minor_is_reported() {
  logged targets "$BUILD_DIR/numagen-bench" targets --jdk "$JDK" --scale tiny --forks 1 "$LOCAL_HEAPS" \
    --output "$LOG_DIR/targets.json" MinorCollection &&
    grep -q '^## Median minor collection' "$LOG_DIR/targets.log"
}

# However slow the machine, the measured turns together last for at least the tiny scale's 0.1 seconds.
all_turns_are_counted() {
  logged lockstep "$BUILD_DIR/numagen-bench" run --jdk "$JDK" --scale tiny --forks 1 --threads 1 --lockstep \
    --collectors NumaGen,Parallel --output "$LOG_DIR/lockstep.json" smallObjects &&
    awk '/"operations"/ { operations = $3 } /"wallSeconds"/ { runs += operations * $3 >= 0.05 } END { exit runs != 3 }' \
      "$LOG_DIR/lockstep.json"
}

# The limit is so generous that the machine's speed plays no part.
load_is_searched() {
  logged load "$BUILD_DIR/numagen-bench" load --jdk "$JDK" --collectors NumaGen --live 8m --heaps 64m --step 0.1 \
    --limit 100000 --timeout 120 --output "$LOG_DIR/load.json" CAFFEINE &&
    grep -Eq '"highestRequestsPerSecond" : [1-9]' "$LOG_DIR/load.json" &&
    grep -q '"pauseMaxSeconds"' "$LOG_DIR/load.json"
}

require_jdk "$JDK"
"$ROOT_DIR/make/install-packages.sh" time
rm -rf "$LOG_DIR"
mkdir -p "$LOG_DIR"

check "jmh compiles without warnings" "$here/build.sh"
((failed_checks == 0)) || exit_with_verdict
check "jmh unit tests" unit_tests
check "jmh every benchmark under NumaGen" every_benchmark
check "jmh reads NumaGen's counters" counters_are_read
check "jmh reports the median minor collection" median_minor_is_reported
check "jmh counts all turns in lockstep" all_turns_are_counted
check "jmh finds the highest load" load_is_searched
exit_with_verdict
