#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
# Usage: [VM=fastdebug|release] [SEED=N] [OPTIONS=...] run.sh [quick | full [MINUTES]]
# Runs the graph mutator and the jcstress tests under the VM options in configurations.txt, and any further ones.
# shellcheck disable=SC2317 # Functions are called by name.
set -euo pipefail
source "$(dirname "$0")/../../make/common.sh"

suite=$ROOT_DIR/test/stress
output=$BUILD_DIR/stress
mode=${1:-quick}
minutes=${2:-${MINUTES:-30}}
seed=${SEED:-1}
vm=${VM:-fastdebug}

readonly MUTATOR_THREADS=4 QUICK_CONFIGURATIONS=15 HANG_SECONDS=600

[[ $mode == quick || $mode == full ]] || die "the first argument must be quick or full, not '$mode'"
[[ $minutes =~ ^[1-9][0-9]*$ ]] || die "the minutes must be a positive integer, not '$minutes'"
[[ $seed =~ ^(0|[1-9][0-9]*)$ ]] || die "SEED must be a natural number, not '$seed'"

defaults=(
  -XX:+UseNumaGenGC -XX:+UnlockDiagnosticVMOptions -XX:-CreateCoredumpOnCrash
  -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=1m
)
read -ra further_options <<<"${OPTIONS:-}"
defaults+=("${further_options[@]}")
mapfile -t configurations < <(grep -v '^#' "$suite/configurations.txt")
case $vm in
  fastdebug)
    test_jdk=$DEBUG_JDK
    defaults+=(-XX:+NumaGenVerify)
    ;;
  release) # Without the verifier, races run at full speed. This VM has none of the ALot flags.
    test_jdk=$JDK
    output+=-release
    mapfile -t configurations < <(printf '%s\n' "${configurations[@]}" | grep -v ALot)
    ;;
  *) die "VM must be fastdebug or release, not '$vm'" ;;
esac
require_jdk "$JDK"
require_jdk "$test_jdk"

# The specimens are compiled within their first few calls, and the caller waits for that.
mutator_options=(
  "-agentpath:$output/libMutator.so" --enable-native-access=ALL-UNNAMED -XX:CompileCommand=quiet
  '-XX:CompileCommand=CompileThresholdScaling,numagen.mutator.SpecimenTemplate*::*,0.005'
  '-XX:CompileCommand=BackgroundCompilation,numagen.mutator.SpecimenTemplate*::*,false'
)

compile() {
  "$JDK/bin/javac" -Xlint:all -Werror -d "$output/classes" "$suite"/mutator/numagen/mutator/*.java
  cc -shared -fPIC -O1 -Wall -Wextra -Wno-unused-parameter -Werror -I"$JDK/include" -I"$JDK/include/linux" \
    -o "$output/libMutator.so" "$suite/mutator/libMutator.c"
  # The lint is for our sources, not for the harness that jcstress generates from them.
  "$JDK/bin/javac" -Xlint:all -Werror -proc:none -d "$output/classes" -cp "$jcstress/*" "$suite"/jcstress/numagen/jcstress/*.java
  "$JDK/bin/javac" -nowarn -proc:full -d "$output/classes" -cp "$jcstress/*" "$suite"/jcstress/numagen/jcstress/*.java
}

# logged LOG PATTERN COMMAND...: the command must succeed and print the pattern.
logged() {
  local log=$output/$1.log pattern=$2
  shift 2
  if (cd "$output" && timeout --kill-after=10 "$HANG_SECONDS" "$@") >"$log" 2>&1 && grep -qE "$pattern" "$log"; then
    return 0
  fi
  tail -n 30 "$log" >&2
  echo "The whole output is in $log. The command was: $*" >&2
  return 1
}

# mutate LOG SECONDS OPTION...
mutate() {
  local log=$1 seconds=$2 evidence='minor_collections: [1-9]' threads=$MUTATOR_THREADS
  shift 2
  [[ ! $* =~ -Dthreads=([0-9]+) ]] || threads=${BASH_REMATCH[1]}
  [[ ! $* =~ NumaGenLocalHeaps=(adaptive|never) ]] || evidence='agreed with the model'
  [[ ! "$* ${OPTIONS:-}" =~ StressMarking ]] || evidence='old_markings: [1-9]'
  [[ ! "$* ${OPTIONS:-}" =~ StressMigration ]] || evidence='spread_bytes: [1-9]'
  [[ ! $* =~ -DslowEvery ]] || evidence='regained_bytes: [1-9]'
  # A busy machine may need longer to show the evidence. A run that fails is never repeated.
  for seconds in "$seconds" $((4 * seconds)); do
    logged "$log" 'agreed with the model' "$test_jdk/bin/java" "${defaults[@]}" "${mutator_options[@]}" "$@" \
      -Xlog:gc+stats -cp "$output/classes" numagen.mutator.GraphMutator "$seed" "$threads" "$seconds" || return
    ! grep -qE "$evidence" "$output/$log.log" || return 0
  done
  echo "After $seconds s, $output/$log.log still has no line '$evidence'" >&2
  return 1
}

# race LOG MILLISECONDS OPTION...
race() {
  local log=$1 milliseconds=$2
  shift 2
  logged "$log" 'Results: ([1-9][0-9]*) planned; \1 passed' \
    "$test_jdk/bin/java" -cp "$output/classes:$jcstress/*" org.openjdk.jcstress.Main \
    -f 1 -fsm 1 -iters 1 -time "$milliseconds" -sc false -af NONE -pth false -hs 40 -r "$output/$log" \
    -jvmArgs "${defaults[*]} $*"
}

# run_configuration INDEX PROGRAM DURATION
run_configuration() {
  local words
  read -r -a words <<<"${configurations[$1 % ${#configurations[@]}]}"
  local name=$2-${words[0]}-seed-$seed
  check "stress/$name" "$2" "$name" "$3" "${words[@]:1}"
}

run_quick() {
  local index
  for ((index = 0; index < QUICK_CONFIGURATIONS; index++, seed++)); do
    run_configuration "$index" mutate 2
  done
  run_configuration 0 race 300
}

run_full() {
  local index deadline=$((SECONDS + 60 * minutes))
  for ((index = 0; SECONDS < deadline; index++, seed++)); do
    run_configuration "$index" mutate 30
    run_configuration "$index" race 1500
  done
}

jcstress=$("$ROOT_DIR/make/maven-jars.sh" org.openjdk.jcstress:jcstress-core:0.16)
rm -rf "$output"
compile
"run_$mode"
exit_with_verdict
