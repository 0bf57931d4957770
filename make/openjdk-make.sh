#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: openjdk-make.sh release|fastdebug TARGET...
# Runs OpenJDK's make in the work tree, after its configure if the arguments are new. The caller holds the build lock.
set -euo pipefail
source "$(dirname "$0")/common.sh"

conf=${1:-}
[[ $conf =~ ^(release|fastdebug)$ && $# -gt 1 ]] || die "usage: openjdk-make.sh release|fastdebug TARGET..."
shift
OUTPUT_DIR=$TREE_DIR/build/$conf

# OpenJDK's build would act on our make's flags and on variables such as TEST.
environment=(env --ignore-environment "PATH=$PATH" "HOME=$HOME" "TMPDIR=${TMPDIR:-/tmp}")

boot_jdk=$("$ROOT_DIR/make/boot-jdk.sh")
arguments=("--with-boot-jdk=$boot_jdk" --enable-headless-only --with-native-debug-symbols=none)
# Otherwise `java -version` would name the user and the directory of the build.
arguments+=("--with-vendor-version-string=NumaGen-$NUMAGEN_VERSION" --with-version-{pre,opt}"=")
if needs_system_libraries; then
  arguments+=(--with-{zlib,libpng,libjpeg,giflib,lcms,harfbuzz}"=system")
  environment+=(C_INCLUDE_PATH=/usr/include/PCSC)
fi
arguments+=(--disable-warnings-as-errors "--with-conf-name=$conf")

# Warnings are fatal in our files alone.
mapfile -t variables < <(find "$ROOT_DIR/src" -name '*.cpp' -printf 'BUILD_LIBJVM_%f_CXXFLAGS=-Werror\n' | sort)
[[ -z ${JOBS:-} ]] || variables+=("JOBS=$JOBS")

# The fastdebug VM only runs tests, so it is trimmed to compile quickly.
if [[ $conf == fastdebug ]]; then
  arguments+=(--with-debug-level=fastdebug "--with-jvm-features=-shenandoahgc,-zgc,-jvmci" "--with-gtest=$GTEST_DIR")
  variables+=({C,CXX}_O_FLAG_HIGHEST_JVM=-O1) # The precompiled header takes the flags for C.
fi

configure() {
  local log=$TREE_DIR/build/configure-$conf.log
  step "Configuring the $conf build"
  mkdir -p "$TREE_DIR/build"
  if ! "${environment[@]}" bash configure "${arguments[@]}" >"$log" 2>&1; then
    tail -n 20 "$log" >&2
    die "OpenJDK's configure failed. Its whole output is in $log."
  fi
}

# OpenJDK's make is silent for the quarter of an hour that HotSpot takes. This ends when its input does.
report_progress() {
  local start=$EPOCHSECONDS objects
  until read -r -t 30; (($? <= 128)); do
    objects=$(find "$OUTPUT_DIR" -ignore_readdir_race -name '*.o' -newermt "@$start" | wc -l) || continue
    step "$conf: $objects native files compiled in $((EPOCHSECONDS - start)) s (a whole VM has about 1,250)"
  done
}

# The note lists each of the variables above, to ask whether it is a typing error.
drop_note_on_variables() {
  sed --unbuffered '/^Note: Command line contains non-control variables/,/^$/d'
}

cd "$TREE_DIR"
grep -qsxF "CONFIGURE_COMMAND_LINE := ${arguments[*]}" "$OUTPUT_DIR/spec.gmk" || configure

exec {progress}> >(report_progress)
"${environment[@]}" make --keep-going "CONF=$conf" CONF_CHECK=auto "${variables[@]}" "$@" {progress}>&- |
  drop_note_on_variables || die "the $conf build failed. Its log is $OUTPUT_DIR/build.log."
