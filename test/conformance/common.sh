# SPDX-License-Identifier: GPL-2.0-only
# What the conformance scripts share. Source it from bash.
# shellcheck shell=bash disable=SC2034
source "$(dirname "${BASH_SOURCE[0]}")/../../make/common.sh"

HERE=$ROOT_DIR/test/conformance

case ${VM:=release} in
  release) TEST_JDK=$JDK ;;
  fastdebug) TEST_JDK=$DEBUG_JDK ;;
  *) die "VM must be release or fastdebug, not '$VM'" ;;
esac

# Most tests allocate too little to be given a local heap, or to fill one of the usual size.
read -ra extra_options <<<"${OPTIONS:+-XX:+UnlockDiagnosticVMOptions $OPTIONS}"
NUMAGEN_OPTIONS=(-XX:+UseNumaGenGC -XX:NumaGenLocalHeaps=always -XX:NumaGenLocalHeapSize=64k
  -XX:NumaGenMaxLocalHeapSize=1m "${extra_options[@]}")

# entries_of FILE: its lines, without comments.
entries_of() {
  sed '/^#/d; /^$/d' "$1"
}

# count_vms_with_minors LOG...: how many of these logs of gc+stats show a minor collection.
count_vms_with_minors() {
  awk '/ minor_collections: [1-9]/ { count++; nextfile } END { print count + 0 }' "$@" /dev/null
}
