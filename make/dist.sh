#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Packs the JDK, numagen-bench, the manual, the licences and the source into build/dist, and prints the tarball's path.
# `make dist` first brings the JDK, its jmods and numagen-bench up to date. GZIP_LEVEL is 1 (fast) to 9 (small).
set -euo pipefail
shopt -s nullglob
source "$(dirname "$0")/common.sh"
cd "$ROOT_DIR"

DIST_DIR=$BUILD_DIR/dist
GZIP_LEVEL=${GZIP_LEVEL:-6}

[[ $GZIP_LEVEL == [1-9] ]] || die "GZIP_LEVEL must be 1 to 9, not '$GZIP_LEVEL'."
grep -qsxF "IMPLEMENTOR_VERSION=\"NumaGen-$NUMAGEN_VERSION\"" "$JDK/release" ||
  die "$JDK is not a JDK with NumaGen $NUMAGEN_VERSION. Run 'make dist', which builds one."
[[ -f $BUILD_DIR/benchmarks.jar ]] || die "numagen-bench is not built. Run 'make dist', which builds it."

UPDATE=$(sed -n 's/^JAVA_VERSION="\(.*\)"$/\1/p' "$JDK/release")
NAME=numagen-$NUMAGEN_VERSION-jdk-$UPDATE-linux-x64

mkdir -p "$DIST_DIR"
scratch=$(mktemp -d "$DIST_DIR/part.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
home=$scratch/$NAME
legal=$home/legal/numagen

# pack TAR_ARGUMENT...: whoever unpacks the result owns it, and everybody may read it.
pack() {
  tar --create --sort=name --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w "$@" | gzip --no-name "-$GZIP_LEVEL"
}

add_benchmarks() {
  install "$BUILD_DIR/numagen-bench" "$home/bin/"
  install -D --mode=644 --target-directory="$home/lib/numagen-bench" "$BUILD_DIR"/{benchmarks,lib/numagen-bench}.jar
  make/library-licences.sh "$home/legal/numagen-bench"
}

add_manual() {
  mkdir "$home/numagen"
  cp --recursive README.md CHANGELOG.md docs "$home/numagen/"
}

add_our_source() {
  install -D --mode=644 --target-directory="$legal" LICENSE "$patch"
  make/list-files.sh '*' |
    pack --verbatim-files-from --files-from=- --transform="s,^,numagen-$NUMAGEN_VERSION/," >"$legal/$source_archive"
}

# Debian withdraws old updates, so its archive goes beside the tarball. Prints what the source was.
keep_upstream_source() {
  local archives=("$CACHE_DIR"/downloads/openjdk-25_*.orig.tar.xz) commit
  if [[ -z ${JDK_SRC:-} ]] && ((${#archives[@]} > 0)); then
    cp "${archives[-1]}" "$DIST_DIR/"
    echo "${archives[-1]##*/}, of Debian's source package openjdk-25, without Debian's patches."
    echo "SHA-256: $(sha256sum <"${archives[-1]}" | cut -d ' ' -f 1)"
  elif [[ -e $UPSTREAM_DIR/.git ]] && commit=$(git -C "$UPSTREAM_DIR" describe --always --dirty --abbrev=40); then
    echo "A checkout of jdk25u, at $commit."
  else
    echo "A jdk25u tree that the builder of this JDK supplied."
  fi
}

add_source_note() {
  local upstream
  upstream=$(keep_upstream_source)
  cat >"$legal/SOURCE.txt" <<END
This is OpenJDK $UPDATE with NumaGen $NUMAGEN_VERSION. NumaGen is licensed under the GPL, version 2 only: see LICENSE.
The licences of OpenJDK's modules, and of the libraries in numagen-bench, are in the directories beside this one.

It was built from:

OpenJDK $UPDATE, which is developed at https://github.com/openjdk/jdk25u
  ${upstream//$'\n'/$'\n'  }

${patch##*/}
  Every change to that source.

$source_archive
  NumaGen's repository: the same changes, numagen-bench, the tests, and the scripts that built this JDK.
END
}

step "Packing $NAME"
patch=$(make/patch.sh)
source_archive=numagen-$NUMAGEN_VERSION-source.tar.gz
cp --archive --reflink=auto "$JDK" "$home"
add_benchmarks
add_manual
add_our_source
add_source_note

pack --directory="$scratch" "$NAME" >"$scratch/$NAME.tar.gz"
(cd "$scratch" && sha256sum "$NAME.tar.gz" >"$NAME.tar.gz.sha256")
mv "$scratch/$NAME".tar.gz{,.sha256} "$DIST_DIR/"
echo "$DIST_DIR/$NAME.tar.gz"
