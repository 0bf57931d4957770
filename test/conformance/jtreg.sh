#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: jtreg.sh NumaGen|Parallel OUTPUT_DIRECTORY TEST...
# Runs those of the tests, named relative to OpenJDK's test/, that have not yet passed in the output directory.
# Prints `passed NAME`, `skipped NAME` or `failed NAME` for each, earlier results included.
set -euo pipefail
source "$(dirname "$0")/common.sh"

collector=$1 output=$2
shift 2

if [[ $collector == NumaGen ]]; then
  # Each VM that gets these options, child or not, leaves its counters as evidence.
  vm_options=("${NUMAGEN_OPTIONS[@]}" "-Xlog:gc+stats:file=$output/counters/%p-%t.log")
  mkdir -p "$output/counters"
else
  vm_options=(-XX:+UseParallelGC)
fi

# The heap limits, time-outs and exclusions are those of OpenJDK's own `make test`.
run_jtreg() {
  local root=$1 results=$2 jobs=${JOBS:-$(nproc)}
  local native=$TREE_DIR/build/release/images/test/${root%/jtreg}/jtreg/native
  local options=(-agentvm -automatic -ignore:quiet -ea -esa -timeoutFactor:4 "-concurrency:$jobs"
    "-vmoption:-XX:MaxRAMPercentage=$((25 / jobs + 1))" -vmoption:-XX:-CreateCoredumpOnCrash)
  [[ $root != jdk ]] || options+=(-vmoption:-Xmx768m)
  [[ ! -d $native ]] || options+=("-nativepath:$native")
  "$JDK/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx768m -jar "$JTREG_JAR" "${options[@]}" \
    "-testjdk:$TEST_JDK" "-compilejdk:$JDK" "${vm_options[@]/#/-javaoption:}" \
    "-exclude:$TREE_DIR/test/$root/ProblemList.txt" "-exclude:$HERE/problem-list.txt" -status:notRun,fail,error \
    "-workDir:$results/work" "-reportDir:$results/report" -report:files -retain:fail,error -verbose:summary \
    "-dir:$TREE_DIR/test" "${@:3}"
}

# "Not run." marks the tests that jtreg does not select. One that has since joined the problem list keeps its old result.
print_verdicts() {
  local root=$1 summary=$2
  awk -v root="$root" '
    FILENAME == ARGV[1] { excluded[$1]; next }
    $2 == "Not" || $1 in excluded { next }
    { print ($2 != "Passed." ? "failed" : $3 == "Skipped:" ? "skipped" : "passed"), root "/" $1 }
  ' "$HERE/problem-list.txt" "$summary"
}

for root in hotspot/jtreg jdk; do
  mapfile -t tests < <(printf '%s\n' "$@" | grep -E "^$root(/|$)")
  ((${#tests[@]} > 0)) || continue
  results=$output/${root%/jtreg}
  rm -rf "$results/report"
  step "Running the tests of test/$root under $collector"
  status=0
  run_jtreg "$root" "$results" "${tests[@]}" >&2 || status=$?
  # Statuses 1 to 3 say that there was nothing left to run or that tests failed; the others, that jtreg itself did.
  ((status <= 3)) || die "jtreg ended with status $status"
  print_verdicts "$root" "$results/report/text/summary.txt"
done
