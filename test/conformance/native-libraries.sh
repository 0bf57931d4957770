#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Builds the native parts of the selected tests with OpenJDK's make. All of OpenJDK's would be four times as many.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# Besides the selection: helpers that its tests load. java/foreign stands for the selected files inside it.
SHARED=(hotspot/jtreg/{testlibrary,vmTestbase/nsk/share,vmTestbase/vm/share} jdk/java/foreign)

directories_under() {
  { entries_of "$HERE/selection.txt" && printf '%s\n' "${SHARED[@]}"; } |
    sed -n "\\,^jdk/java/foreign/,d; s,^$1/,$TREE_DIR/test/&,p" | paste -sd ' '
}

lock build
step "Building the native test libraries"
"$ROOT_DIR/make/openjdk-make.sh" release test-image-{hotspot-jtreg,jdk-jtreg,lib}-native \
  "HOTSPOT_JTREG_NATIVE_SRC=$(directories_under hotspot/jtreg)" "BUILD_JDK_JTREG_NATIVE_SRC=$(directories_under jdk)"
