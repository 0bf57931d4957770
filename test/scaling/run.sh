#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: run.sh [quick | full]
# Measures what would limit NumaGen on a large server. The quick form has little data, and so laxer limits.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"

mode=${1:-quick}
output=$BUILD_DIR/scaling

[[ $mode == quick || $mode == full ]] || die "the argument must be quick or full, not '$mode'"
require_jdk "$JDK"

rm -rf "$output"
"$JDK/bin/javac" -Xlint:all -Werror -d "$output/classes" "$ROOT_DIR"/test/scaling/*.java
"$JDK/bin/java" -XX:+UseSerialGC -cp "$output/classes" Scaling "$mode" "$output"
