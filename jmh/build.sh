#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Builds build/benchmarks.jar and build/numagen-bench, unless they are up to date.
set -euo pipefail
source "$(dirname "$0")/../make/common.sh"

OUTPUT_DIR=$BUILD_DIR/jmh
STAMP=$OUTPUT_DIR/sources.sha256

# By renaming, so that a benchmark that is running keeps its jar.
install_file() {
  install -D --mode="$1" "$2" "$3.new"
  mv "$3.new" "$3"
}

lock jmh
cd "$ROOT_DIR/jmh"
sources=$(find numagen-bench pom.xml ./*/pom.xml ./*/src/main -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
if [[ -f $STAMP && $(<"$STAMP") == "$sources" && -f $BUILD_DIR/benchmarks.jar &&
  -f $BUILD_DIR/lib/numagen-bench.jar && -x $BUILD_DIR/numagen-bench ]]; then
  exit 0
fi

step "Building the benchmarks and numagen-bench"
# JMH would keep the benchmarks of an earlier build in its list.
rm -rf "$OUTPUT_DIR"
mkdir -p "$OUTPUT_DIR"
if ! ./maven.sh package -Dmaven.test.skip=true >"$OUTPUT_DIR/build.log" 2>&1; then
  tail -n 40 "$OUTPUT_DIR/build.log" >&2
  die "Maven failed. The whole log is $OUTPUT_DIR/build.log"
fi
install_file 644 "$OUTPUT_DIR/benchmarks.jar" "$BUILD_DIR/benchmarks.jar"
install_file 644 "$OUTPUT_DIR/command.jar" "$BUILD_DIR/lib/numagen-bench.jar"
install_file 755 numagen-bench "$BUILD_DIR/numagen-bench"
echo "$sources" >"$STAMP"
