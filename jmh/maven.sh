#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: maven.sh ARGUMENT...
# Runs Maven on this project, with the JDK in $JDK.
set -euo pipefail
source "$(dirname "$0")/../make/common.sh"

require_jdk "$JDK"
command -v mvn >/dev/null || "$ROOT_DIR/make/install-packages.sh" maven
export JAVA_HOME=$JDK
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED ${MAVEN_OPTS:-}"
exec mvn --batch-mode -Dstyle.color=never --no-transfer-progress "${MAVEN_TRUST[@]}" --file "$ROOT_DIR/jmh/pom.xml" "$@"
