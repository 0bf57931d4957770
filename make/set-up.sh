#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: set-up.sh [gtest]
# Gets all that a build needs, or names what is missing, so that nothing fails half an hour later.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$ROOT_DIR/make"

check_machine() {
  [[ $(uname -sm) == "Linux x86_64" ]] || die "NumaGen needs Linux on x86-64, and this is $(uname -sm)."
  [[ $CACHE_DIR != *[[:space:]]* ]] ||
    die "OpenJDK cannot be built in '$CACHE_DIR', a path with spaces. Set NUMAGEN_CACHE to another directory."
}

check_tools() {
  local tool
  for tool in autoconf file g++ make patch rsync unzip zip; do
    command -v "$tool" >/dev/null || die "$tool is missing. Install it with your package manager."
  done
}

check_own_source() {
  local versions=$UPSTREAM_DIR/make/conf/version-numbers.conf
  [[ -f $versions ]] || die "JDK_SRC=$UPSTREAM_DIR is not an OpenJDK source tree. Name the top of a jdk25u checkout."
  grep -qx DEFAULT_VERSION_FEATURE=25 "$versions" ||
    die "JDK_SRC=$UPSTREAM_DIR is not OpenJDK 25. Name the top of a jdk25u checkout."
}

check_machine
[[ -z ${JDK_SRC:-} ]] || check_own_source
./install-packages.sh autoconf file g++ make patch rsync unzip xz-utils zip libasound2-dev libcups2-dev \
  libfontconfig-dev libfreetype-dev libnuma-dev libx11-dev libxext-dev libxrandr-dev libxrender-dev libxt-dev libxtst-dev
check_tools
./boot-jdk.sh >/dev/null

[[ -d $UPSTREAM_DIR ]] || ./fetch-source.sh upstream
if needs_system_libraries; then
  ./install-packages.sh libgif-dev libharfbuzz-dev libjpeg-dev liblcms2-dev libpcsclite-dev libpng-dev zlib1g-dev
fi

if [[ ${1:-} == gtest && ! -f $GTEST_DIR/googletest/include/gtest/gtest.h ]]; then
  [[ -z ${GTEST_SRC:-} ]] || die "GTEST_SRC=$GTEST_DIR is not a GoogleTest source tree."
  ./fetch-source.sh gtest
fi
