# SPDX-License-Identifier: GPL-2.0-only
# Data follows its users. The probe SteadyUse explains its arguments.
# shellcheck shell=bash disable=SC2034,SC2154 # The files that run.sh sources share their variables.

TABLE_BYTES=$((48 << 20))

# The kernel's balancer unmaps pages to see who uses them, and move_pages has no answer for those.
ENOUGH_ANSWERS=50

# The balancer moves an unbound huge page to whichever CPU touches it first. Emulated CPUs take turns, so that is
# any that has a single row there. It also passes over a mapping in which it has lately seen no use, for as many scans
# as the process has threads, so the checks that need its help make it scan quickly.
declare -A PREFIX_OF=([plain]="" [balancer]=with-autonuma [docker]=$DOCKER
  [docker_balancer]="with-small-pages with-quick-scans with-autonuma $DOCKER")
declare -A WORDS_FOR=([plain]="" [balancer]=", with NUMA balancing" [docker]=", with Docker's denials"
  [docker_balancer]=", with Docker's denials and NUMA balancing")

# migrates SETUP ARGUMENT...
migrates() {
  succeeds "${PREFIX_OF[$1]}" "$NUMAGEN" -Xlog:gc+numa "${@:2}" && says 'NUMA Migration: on$' &&
    { [[ $1 != docker* ]] || says 'NUMA binding is off' 'NUMA page lookup is off'; }
}

# in_time PHASE[|PHASE...]
in_time() {
  local phase
  output | sed -n 's/^Goal of/  goal of/p'
  for phase in ${1//|/ }; do
    says "^Goal of $phase reached" || return
  done
}

# ends_on PERCENT HOMES PHASES
ends_on() {
  PERCENT_ANSWERED=$ENOUGH_ANSWERS MINIMUM_PERCENT_AT_HOME=$1 lies_on "$2" "^($3)\$"
}

# The probe's goal is 90% of all the data. One part may have less, since the chunks at its ends are mixed.
comes_home() {
  ends_on 80 "$EACH_AT_HOME" "$1" && in_time "$1"
}

is_spread() {
  PERCENT_ANSWERED=$ENOUGH_ANSWERS none_holds_over 35 "^$1\$" && in_time "$1"
}

# moved_under BYTES
moved_under() {
  local moved
  says 'followed_bytes: [0-9]+$' 'spread_bytes: [0-9]+$' || return
  moved=$(output | awk '/ (followed|spread)_bytes: / { sum += $NF } END { printf "%d", sum }')
  ((moved < $1)) || complain "$moved bytes were moved"
}

# parts_follow SHAPE ORIGIN SETUP
parts_follow() {
  migrates "$3" SteadyUse "$1" "$2" parts:home && comes_home parts
}

# real_parts_follow SHAPE SETUP: real code takes a while to be compiled under emulation, and does more than read.
real_parts_follow() {
  migrates "$2" -Dpatience=90 -cp "/probes:$GUEST_LUCENE_JAR" SteadyUse "$1" loader parts:home && comes_home parts
}

check_parts_follow() {
  parts_follow table loader plain && says 'Migration moved ' 'followed_bytes: [1-9]'
}

swapped_parts_follow() {
  migrates "$1" SteadyUse table loader parts:home swapped:home && comes_home 'parts|swapped'
}

common_data_spreads() {
  migrates "$1" SteadyUse table loader all:spread && is_spread all
}

own_data_stays() {
  # The balancer moves unbound pages to the workers of a pause, and needs time to bring them back.
  local seconds=12
  [[ $1 != docker_balancer ]] || seconds=30
  # What may rightly move is each reader's first chunk, which it took before it was bound, and the VM's start-up data.
  migrates "$1" SteadyUse table own "parts:$seconds" && ends_on 95 "$EACH_AT_HOME" parts && moved_under $((3 << 20))
}

check_swept_array() {
  migrates plain SteadyUse array loader parts:spread && is_spread parts
}

check_swept_array_balancer() {
  succeeds with-quick-scans with-autonuma "$NUMAGEN" -Xlog:gc+numa SteadyUse array loader parts:home &&
    says 'NUMA Migration: on$' && comes_home parts
}

# data_follows_thread ORIGIN SETUP
data_follows_thread() {
  migrates "$2" SteadyUse table "$1" parts:home moved:home && comes_home 'parts|moved'
}

# What node 1 has no room for stays on node 0, and does not hold up the other parts.
# The free chunks in its pool have spilled to another node, and are no room.
check_full_node_refuses() {
  succeeds with-exhausted-node 1 "$NUMAGEN" -Xlog:gc+numa -Xms192m -Xmn24m -DgarbageOn=1 SteadyUse table loader parts:20 &&
    ends_on 80 "0=0 1=0,1 2=2 3=3" parts && says 'Migration refused ' 'refused_bytes: [1-9]' &&
    says_times 0 'Pause Full' && moved_under "$TABLE_BYTES"
}

# displaces_cache PERCENT SHAPE ORIGIN [COMMAND_PREFIX...]: node 1 is full of clean page cache. The kernel would
# sooner take a page from another node than drop any of that, so the reader's data arrives only if the VM insists.
displaces_cache() {
  succeeds with-cached-node 1 "${@:4}" "$NUMAGEN" -Xlog:gc+numa -Dpatience=90 SteadyUse "$2" "$3" "parts:$1%" &&
    ends_on "$1" "$EACH_AT_HOME" parts && in_time parts && says_times 0 'Pause Full'
}

check_migration_off() {
  succeeds "$NUMAGEN" -XX:-NumaGenMigration SteadyUse table loader parts:16 && says 'NUMA Migration: off$' &&
    ends_on 95 "0=0 1=0 2=0 3=0" parts && moved_under 1
}

# measure_peer COLLECTOR SETUP SHAPE ORIGIN PHASE...: demands only figures.
measure_peer() {
  local phases=("${@:5}") judged
  judged=$(IFS='|' && echo "^(${phases[*]})\$")
  succeeds "${PREFIX_OF[$2]}" "$JAVA" "-XX:+Use$1GC" -XX:+UseNUMA -Xms512m SteadyUse "$3" "$4" "${phases[@]/%/:30}" &&
    PERCENT_ANSWERED=1 MINIMUM_PERCENT_AT_HOME=0 lies_on "$EACH_AT_HOME" "$judged" &&
    PERCENT_ANSWERED=1 none_holds_over 100 "$judged"
}

# in_setups "SETUP..." NAME TITLE COMMAND...: declares a check for each set-up, which the command gets last.
in_setups() {
  local setup name
  for setup in $1; do
    name=$2_$setup
    full regular "${name%_plain}" "$3${WORDS_FOR[$setup]}" "${@:4}" "$setup"
  done
}

declare_peers() {
  local collector setup name title
  for collector in G1 Parallel Z; do
    for setup in plain balancer; do
      name=${collector/Z/zgc}_$setup
      name=${name%_plain}
      title="figures for ${collector/Z/ZGC}${WORDS_FOR[$setup]}: $2"
      peer regular "$1_of_${name,,}" "$title" measure_peer "$collector" "$setup" "${@:3}"
    done
  done
}

EVERY_SETUP="plain balancer docker docker_balancer"

core regular parts_follow "each part of a table that one thread has loaded moves to its reader"
in_setups "$EVERY_SETUP" swapped_parts "parts move to their readers, and again after a swap" swapped_parts_follow
in_setups "$EVERY_SETUP" common_data "a table that all threads read is spread" common_data_spreads
in_setups "$EVERY_SETUP" own_data "data that its builder uses stays" own_data_stays
full regular swept_array "an array that is swept in four parts is spread"
full regular swept_array_balancer "each part of an array moves to its sweeper, with NUMA balancing"
in_setups plain young_parts "parts that are still young move to their readers" parts_follow table young
in_setups "plain docker" large_rows "arrays of 1 MB move to their readers" parts_follow arrays loader
in_setups "plain docker" moved_thread "public data follows a thread that is moved" data_follows_thread own
in_setups plain moved_thread_private "private data follows a thread that is moved" data_follows_thread private
in_setups "plain docker" map "a ConcurrentHashMap's shards move to their readers" real_parts_follow map
in_setups "plain docker" smvm "a sparse matrix's rows move to the threads that multiply them" real_parts_follow smvm
in_setups "plain docker" lucene "Lucene indexes in the heap move to the threads that scan them" real_parts_follow lucene
full regular full_node_refuses "a full node refuses data, and the others still get theirs"
full regular cached_node "a part moves to a node that is full of page cache" displaces_cache 90 table loader
full regular cached_node_own_data "data that spilled from a node full of page cache comes home" \
  displaces_cache 95 table own
full regular cached_node_large_rows "so do private arrays of 1 MB, on small pages" \
  displaces_cache 95 arrays private with-small-pages
full regular migration_off "-XX:-NumaGenMigration leaves data where it was loaded"

declare_peers swapped_parts "each reader has a part, and then they swap" table loader parts swapped
declare_peers common_data "all threads read one table" table loader all
declare_peers own_data "each thread uses what it has built" table own parts
declare_peers swept_array "an array is swept in four parts" array loader parts
