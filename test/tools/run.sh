#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Tries the release VM with monitors, servers' own metrics and other tools from Maven Central.
# Also checks that what users of a release may rely on is still there.
# shellcheck disable=SC2317 # Functions are called by name.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"
require_jdk "$JDK"

readonly HANG_SECONDS=300

jars=$("$ROOT_DIR/make/maven-jars.sh" io.micrometer:micrometer-core:1.18.0 com.github.chewiebug:gcviewer:1.36 \
  org.openjdk.jmh:jmh-generator-annprocess:1.37 com.fasterxml.jackson.core:jackson-databind:2.19.2 \
  org.junit.jupiter:junit-jupiter-api:5.13.4 org.opensearch:opensearch:3.6.0 com.hazelcast:hazelcast:5.7.0 \
  org.openjdk.jmc:flightrecorder.rules.jdk:9.1.2 \
  io.opentelemetry.instrumentation:opentelemetry-runtime-telemetry-java8:2.23.0-alpha \
  io.opentelemetry:opentelemetry-sdk-testing:1.57.0)

rm -rf "$BUILD_DIR/tools"
mkdir -p "$BUILD_DIR/tools"
cd "$BUILD_DIR/tools"
"$JDK/bin/javac" -Xlint:all,-processing -Werror -proc:full -encoding UTF-8 -d classes -cp "$jars/*" \
  "$ROOT_DIR"/test/tools/src/*.java

# run LOG COLLECTOR ARGUMENT...: runs a VM, and shows its output if it fails.
run() {
  local log=$1.log
  local command=("$JDK/bin/java" "-XX:+Use$2GC" -Xms128m -Xmx128m -XX:-CreateCoredumpOnCrash -cp "classes:$jars/*" "${@:3}")
  timeout --kill-after=10 "$HANG_SECONDS" "${command[@]}" >"$log" 2>&1 && return
  tail -n 30 "$log" >&2
  echo "The whole output is in $PWD/$log. The command was: ${command[*]}" >&2
  return 1
}

# gcviewer_reads NAME TAGS OPTION...
gcviewer_reads() {
  run "$1-program" NumaGen "-Xlog:$2:$1.gc" "${@:3}" numagen.tools.Pauses &&
    run "$1" Serial numagen.tools.GcViewerCheck "$1.gc"
}

# allocation_agrees METER
allocation_agrees() {
  # Without JMH's lock, which would fail the check while a benchmark runs. No time is measured.
  run "allocation-$1" Serial -Djmh.ignoreLock=true numagen.tools.AllocationCheck "$1"
}

# Users' scripts contain these flags and targets. Add to them at a release, and remove none.
released_flags_are_accepted() {
  local flag
  for flag in LocalHeaps={adaptive,always,never} Placement={local,interleave,node:0,remote,kernel} \
    PinThreads={none,spread,near:lo} LocalHeapSize=1m MaxLocalHeapSize=8m EscapeStacksFile=escapes-%p.txt \
    FakeNodes=2 StressInterval=4096; do
    run released-flag NumaGen -XX:+UnlockDiagnosticVMOptions "-XX:NumaGen$flag" -XX:+NumaGenEscapeProfile \
      -XX:+NumaGenVerify -version || return
  done
  run released-flag NumaGen -XX:-NumaGenMigration -version &&
    run released-flag NumaGen -XX:+UnlockDiagnosticVMOptions -XX:NumaGenFakeNodes=2 \
      -XX:+NumaGen{Migration,StressMigration,StressMarking,Birthplaces,StressBirthplaces,G1Names} -version
}

# The VM only warns of a selection that none of its messages has.
released_log_tags_exist() {
  local tags=(gc gc+{init,heap,metaspace,phases,ergo,cpu,task,local,marking,numa,promotion,stats,escape,age,remset})
  run released-tags NumaGen "${tags[@]/#/-Xlog:}" -version && ! grep 'No tag set matches' released-tags.log
}

# make accepts a target that is only listed as phony, and says that it has nothing to do.
released_targets_exist() {
  local target
  for target in help run jdk fastdebug image dist patch update-patch clean distclean test lint format gtest jtreg \
    jtreg-long test-programs test-release test-numa stress soak conformance benchmarks bench bench-targets bench-paper \
    bench-scaling bench-steady dacapo; do
    LC_ALL=C make --directory "$ROOT_DIR" --dry-run "$target" >released-targets.log &&
      ! grep 'Nothing to be done' released-targets.log || return
  done
}

# check_monitors NAME YOUNG_BEAN FULL_BEAN OPTION...
check_monitors() {
  check "tools/Micrometer's JvmGcMetrics, $1 names" run "micrometer-$1" NumaGen "${@:4}" \
    numagen.tools.MicrometerCheck "$2" "$3"
  check "tools/Micrometer's live data after markings, $1 names" run "live-data-$1" NumaGen "${@:4}" \
    -XX:+ExplicitGCInvokesConcurrent numagen.tools.LiveDataCheck
  check "tools/OpenTelemetry's jvm.gc.duration, $1 names" run "opentelemetry-$1" NumaGen "${@:4}" \
    -XX:NumaGenLocalHeaps=never numagen.tools.OpenTelemetryCheck "$2" "$3"
}

check_monitors NumaGen "NumaGen Young" "NumaGen Full"
check_monitors G1 "G1 Young Generation" "G1 Old Generation" -XX:+UseG1GC
check "tools/OpenSearch's JvmStats" run opensearch NumaGen -XX:+UseG1GC numagen.tools.OpenSearchCheck
check "tools/Hazelcast's metrics" run hazelcast NumaGen -XX:+UseG1GC numagen.tools.HazelcastCheck
check "tools/Mission Control's rules" run mission-control NumaGen -XX:+UseG1GC \
  -XX:MaxGCPauseMillis=$((HANG_SECONDS * 1000)) numagen.tools.MissionControlCheck
check "tools/JMH's -prof gc agrees with G1" allocation_agrees jmh
check "tools/getThreadAllocatedBytes agrees with G1" allocation_agrees bean
check "tools/GCViewer reads -Xlog:gc" gcviewer_reads gcviewer gc
check "tools/GCViewer reads -Xlog:gc*" gcviewer_reads gcviewer-all 'gc*'
check "tools/GCViewer reads -Xlog:gc where G1 is displaced" gcviewer_reads gcviewer-displaced gc -XX:+UseG1GC
check "tools/GC.numagen as JSON" run json NumaGen numagen.tools.JsonReportCheck 0
check "tools/GC.numagen as JSON, on fake nodes" run json-fake NumaGen \
  -XX:+UnlockDiagnosticVMOptions -XX:NumaGenFakeNodes=4 numagen.tools.JsonReportCheck 4
check "tools/released flags" released_flags_are_accepted
check "tools/released log tags" released_log_tags_exist
check "tools/released make targets" released_targets_exist
check "tools/released beans, commands, events and JSON keys" run released NumaGen -XX:NumaGenLocalHeaps=always \
  numagen.tools.ReleasedInterfaceCheck "$ROOT_DIR/test/tools/status-v1.json"
exit_with_verdict
