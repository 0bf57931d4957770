#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: run.sh [test | benchmarks | bench | bench-targets | bench-steady | bench-paper | dacapo]
# What the make targets of those names do. BENCH_ARGS holds further options for numagen-bench.
set -euo pipefail
here=$(dirname "$0")
source "$here/../make/common.sh"

measure() {
  local extra
  read -ra extra <<<"${BENCH_ARGS:-}"
  "$here/build.sh"
  exec "$BUILD_DIR/numagen-bench" "$@" --jdk "$JDK" "${extra[@]}"
}

# LIVE_MB is the store's size. DATA, COLLECTORS and OPTIONS are lists with spaces.
measure_loads() {
  local live=${LIVE_MB:-1024} stores collectors options
  [[ $live =~ ^[1-9][0-9]*$ ]] || die "LIVE_MB must be a positive integer, not '$live'"
  read -ra stores <<<"${DATA:-}"
  read -ra options <<<"${OPTIONS:-}"
  # Here, Z is ZGC and Shenandoah is generational.
  read -ra collectors < <(sed -E 's/\bZ\b/ZGC/g; s/\bShenandoah( |$)/Shenandoah-generational\1/g' <<<"${COLLECTORS:-}")
  measure load --live "${live}m" "${stores[@]}" "${collectors[@]/#/--collectors=}" "${options[@]/#/--vm-option=}"
}

"$ROOT_DIR/make/install-packages.sh" time
case ${1:-test} in
  test) exec "$here/test.sh" ;;
  benchmarks) exec "$here/build.sh" ;;
  bench) measure run --suite quick ;;
  bench-targets) measure targets ${DACAPO_JAR:+--dacapo "$DACAPO_JAR"} ;;
  bench-steady) measure_loads ;;
  bench-paper) measure run --suite paper ;;
  dacapo)
    [[ -n ${DACAPO_JAR:-} ]] || die "name DaCapo's jar: make dacapo DACAPO_JAR=/path/to/dacapo-23.11-MR2-chopin.jar"
    measure dacapo --jar "$DACAPO_JAR"
    ;;
  *) die "unknown target '$1'; the targets are test, benchmarks, bench, bench-targets, bench-steady, bench-paper and dacapo" ;;
esac
