#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: stress-programs.sh SECONDS OUTPUT_DIRECTORY
# Drives OpenJDK's GCBasher, GCOld and JNI-critical stress programs, whose own jtreg wrappers each name a collector.
set -euo pipefail
source "$(dirname "$0")/common.sh"

seconds=$1 output=$2
tests=$TREE_DIR/test/hotspot/jtreg

compile() {
  # This program knows the full collections of three collectors by their beans' names. Ours takes Serial's place.
  sed 's/"Serial"/"NumaGen"/; s/"MarkSweepCompact"/"NumaGen Full"/' "$tests/gc/TestJNICriticalStressTest.java" \
    >TestJNICriticalStressTest.java
  "$JDK/bin/javac" -d whitebox -sourcepath "$TREE_DIR/test/lib" "$TREE_DIR/test/lib/jdk/test/whitebox/WhiteBox.java"
  "$JDK/bin/javac" -nowarn -d classes -sourcepath "$tests:$TREE_DIR/test/lib" TestJNICriticalStressTest.java \
    "$tests"/gc/stress/{gcbasher/TestGCBasher,gcold/TestGCOld}.java
  "$JDK/bin/javac" -Xlint:all -Werror -d classes "$HERE/RunThenExit.java"
}

# drive NAME MAX_HEAP CLASS ARGUMENT...: passes if the program does, with local collections going on.
drive() {
  local name=$1 max_heap=$2 verdict=passed
  if ! timeout --kill-after=10 $((seconds * 10 + 300)) "$TEST_JDK/bin/java" "${NUMAGEN_OPTIONS[@]}" "-Xmx$max_heap" \
    -XX:+UnlockDiagnosticVMOptions -XX:+WhiteBoxAPI -Xbootclasspath/a:whitebox -Xlog:gc,gc+stats -ea -cp classes \
    RunThenExit "${@:3}" >"$name.log" 2>&1 || (($(count_vms_with_minors "$name.log") == 0)); then
    step "$name failed, or ran no minor collection. See $PWD/$name.log."
    verdict=failed
  fi
  echo "$verdict $name"
}

mkdir -p "$output"
cd "$output"
step "Running GCBasher, GCOld and the JNI-critical stress program"
compile

drive GCBasher 256m gc.stress.gcbasher.TestGCBasher $((seconds * 1000))
drive GCOld 384m gc.stress.gcold.TestGCOld 50 1 20 10 $((seconds * 100))
# Its first forced full collection comes after five seconds.
drive JNICriticalStress 1g TestJNICriticalStressTest $((seconds + 5)) 4 4 NumaGen
