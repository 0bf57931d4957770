# SPDX-License-Identifier: GPL-2.0-only
# How each program is run. `program_NAME VM_FLAG...` works in the current directory, which is empty,
# and prints the program's answers.
# shellcheck shell=bash

SUITE_DIR=$ROOT_DIR/test/programs
OUTPUT_DIR=$BUILD_DIR/programs
DRIVERS_DIR=$OUTPUT_DIR/drivers
SOURCES_DIR=$OUTPUT_DIR/sources

# A VM that hangs must fail its check rather than stop the suite.
with_time_limit() {
  timeout --foreground --verbose --kill-after=10 "${TIME_LIMIT:-900}" "$@"
}

# maven_build DIRECTORY MAVEN_OPTION...
maven_build() {
  JAVA_HOME=$JDK MAVEN_SKIP_RC=1 with_time_limit \
    mvn --batch-mode "${MAVEN_TRUST[@]}" --file "$SUITE_DIR/pom.xml" -Doutput="$1" "${@:2}" package
}

build_drivers() {
  local jar=$DRIVERS_DIR/drivers.jar log=$OUTPUT_DIR/drivers.log
  [[ -f $jar && -z $(find "$SUITE_DIR/src" "$SUITE_DIR/pom.xml" -newer "$jar") ]] && return
  command -v mvn >/dev/null || "$ROOT_DIR/make/install-packages.sh" maven
  step "Building the drivers"
  rm -rf "$DRIVERS_DIR"
  mkdir -p "$DRIVERS_DIR"
  maven_build "$DRIVERS_DIR" &>"$log" || {
    rm -f "$jar"
    die "Maven could not build the drivers:"$'\n'"$(tail -n 30 "$log")"
  }
}

unpack_java_base() {
  [[ -f $JDK/lib/src.zip ]] || die "javac's input is missing: $JDK has no lib/src.zip"
  rm -rf "$SOURCES_DIR"
  unzip -q "$JDK/lib/src.zip" 'java.base/*' -d "$SOURCES_DIR"
}

# run_driver CLASS VM_FLAG...
run_driver() {
  with_time_limit "$JDK/bin/java" -Xmx256m "${@:2}" -cp "$DRIVERS_DIR/*" "$1"
}

program_javac() {
  local flags=(-Xmx1g "$@")
  with_time_limit "$JDK/bin/javac" "${flags[@]/#/-J}" -g -nowarn -proc:none --system none \
    --module-source-path "$SOURCES_DIR" --module java.base -d classes >&2 &&
    find classes -name '*.class' -exec sha256sum {} + | sort --key=2 &&
    rm -r classes
}

program_maven() {
  MAVEN_OPTS="-Xmx256m $*" maven_build "$PWD/target" >&2 && sha256sum target/drivers.jar
}

program_h2() {
  run_driver H2Bank "$@"
}

program_lucene() {
  run_driver LuceneIndex --enable-native-access=ALL-UNNAMED "$@"
}

program_garbage() {
  run_driver PrivateGarbage -Xms256m "$@"
}
