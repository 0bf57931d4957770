# SPDX-License-Identifier: GPL-2.0-only
# The words that checks are written in. `succeeds` and `is_refused` run a command in the guest, and the
# others judge its output, which is in $log.
# shellcheck shell=bash disable=SC2034,SC2154 # The files that run.sh sources share their variables.

MINIMUM_PERCENT_AT_HOME=95
PERCENT_ANSWERED=0 # See "answered" in at-home.awk.
EACH_AT_HOME="0=0 1=1 2=2 3=3"

JAVA="java -Xmx512m -cp /probes -Xbootclasspath/a:/whitebox --enable-native-access=ALL-UNNAMED"
JAVA+=" -XX:+UnlockDiagnosticVMOptions -XX:+WhiteBoxAPI -Xlog:gc,gc+init,gc+stats"
NUMAGEN="$JAVA -XX:+UseNumaGenGC ${VM_FLAGS:-}"
TOUCHED_AT_START="-Xms64m -XX:+AlwaysPreTouch"

complain() {
  echo "  $* (see $log)"
  return 1
}

record() {
  echo "\$ $*" >"$log"
  in_guest "$@" >>"$log"
}

succeeds() {
  record "$@" || complain "the command failed: $(sed -n '2,$p' "$log" | grep -v '^\[.*\]\[info' | head -n 12)"
}

is_refused() {
  record "$@"
  (($? == 1)) && says 'Error occurred during initialization of VM|Could not create the Java Virtual Machine'
}

output() {
  tail -n +2 "$log"
}

# says PATTERN...
says() {
  local pattern
  for pattern in "$@"; do
    grep -qE -- "$pattern" <(output) || complain "no line matches '$pattern'" || return
  done
}

# says_times COUNT PATTERN
says_times() {
  (($(output | grep -cE -- "$2") == $1)) || complain "not exactly $1 lines match '$2'"
}

# reports NODES POLICY: what the VM says at start-up, when it can bind memory.
reports() {
  says "NUMA Nodes: $1\$" "NUMA Placement: $2\$" 'Page Size: [0-9]+[KM]$' && says_times 0 'NUMA binding is off'
}

used_local_heaps() {
  says 'minor_collections: [1-9]'
}

# lies_on "CPU=NODE[,NODE...] ..." [PHASES]: the data of the thread on each CPU is on these nodes.
lies_on() {
  awk -v homes="$1" -v judged="${2:-.}" -v minimum=$MINIMUM_PERCENT_AT_HOME -v answered=$PERCENT_ANSWERED \
    -f "$SUITE_DIR/at-home.awk" "$log"
}

# shows_shares HOMES: prints what `lies_on` does, but demands no share.
shows_shares() {
  awk -v homes="$1" -v judged=. -v minimum=0 -f "$SUITE_DIR/at-home.awk" "$log"
}

# each_holds PERCENT NODE,NODE... [PHASES]
each_holds() {
  awk -v minimum="$1" -v nodes="$2" -v judged="${3:-.}" -f "$SUITE_DIR/spread.awk" "$log" ||
    complain "a node holds under $1%"
}

# none_holds_over PERCENT PHASES
none_holds_over() {
  awk -v minimum=0 -v maximum="$1" -v nodes=0,1,2,3 -v judged="$2" -v answered=$PERCENT_ANSWERED \
    -f "$SUITE_DIR/spread.awk" "$log" || complain "a node holds over $1%, or the census is incomplete"
}

affinities() {
  sed -n 's/^affinity //p' "$log"
}

# may_run_on CPUS...: the affinity of each thread of the probe Affinities, in the order of their start.
may_run_on() {
  [[ $(affinities | xargs) == "$*" ]] || complain "the threads may run on $(affinities | xargs), not $*"
}

# share_out CPUS...: the same in any order, with the arguments sorted.
share_out() {
  [[ $(affinities | sort | xargs) == "$*" ]] || complain "the threads may run on $(affinities | xargs), not $*"
}
