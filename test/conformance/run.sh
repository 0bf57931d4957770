#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: [VM=release|fastdebug] [OPTIONS=...] [SEED=N] run.sh [full [TEST...]]
# Runs OpenJDK's own tests under NumaGen, and fails for each that passes under Parallel only.
# Without arguments: a slice of quick-tests.txt, drawn with the seed. With `full`: selection.txt, or the tests
# named relative to OpenJDK's test/. A full run resumes, and tries again what failed before.
set -euo pipefail
source "$(dirname "$0")/common.sh"

SLICE_SIZE=8
# Part of every slice, to show that the options reach child VMs.
TEST_WITH_CHILDREN=hotspot/jtreg/gc/TestVerifySilently.java

draw_slice() {
  local test
  entries_of "$HERE/quick-tests.txt" | while read -r test; do
    echo "$(sha256sum <<<"$1 $test" | cut -c1-16) $test"
  done | sort | sed -n "1,${SLICE_SIZE}s/.* //p"
}

# crashed COLLECTOR TEST
crashed() {
  local log=${2/#hotspot\/jtreg\//hotspot/work/}
  log=${log/#jdk\//jdk/work/}
  grep -qsa 'A fatal error has been detected' "$output/$1/$(sed -E 's/\.(java|sh)//; s/#/_/' <<<"$log").jtr"
}

# A failure under Parallel too is the fault of the test or of the machine, unless NumaGen alone crashed.
judge() {
  local verdict name
  while read -r verdict name; do
    if [[ $verdict == passed ]]; then
      echo "PASS conformance $name"
    elif [[ $verdict == skipped ]]; then
      echo "SKIP conformance $name"
    elif grep -qxF "failed $name" "$output/Parallel.txt" && { crashed Parallel "$name" || ! crashed NumaGen "$name"; }; then
      echo "SKIP conformance $name fails under Parallel too"
    else
      echo "FAIL conformance $name"
    fi
  done <"$output/NumaGen.txt"
}

# The test library logs the command line of each VM that it starts.
print_evidence() {
  local counters=("$output"/NumaGen/counters/*.log) with_minors children
  with_minors=$(count_vms_with_minors "${counters[@]}")
  children=$(grep -rha --include='*.jtr' '^Command line: \[.*/bin/java ' "$output/NumaGen" || true)
  echo "VMs that reported NumaGen's counters: $(grep -l minor_collections "${counters[@]}" | wc -l)," \
    "with minor collections: $with_minors"
  echo "Child VMs started by the test library: $(grep -c . <<<"$children")," \
    "with NumaGen: $(grep -c -e -XX:+UseNumaGenGC <<<"$children")"
  ((with_minors > 0)) || echo "FAIL conformance no test VM ran a minor collection"
  [[ -z $children || $children == *-XX:+UseNumaGenGC* ]] || echo "FAIL conformance no child VM was given NumaGen"
}

require_jdk "$JDK"
require_jdk "$TEST_JDK"

if (($# == 0)); then
  output=$BUILD_DIR/conformance/slice
  stress_seconds=1
  step "Drawing $SLICE_SIZE tests with SEED=${SEED:=1}"
  mapfile -t tests < <(draw_slice "$SEED" && echo "$TEST_WITH_CHILDREN")
  rm -rf "$output"
elif [[ $1 == full ]]; then
  # Results are resumed only under the same options.
  output=$BUILD_DIR/conformance/$VM${OPTIONS:+-$(sha256sum <<<"$OPTIONS" | cut -c1-8)}
  stress_seconds=$(($# == 1 ? 120 : 0))
  tests=("${@:2}")
  (($# > 1)) || mapfile -t tests < <(entries_of "$HERE/selection.txt")
else
  die "usage: run.sh [full [TEST...]]"
fi

for test in "${tests[@]}"; do
  [[ $test =~ ^(hotspot/jtreg|jdk)/ && -e $TREE_DIR/test/${test%#*} ]] ||
    die "'$test' is not a path that starts with hotspot/jtreg/ or jdk/ in $TREE_DIR/test"
done

"$ROOT_DIR/make/fetch-jtreg.sh"
(($# == 0)) || "$HERE/native-libraries.sh"

mkdir -p "$output"
"$HERE/jtreg.sh" NumaGen "$output/NumaGen" "${tests[@]}" >"$output/NumaGen.txt"
[[ -s $output/NumaGen.txt ]] || die "jtreg selects no test in ${tests[*]}"
mapfile -t failures < <(sed -n 's/^failed //p' "$output/NumaGen.txt")
"$HERE/jtreg.sh" Parallel "$output/Parallel" "${failures[@]}" >"$output/Parallel.txt"
((stress_seconds == 0)) || "$HERE/stress-programs.sh" "$stress_seconds" "$output/stress" >>"$output/NumaGen.txt"
((stress_seconds == 0)) || "$HERE/string-deduplication.sh" "$output/strings" >>"$output/NumaGen.txt"

{ judge | sort --key=1,1r --key=2 && print_evidence; } | tee "$output/report.txt"
awk '{ count[/fails under Parallel too$/ ? "BOTH" : $1]++ }
  END {
    printf "Passed: %d, skipped: %d, failed under both collectors: %d, failed under NumaGen only: %d\n",
      count["PASS"], count["SKIP"], count["BOTH"], count["FAIL"]
    exit count["FAIL"] > 0
  }' "$output/report.txt" || die "the logs of the failures are the .jtr files under $output/NumaGen"
