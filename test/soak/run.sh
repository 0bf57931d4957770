#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: [MINUTES=60] [COLLECTOR=NumaGen] [OPTIONS=...] run.sh
# Runs Tomcat with a database and a cache in one VM, and checks that nothing grows after the warm-up.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"

readonly SPARE_MINUTES=5

minutes=${MINUTES:-60}
read -ra options <<<"${OPTIONS:-}"
[[ $minutes =~ ^[1-9][0-9]*$ ]] || die "MINUTES must be a positive integer, not '$minutes'"
require_jdk "$JDK"

jars=$("$ROOT_DIR/make/maven-jars.sh" org.apache.tomcat.embed:tomcat-embed-core:11.0.11 com.h2database:h2:2.3.232 \
  com.github.ben-manes.caffeine:caffeine:3.2.2)

rm -rf "$BUILD_DIR/soak"
mkdir -p "$BUILD_DIR/soak"
cd "$BUILD_DIR/soak"
"$JDK/bin/javac" -Xlint:all,-classfile -Werror -encoding UTF-8 -d classes -cp "$jars/*" "$ROOT_DIR"/test/soak/src/*.java

step "Soaking for $minutes minutes. The VM's log is $PWD/gc.log"
timeout --foreground --verbose --kill-after=10 "$((minutes + SPARE_MINUTES))m" \
  "$JDK/bin/java" "-XX:+Use${COLLECTOR:-NumaGen}GC" -Xmx512m -XX:NativeMemoryTracking=summary -Xlog:gc:gc.log \
  "${options[@]}" -cp "classes:$jars/*" numagen.soak.Soak "$minutes"
