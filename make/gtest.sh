#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Runs the unit tests of test/gtest, or those that match the pattern in $TEST, in the fastdebug VM.
set -euo pipefail
source "$(dirname "$0")/common.sh"

launcher=$TREE_DIR/build/fastdebug/hotspot/variant-server/libjvm/gtest/gtestLauncher
[[ -x $launcher ]] || die "the unit tests are not built. Run 'make fastdebug'."
require_jdk "$DEBUG_JDK"

# A crash leaves its report in the current directory.
mkdir -p "$BUILD_DIR/gtest"
cd "$BUILD_DIR/gtest"

status=0
timeout 10m "$launcher" -jdk "$DEBUG_JDK" "--gtest_filter=${TEST:-NumaGen*}" --gtest_color=no -XX:+UseNumaGenGC \
  >gtest.log 2>&1 || status=$?

((status == 0)) || cat gtest.log
sed -En 's/^\[ +OK \] ([^ ]+).* ms\)$/PASS gtest \1/p; s/^\[  FAILED  \] ([^ ,]+).* ms\)$/FAIL gtest \1/p' gtest.log
((status == 0)) || die "the unit tests ended with status $status. See $PWD."
grep -q '^\[ *OK \]' gtest.log || die "no unit test matches '${TEST:-NumaGen*}'."
