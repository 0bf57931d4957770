#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: maven-jars.sh GROUP:ARTIFACT:VERSION...
# Prints a directory of the cache that holds these artifacts and their dependencies, fetching them the first time.
set -euo pipefail
source "$(dirname "$0")/common.sh"

(($# > 0)) || die "usage: maven-jars.sh GROUP:ARTIFACT:VERSION..."
for artifact in "$@"; do
  [[ $artifact =~ ^[^:]+:[^:]+:[^:]+$ ]] || die "'$artifact' is not of the form GROUP:ARTIFACT:VERSION"
done

print_pom() {
  local artifact group name version
  echo '<project><modelVersion>4.0.0</modelVersion>'
  echo '<groupId>numagen</groupId><artifactId>jars</artifactId><version>1</version><dependencies>'
  for artifact in "$@"; do
    IFS=: read -r group name version <<<"$artifact"
    echo "<dependency><groupId>$group</groupId><artifactId>$name</artifactId><version>$version</version></dependency>"
  done
  echo '</dependencies></project>'
}

jars=$CACHE_DIR/maven/$(sha256sum <<<"$*" | cut -c1-12)
[[ -d $jars ]] || lock maven
if [[ ! -d $jars ]]; then
  command -v mvn >/dev/null || "$ROOT_DIR/make/install-packages.sh" maven
  step "Fetching $*"
  rm -rf "$jars.part"
  mkdir -p "$jars.part"
  print_pom "$@" >"$jars.part/pom.xml"
  mvn --batch-mode --quiet --file "$jars.part/pom.xml" -DincludeScope=runtime -DoutputDirectory="$jars.part" \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies >"$jars.part/maven.log" 2>&1 ||
    die "Maven could not fetch $*:"$'\n'"$(<"$jars.part/maven.log")"
  mv "$jars.part" "$jars"
fi
echo "$jars"
