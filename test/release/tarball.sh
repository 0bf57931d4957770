#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Tries the newest tarball of `make dist` as a user would: outside the checkout, in a path with a space, not as root.
# shellcheck disable=SC2317 # The checks are called through `check`.
set -euo pipefail
source "$(dirname "$0")/common.sh"

NOBODY=65534

tarball=
for candidate in "$BUILD_DIR/dist/numagen-$NUMAGEN_VERSION"-jdk-*.tar.gz; do
  [[ ! $candidate -nt $tarball ]] || tarball=$candidate
done
[[ -n $tarball ]] || die "there is no tarball of NumaGen $NUMAGEN_VERSION in $BUILD_DIR/dist. Run 'make dist'."
"$ROOT_DIR/make/install-packages.sh" time
boot_jdk=$("$ROOT_DIR/make/boot-jdk.sh")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
installed="$scratch/my tools"
work="$scratch/my work"
home=$installed/$(basename "$tarball" .tar.gz)

mkdir "$installed" "$work"
cp "$tarball" "$tarball.sha256" "$PROGRAM" "$work/"
drop_root=()
if ((EUID == 0)); then
  chown --recursive "$NOBODY:$NOBODY" "$scratch"
  drop_root=(setpriv "--reuid=$NOBODY" "--regid=$NOBODY" --clear-groups)
fi

# JAVA_HOME names a JDK without NumaGen, which nothing should use.
as_user() {
  timeout 10m "${drop_root[@]}" env --ignore-environment --chdir="$work" PATH=/usr/bin:/bin "HOME=$work" \
    "JAVA_HOME=$boot_jdk" "$@"
}

# Prints the command's output, and succeeds if there is none.
finds_nothing() {
  ! { "$@" 2>&1 || true; } | grep .
}

unpack() {
  as_user tar --extract --file "${tarball##*/}" --directory "$installed" && touch "$scratch/unpacked"
}

names_versions() {
  local update
  # shellcheck source=/dev/null
  update=$(source "$UPSTREAM_DIR/make/conf/version-numbers.conf" &&
    echo "$DEFAULT_VERSION_FEATURE.$DEFAULT_VERSION_INTERIM.$DEFAULT_VERSION_UPDATE")
  logged version as_user "$home/bin/java" -version &&
    logs version "^openjdk version \"${update}[.\"]" "Server VM NumaGen-$NUMAGEN_VERSION "
}

has_licences_and_source() {
  grep -q 'GNU General Public License' "$home/legal/java.base/LICENSE" &&
    cmp "$ROOT_DIR/LICENSE" "$home/legal/numagen/LICENSE" &&
    grep -q jmh-core "$home/legal/numagen-bench/THIRD-PARTY.txt" &&
    grep -q '^OpenJDK 25' "$home/legal/numagen/SOURCE.txt" &&
    grep -q '^+++ b/.*/numaGenHeap.cpp$' "$home"/legal/numagen/*.patch &&
    tar --list --file "$home"/legal/numagen/*-source.tar.gz "numagen-$NUMAGEN_VERSION/make/dist.sh" >/dev/null
}

list_stray_links() {
  local link
  find "$home" -type l | while read -r link; do
    [[ $(readlink "$link") != /* && $(realpath -e "$link") == "$(realpath "$home")"/* ]] || echo "$link"
  done
}

builds_jar() {
  as_user "$home/bin/javac" -d classes Numerals.java &&
    as_user "$home/bin/jar" --create --file "my app.jar" --main-class Numerals -C classes .
}

# jlink takes the VM from jmods/, which `make jdk` alone leaves stale.
links_runtime() {
  logged jlink as_user "$home/bin/jlink" --add-modules java.base --output "my runtime" &&
    cmp "$home/lib/server/libjvm.so" "$work/my runtime/lib/server/libjvm.so"
}

# Through a link, as when the command is put on the PATH.
compares() {
  as_user ln --symbolic "$home/bin/numagen-bench" bench &&
    logged compare as_user ./bench compare --collectors NumaGen,G1 --numagen-option=-XX:NumaGenLocalHeaps=always \
      --forks 1 --same-output -- -jar "my app.jar" "$NUMERALS" &&
    grep -Eq '"localCollections" : [1-9]' "$work/results/compare.json" && [[ -s $work/results/compare.html ]]
}

runs_benchmark() {
  logged benchmark as_user "$home/bin/numagen-bench" run Quicksort --scale tiny --forks 1 --collectors NumaGen &&
    logs benchmark 'Quicksort.*: ok' &&
    logged targets as_user "$home/bin/numagen-bench" targets StartUp --forks 1 --collectors NumaGen &&
    logs targets 'StartUp.*: ok'
}

takes_another_jdk() {
  logged other-jdk as_user "$home/bin/numagen-bench" compare --jdk "my runtime" --collectors NumaGen --forks 1 \
    --output other.json -- -jar "my app.jar" 1 &&
    ! as_user "$home/bin/numagen-bench" compare --jdk=nowhere -- -jar "my app.jar" 2>"$LOG_DIR/no-jdk.log" &&
    logs no-jdk 'there is no JDK in nowhere'
}

check "release tarball has the right checksum" as_user sha256sum --quiet --check "${tarball##*/}.sha256"
check "release tarball unpacks" unpack
((failed_checks == 0)) || exit_with_verdict

check "release tarball names NumaGen's version and OpenJDK's update" names_versions
check "release tarball has the licences and the source" has_licences_and_source
check "release tarball has only links that resolve inside it" finds_nothing list_stray_links
check "release tarball has no text that names the build's directories" \
  finds_nothing grep --recursive --files-with-matches -I -F -e "$BUILD_DIR" -e "$CACHE_DIR" "$home"
check "release tarball compiles a jar" builds_jar
check "release tarball runs it under NumaGen, with class data sharing" \
  runs_under_numagen tarball "my app.jar" as_user "$home/bin/java" -Xshare:on
check "release tarball: jlink makes an image with the same VM" links_runtime
check "release tarball: the image runs the jar under NumaGen" \
  runs_under_numagen runtime "my app.jar" as_user "$work/my runtime/bin/java"
check "release tarball: numagen-bench compares the jar, with results in the current directory" compares
check "release tarball: numagen-bench runs a benchmark" runs_benchmark
check "release tarball: numagen-bench takes --jdk" takes_another_jdk
check "release tarball: nothing writes into the installation" finds_nothing find "$installed" -newer "$scratch/unpacked"
exit_with_verdict
