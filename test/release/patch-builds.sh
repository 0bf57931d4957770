#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Applies the patch of `make patch` to a fresh copy of the plain source, builds java.base there with OpenJDK's own
# configure and make, and runs a program on the result. CONFIGURE_ARGS replaces the options below.
# shellcheck disable=SC2317 # The checks are called through `check`.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# Unoptimised and without the largest features, to compile quickly. Warnings stay errors.
CHEAP_BUILD="--with-debug-level=slowdebug --with-native-debug-symbols=none"
CHEAP_BUILD+=" --with-jvm-features=-jfr,-jvmci,-shenandoahgc,-zgc"
read -ra configure_arguments <<<"${CONFIGURE_ARGS-$CHEAP_BUILD}"

COPY=$CACHE_DIR/patched

# OpenJDK's build would act on our make's flags and on variables such as TEST.
in_copy() {
  env --ignore-environment --chdir="$COPY" "PATH=$PATH" "HOME=$HOME" "TMPDIR=${TMPDIR:-/tmp}" "$@"
}

apply_to_fresh_copy() {
  rm -rf "$COPY" && rsync --archive --exclude=/build --exclude=/.git "$UPSTREAM_DIR/" "$COPY/" &&
    logged patch patch --directory="$COPY" -p1 --force --no-backup-if-mismatch --input="$patch"
}

# The work tree has our gtests, but not upstream's.
equals_work_tree() {
  local directory
  for directory in make src test test/hotspot/gtest/gc/numagen; do
    diff --recursive --brief --no-dereference --exclude=gtest "$COPY/$directory" "$TREE_DIR/$directory" || {
      echo "Run 'make jdk' after a change to the checkout, or 'make update-patch' after one to the work tree." >&2
      return 1
    }
  done
}

configure() {
  logged configure in_copy bash configure "--with-boot-jdk=$boot_jdk" --with-conf-name=test "${configure_arguments[@]}"
}

build() {
  step "Building java.base in $COPY. Its log is $LOG_DIR/make.log"
  logged make in_copy make --keep-going ${JOBS:+"JOBS=$JOBS"} java.base
}

runs_program() {
  "$boot_jdk/bin/javac" -d "$COPY/build/program" "$PROGRAM" &&
    "$boot_jdk/bin/jar" --create --file "$COPY/build/app.jar" --main-class Numerals -C "$COPY/build/program" . &&
    runs_under_numagen patched-jdk build/app.jar in_copy timeout 10m build/test/jdk/bin/java
}

# Each step needs the one before it.
check_or_stop() {
  check "$@"
  ((failed_checks == 0)) || exit_with_verdict
}

[[ -d $TREE_DIR ]] || die "there is no work tree to compare the patched source with. Run 'make jdk'."
lock patched
"$ROOT_DIR/make/set-up.sh"
boot_jdk=$("$ROOT_DIR/make/boot-jdk.sh")
patch=$("$ROOT_DIR/make/patch.sh")

check_or_stop "release patch applies to a fresh copy" apply_to_fresh_copy
check_or_stop "release patch gives the sources of the work tree" equals_work_tree
check_or_stop "release patch: configure succeeds" configure
check_or_stop "release patch: make succeeds" build
check_or_stop "release patch: the result runs a program under NumaGen" runs_program
rm -rf "$COPY"
