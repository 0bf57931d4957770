#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Makes sure that $JTREG_JAR exists. Debian 12's jtreg is too old for OpenJDK 25; Debian 13's is self-contained.
set -euo pipefail
source "$(dirname "$0")/common.sh"

[[ -f $JTREG_JAR ]] || lock jtreg
[[ ! -f $JTREG_JAR ]] || exit 0
[[ -z ${JT_HOME:-} ]] || die "JT_HOME=$JT_HOME has no lib/jtreg.jar."

step "Downloading jtreg"
scratch=$CACHE_DIR/jtreg.part
rm -rf "$scratch" "$CACHE_DIR/jtreg"
mkdir "$scratch"
"$ROOT_DIR/make/trixie-apt.sh" apt-get update >&2
(cd "$scratch" && "$ROOT_DIR/make/trixie-apt.sh" apt-get download jtreg8 >&2) ||
  die "could not download Debian's package jtreg8. Check the network, or pass JT_HOME=/a/jtreg/8.2.1/or/later."
dpkg-deb --extract "$scratch"/jtreg8_*.deb "$scratch/files"
mv "$scratch/files" "$CACHE_DIR/jtreg"
rm -r "$scratch"
