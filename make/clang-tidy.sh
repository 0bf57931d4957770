#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Runs clang-tidy over our C++ in the work tree, with the flags of the fastdebug build.
# Nearly all of its time goes to HotSpot's headers, so our files are checked together as one translation unit.
# A clean result is remembered under a hash of the tool, its configuration, the flags and every file that is read.
set -euo pipefail
source "$(dirname "$0")/common.sh"

VARIANT_DIR=$TREE_DIR/build/fastdebug/hotspot/variant-server
COMMAND_LINE=$VARIANT_DIR/libjvm/gtest/objs/unittest.o.cmdline
CLEAN_DIR=$CACHE_DIR/clang-tidy
UNIT=$BUILD_DIR/lint/numagen.cpp

[[ -f $COMMAND_LINE ]] || die "clang-tidy needs the fastdebug build. Run 'make fastdebug'."
"$ROOT_DIR/make/install-packages.sh" clang-tidy

# The gtests' flags are HotSpot's plus some include directories. GCC's own options mean nothing to clang.
mapfile -t flags < <(xargs printf '%s\n' <"$COMMAND_LINE" | grep -E '^-(D|I|std=|fno-(rtti|exceptions))' | grep -v precompiled)

mkdir -p "$CLEAN_DIR" "${UNIT%/*}"
for directory in src/hotspot/share src/hotspot/cpu/x86 test/hotspot/gtest; do
  find "$TREE_DIR/$directory/gc/numagen" -name '*.cpp' -printf '#include "%p"\n' | sort
done >"$UNIT"

hash_inputs() {
  {
    clang-tidy --version | grep version
    cat "$0" "$ROOT_DIR/.clang-tidy" "$UNIT"
    echo "${flags[*]}"
    g++ -x c++ -M "${flags[@]}" - <"$UNIT" | grep -o '/[^ ]*' | xargs cat
  } | sha256sum | cut -d ' ' -f 1
}

point_at_checkout() {
  sed -e "s|$TREE_DIR/src/hotspot/share/gc/numagen|src/hotspot/gc/numagen|" \
    -e "s|$TREE_DIR/src/hotspot/cpu/x86/gc/numagen|src/hotspot/gc/numagen/barrier/x86|" \
    -e "s|$TREE_DIR/test/hotspot/gtest/gc/numagen|test/gtest|"
}

hash=$(hash_inputs)
[[ ! -f $CLEAN_DIR/$hash ]] || exit 0

step "Running clang-tidy over $(wc -l <"$UNIT") files"
clang-tidy --quiet "--config-file=$ROOT_DIR/.clang-tidy" "$UNIT" -- "${flags[@]}" -w | point_at_checkout
touch "$CLEAN_DIR/$hash"
