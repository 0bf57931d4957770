#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: [LIVE_MB=1024] [DATA=...] [COLLECTORS=...] [OPTIONS=...] run.sh
# Measures pauses and latency while a service replaces its live data three times, at 60% of G1's peak.
# A collector's name may end in a pause goal, as in NumaGen-20ms.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"

readonly REPLACED_BYTES=16384 REPLACEMENTS=3 LOAD_PERCENT=60 PEAK_SECONDS=15

output=$BUILD_DIR/steady
live=${LIVE_MB:-1024}
read -ra all_data <<<"${DATA:-LRU_CACHE ROW_MAP PROFILES}"
read -ra collectors <<<"${COLLECTORS:-NumaGen NumaGen-20ms G1 Shenandoah Z}"

[[ $live =~ ^[1-9][0-9]*$ ]] || die "LIVE_MB must be a positive integer, not '$live'"
[[ -f $BUILD_DIR/benchmarks.jar ]] || die "there is no $BUILD_DIR/benchmarks.jar. Run 'make benchmarks'."
require_jdk "$JDK"

# serve LOG COLLECTOR METHOD SECONDS JMH_OPTION...
serve() {
  local log=$1 heap=$((live * 5 / 2))m
  local options="-XX:+Use${2%-*}GC -Xms$heap -Xmx$heap -XX:+AlwaysPreTouch -Xlog:safepoint,gc ${OPTIONS:-}"
  [[ ! $2 =~ -([0-9]+)ms$ ]] || options+=" -XX:MaxGCPauseMillis=${BASH_REMATCH[1]}"
  [[ $2 != Shenandoah ]] || options+=" -XX:ShenandoahGCMode=generational"
  "$JDK/bin/java" -jar "$BUILD_DIR/benchmarks.jar" "RequestService.$3" -f 1 -foe true -t "$(nproc)" -jvmArgs "$options" \
    -wi 1 -w 3 -i 1 -r "$4" -p "size=$live" -p "replacedBytes=$REPLACED_BYTES" "${@:5}" >"$log" 2>&1
}

# The pauses are the safepoints of the measured iteration, each with the time to reach it.
summarize() {
  sed -n '/^Iteration/,$p' "$1" >"$1.measured"
  grep -oP 'Safepoint .*Total: \K[0-9]+' "$1.measured" | sort -n | awk '
    { ms[NR] = $1 / 1e6 }
    END { printf "%d | %.0f | %.0f | ", NR, ms[int(0.99 * NR + 0.999)], ms[NR] }'
  printf '%s | ' "$(grep -cE 'Pause (Full|Degenerated).*ms$' "$1.measured" || true)"
  tr -d '\n' <"$1" | grep -oP 'p99\.9 \K[0-9]+' | tail -n 1
}

mkdir -p "$output"
echo "| Data | Requests a second | Seconds | Collector | Pauses | p99 pause, ms | Longest, ms | Full | p99.9 of requests, ms |"
echo "|---|---|---|---|---|---|---|---|---|"
for data in "${all_data[@]}"; do
  peak=$output/$data-$live-peak.log
  OPTIONS='' serve "$peak" G1 peak "$PEAK_SECONDS" -p "data=$data" -bm thrpt -tu s || die "G1 has failed. See $peak."
  rate=$(awk -v percent="$LOAD_PERCENT" '/^RequestService.peak/ { printf "%d", $(NF - 1) * percent / 100 }' "$peak")
  seconds=$((REPLACEMENTS * live * 1024 * 1024 / REPLACED_BYTES / rate + 1))
  for collector in "${collectors[@]}"; do
    log=$output/$data-$live-$collector.log
    if serve "$log" "$collector" openLoop "$seconds" -p "data=$data" -p "rate=$rate"; then
      echo "| $data | $rate | $seconds | $collector | $(summarize "$log") |"
    else
      echo "| $data | $rate | $seconds | $collector | Failed: see $log | | | | |"
    fi
  done
done
