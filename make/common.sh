# SPDX-License-Identifier: GPL-2.0-only
# Locations and small helpers for every script of the build and the test suites. Source it from bash.
# shellcheck shell=bash disable=SC2034

ROOT_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD_DIR=$ROOT_DIR/build
NUMAGEN_VERSION=$(<"$ROOT_DIR/VERSION")
CACHE_DIR=$(realpath -m "${NUMAGEN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/numagen}")

# UPSTREAM_DIR is OpenJDK as released, and is only ever read. TREE_DIR is the patched copy that we build.
if [[ -n ${JDK_SRC:-} ]]; then
  UPSTREAM_DIR=$(realpath -m "$JDK_SRC")
  TREE_DIR=$CACHE_DIR/own-source-$(sha256sum <<<"$UPSTREAM_DIR" | cut -c1-12)/tree
else
  UPSTREAM_DIR=$CACHE_DIR/upstream
  TREE_DIR=$CACHE_DIR/tree
fi

PATCH=$ROOT_DIR/make/upstream.patch
GTEST_DIR=$(realpath -m "${GTEST_SRC:-$CACHE_DIR/gtest}")
JTREG_JAR=$(realpath -m "${JT_HOME:-$CACHE_DIR/jtreg/usr/share/jtreg}")/lib/jtreg.jar
JDK=$(realpath -m "${JDK:-$BUILD_DIR/jdk}")
DEBUG_JDK=$(realpath -m "${DEBUG_JDK:-$BUILD_DIR/jdk-fastdebug}")

# For Maven on our JDK, which does not know the certificates that this machine trusts, such as a proxy's.
MAVEN_TRUST=()
[[ ! -f /etc/ssl/certs/java/cacerts ]] || MAVEN_TRUST=(-Djavax.net.ssl.trustStore=/etc/ssl/certs/java/cacerts)

step() {
  echo "==> $*" >&2
}

die() {
  echo "error: $*" >&2
  exit 1
}

# check NAME COMMAND...: runs the command and prints the line that `make test` counts.
# A suite ends with `exit_with_verdict`.
failed_checks=0
check() {
  local name=$1
  shift
  if "$@"; then
    echo "PASS $name"
  else
    echo "FAIL $name"
    failed_checks=$((failed_checks + 1))
  fi
}

exit_with_verdict() {
  exit $((failed_checks > 0))
}

# require_jdk DIRECTORY: stops unless a JDK has been built there.
require_jdk() {
  [[ -x $1/bin/java ]] || die "there is no JDK in $1. Build both JDKs with 'make jdk fastdebug'."
}

# Debian's source comes without the libraries that OpenJDK bundles.
needs_system_libraries() {
  [[ ! -f $UPSTREAM_DIR/src/java.base/share/native/libzip/zlib/zlib.h ]]
}

# lock NAME: holds a lock in the cache until this script and its children have ended.
lock() {
  local descriptor
  mkdir -p "$CACHE_DIR"
  exec {descriptor}>"$CACHE_DIR/$1.lock"
  if ! flock --nonblock "$descriptor"; then
    step "Waiting for another process that holds $CACHE_DIR/$1.lock"
    flock "$descriptor"
  fi
}
