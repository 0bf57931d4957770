#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: install-jdk.sh IMAGE LIBJVM DESTINATION
# Copies a JDK image, with the given VM and CDS archives made by that VM.
# Every file is replaced by a rename, so VMs that are running from the destination survive.
set -euo pipefail
source "$(dirname "$0")/common.sh"

(($# == 3)) || die "usage: install-jdk.sh IMAGE LIBJVM DESTINATION"
image=$1 libjvm=$2 destination=$3
server=$destination/lib/server

# dump_archive NAME OPTION...: as OpenJDK's build does it. Only G1 can archive heap objects.
dump_archive() {
  local archive=$server/$1.jsa output
  [[ $archive -nt $server/libjvm.so && $archive -nt $destination/lib/modules ]] && return
  output=$("$destination/bin/java" -Xshare:dump "-XX:SharedArchiveFile=$archive.part" -Xms128M -Xmx128M -XX:+UseG1GC \
    "${@:2}" 2>&1) || die "could not dump $archive:"$'\n'"$output"
  mv --force "$archive.part" "$archive"
}

dump_archives() {
  local suffix=$1
  shift
  dump_archive "classes$suffix" -XX:-UseCompactObjectHeaders "$@"
  dump_archive "classes${suffix}_coh" -XX:+UseCompactObjectHeaders "$@"
}

mkdir -p "$destination"
rsync --recursive --links --perms --times --delete --exclude='/lib/server/libjvm.so' --exclude='/lib/server/*.jsa' \
  "$image/" "$destination/"
rsync --checksum --perms "$libjvm" "$server/libjvm.so"

dump_archives _nocoops -XX:-UseCompressedOops &
dump_archives ""
wait $!
