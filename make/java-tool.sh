#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: java-tool.sh GROUP:ARTIFACT:VERSION [VM_OPTION...] MAIN_CLASS ARGUMENT...
# Runs a tool from Maven Central on the boot JDK, so that it works before our own VM does.
set -euo pipefail
source "$(dirname "$0")/common.sh"

boot_jdk=$("$ROOT_DIR/make/boot-jdk.sh")
jars=$("$ROOT_DIR/make/maven-jars.sh" "$1")
exec "$boot_jdk/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$jars/*" "${@:2}"
