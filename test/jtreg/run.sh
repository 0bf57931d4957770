#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: [VM=fastdebug|release] [JOBS=N] run.sh [:quick | :long | DIRECTORY | FILE]...
# Runs NumaGen's jtreg tests, by default the group :quick on the fastdebug VM. Paths are relative to this directory.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"

suite=$ROOT_DIR/test/jtreg
output=$BUILD_DIR/jtreg

selection=()
case ${VM:-fastdebug} in
  fastdebug) test_jdk=$DEBUG_JDK ;;
  release) test_jdk=$JDK selection=('-keywords:!fastdebug') ;;
  *) die "VM must be fastdebug or release, not '$VM'" ;;
esac
require_jdk "$JDK"
require_jdk "$test_jdk"
[[ -d $TREE_DIR/test/lib ]] || die "OpenJDK's source is missing from $TREE_DIR. Run 'make jtreg'."
"$ROOT_DIR/make/fetch-jtreg.sh"

# Every test VM gets these options, and so do its children.
vm_options=(
  -XX:+UseNumaGenGC -XX:+UnlockDiagnosticVMOptions -XX:+NumaGenVerify
  -XX:+WhiteBoxAPI "-Xbootclasspath/a:$output/whitebox"
  -XX:MetaspaceSize=128m # No pause for metadata, which would publish what a test holds to be private.
  --enable-native-access=ALL-UNNAMED "-Djava.library.path=$output/native" -XX:-CreateCoredumpOnCrash
)

# jtreg would compile the libraries again for each test, which takes longer than most tests do.
compile_libraries() {
  local openjdk=$TREE_DIR/test/lib
  rm -rf "$output"/{whitebox,library}
  "$JDK/bin/javac" -nowarn -d "$output/whitebox" -sourcepath "$openjdk" "$openjdk/jdk/test/whitebox/WhiteBox.java"
  "$JDK/bin/javac" -nowarn -d "$output/library" -sourcepath "$openjdk" \
    "$openjdk"/jdk/test/lib/{Asserts,process/ProcessTools,thread/VThreadScheduler,hprof/parser/Reader}.java
  "$JDK/bin/javac" -Xlint:all -Werror -d "$output/library" -cp "$output/whitebox:$output/library" \
    "$suite"/lib/numagen/testlib/*.java
}

compile_native_libraries() {
  local source
  mkdir -p "$output/native"
  for source in "$suite"/*/lib*.c; do
    cc -shared -fPIC -O1 -Wall -Wextra -Wno-unused-parameter -Werror \
      -I"$JDK/include" -I"$JDK/include/linux" -I"$TREE_DIR/src/hotspot/share/include" \
      -o "$output/native/$(basename "$source" .c).so" "$source"
  done
}

run_jtreg() {
  "$JDK/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar "$JTREG_JAR" \
    -testjdk:"$test_jdk" -compilejdk:"$JDK" -agentvm -concurrency:"${JOBS:-$(nproc)}" -timeoutFactor:4 \
    -cpa:"$output/library:$output/whitebox" -nativepath:"$output/native" \
    -javacoption:-Xlint:all,-path -javacoption:-Werror "${vm_options[@]/#/-javaoption:}" -Dtest.release.jdk="$JDK" \
    -workDir:"$output/work" -reportDir:"$output/report" -retain:fail,error -verbose:summary "$@"
}

for name in "${@:-:quick}"; do
  if [[ $name == :* ]]; then
    selection+=("$suite$name")
  else
    [[ -e $suite/$name ]] || die "there is no test or directory '$name' in $suite"
    selection+=("$suite/$name")
  fi
done

step "Compiling the test libraries"
compile_libraries
compile_native_libraries

step "Running jtreg; each test's log is a .jtr file under $output/work"
rm -rf "$output"/{work,report}
run_jtreg "${selection[@]}" | sed --unbuffered -E 's,^Passed: +,PASS jtreg/,; s,^(FAILED|Error): +,FAIL jtreg/,'
