#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: library-licences.sh DIRECTORY
# Lists the libraries in numagen-bench's jars with their licences, and unpacks the licence and notice files of each.
# In the merged jars, these files overwrite each other.
set -euo pipefail
source "$(dirname "$0")/common.sh"

(($# == 1)) || die "usage: library-licences.sh DIRECTORY"
destination=$(realpath -m "$1")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The phase compiles nothing here, but lets one module find the other.
"$ROOT_DIR/jmh/maven.sh" "-Doutput.root=$scratch" -Dmaven.main.skip -Dmaven.resources.skip compile \
  org.apache.maven.plugins:maven-dependency-plugin:3.8.1:unpack-dependencies -DincludeScope=runtime \
  '-Dmdep.unpack.includes=**/LICENSE*,**/NOTICE*,THIRD-PARTY' -Dmdep.useSubDirectoryPerArtifact \
  "-DoutputDirectory=$destination" \
  org.codehaus.mojo:license-maven-plugin:2.7.1:aggregate-add-third-party -Dlicense.excludedScopes=test \
  -Dlicense.excludedGroups=org.numagen "-Dlicense.outputDirectory=$scratch" >"$scratch/maven.log" 2>&1 ||
  die "Maven could not collect the libraries' licences:"$'\n'"$(tail -n 20 "$scratch/maven.log")"

find "$destination" -type d -empty -delete
cp "$scratch/THIRD-PARTY.txt" "$destination/"
