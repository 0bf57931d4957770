#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Prints the home of a JDK that can build OpenJDK 25, installing one if there is none.
set -euo pipefail
source "$(dirname "$0")/common.sh"

CONDA_PREFIX_DIR=$CACHE_DIR/boot-jdk

is_jdk() {
  local home=$1 versions=$2
  [[ -x $home/bin/javac ]] && grep -Eqs "^JAVA_VERSION=\"($versions)[.\"-]" "$home/release"
}

exit_if_found() {
  local version home
  for version in 25 24; do
    for home in /usr/lib/jvm/* "$CONDA_PREFIX_DIR/lib/jvm"; do
      if is_jdk "$home" "$version"; then
        realpath "$home"
        exit
      fi
    done
  done
}

if [[ -n ${BOOT_JDK:-} ]]; then
  is_jdk "$BOOT_JDK" '24|25' || die "BOOT_JDK=$BOOT_JDK is not the home of a JDK 24 or 25."
  realpath "$BOOT_JDK"
  exit
fi

exit_if_found

if apt-cache show openjdk-25-jdk-headless 2>/dev/null | grep '^Filename:' >/dev/null; then
  "$ROOT_DIR/make/install-packages.sh" openjdk-25-jdk-headless
elif conda=$(command -v micromamba || command -v mamba || command -v conda); then
  step "Installing a boot JDK from conda-forge"
  "$conda" create --yes --prefix "$CONDA_PREFIX_DIR" --override-channels --channel conda-forge openjdk=25 >&2 ||
    step "conda-forge did not deliver openjdk 25"
fi

exit_if_found
die "no JDK 24 or 25 is in /usr/lib/jvm, and neither apt nor conda could install one." \
  "Unpack one anywhere and pass BOOT_JDK=/its/home, or install micromamba."
