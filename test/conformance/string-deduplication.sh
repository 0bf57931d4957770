#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: string-deduplication.sh OUTPUT_DIRECTORY
# Drives OpenJDK's tests of string deduplication, whose own jtreg headers each name a collector.
set -euo pipefail
source "$(dirname "$0")/common.sh"

output=$1
tests=$TREE_DIR/test/hotspot/jtreg/gc/stringdedup

mkdir -p "$output"
cd "$output"
step "Running the tests of string deduplication"
"$JDK/bin/javac" -nowarn -d classes -sourcepath "$TREE_DIR/test/lib" "$tests"/*.java 2>javac.log ||
  die "they do not compile. See $PWD/javac.log."

for name in TestStringDeduplication{AgeThreshold,FullGC,Interned,PrintOptions,TableResize,YoungGC}; do
  verdict=passed
  if ! timeout --kill-after=10 600 "$JDK/bin/java" "-Dtest.jdk=$TEST_JDK" "-Dtest.vm.opts=${NUMAGEN_OPTIONS[*]}" \
    --add-opens=java.base/java.lang=ALL-UNNAMED -cp classes "gc.stringdedup.$name" NumaGen >"$name.log" 2>&1; then
    step "$name failed. See $PWD/$name.log."
    verdict=failed
  fi
  echo "$verdict $name"
done
