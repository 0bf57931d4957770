# SPDX-License-Identifier: GPL-2.0-only
# The placement policies, on the regular machine.
# shellcheck shell=bash

check_local() {
  succeeds "$NUMAGEN" Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME" &&
    reports "0 1 2 3" local && says 'Page Size: 4K' && used_local_heaps
}

check_local_heaps_always() {
  succeeds "$NUMAGEN" -XX:NumaGenLocalHeaps=always Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME" &&
    says 'major_collections: [1-9]'
}

check_local_heaps_never() {
  succeeds "$NUMAGEN" -XX:NumaGenLocalHeaps=never Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME"
}

check_huge_pages() {
  succeeds "$NUMAGEN" -XX:+UseTransparentHugePages Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME" &&
    says 'Page Size: 2M' 'AnonHugePages: +[1-9][0-9]{4,} kB'
}

check_pretouched_heap() {
  succeeds "$NUMAGEN" -Xms512m -XX:+AlwaysPreTouch Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME"
}

# The stock collectors are measured for comparison, so their checks only demand figures. A heap of
# full size from the start spares their fresh data an early pause.
measure_stock_collector() {
  succeeds "$JAVA" "$1" -XX:+UseNUMA -Xms512m Lifecycle 0 1 2 3 && shows_shares "$EACH_AT_HOME"
}

check_figures_of_g1() {
  measure_stock_collector -XX:+UseG1GC
}

check_figures_of_parallel() {
  measure_stock_collector -XX:+UseParallelGC
}

check_figures_of_zgc() {
  measure_stock_collector -XX:+UseZGC
}

# One thread, because four with local placement would also fill the nodes evenly.
check_interleave() {
  succeeds "$NUMAGEN" -XX:NumaGenPlacement=interleave -Dmegabytes=12 Lifecycle 1 && each_holds 12 0,1,2,3 &&
    reports "0 1 2 3" interleave
}

check_one_node() {
  succeeds "$NUMAGEN" -XX:NumaGenPlacement=node:2 Lifecycle 0 3 && lies_on "0=2 3=2" && reports "0 1 2 3" node:2
}

check_remote() {
  succeeds "$NUMAGEN" -XX:NumaGenPlacement=remote Lifecycle 0 1 2 3 && lies_on "0=1,2,3 1=0,2,3 2=0,1,3 3=0,1,2" &&
    reports "0 1 2 3" remote
}

# left_to_first_touch [FLAG]: any of the VM's threads may be the first to touch a page, so all are kept on one node.
left_to_first_touch() {
  succeeds taskset -c 2 "$NUMAGEN" -XX:NumaGenPlacement=kernel "$@" Lifecycle 2 && lies_on 2=2 &&
    says 'NUMA Nodes: 0 1 2 3$' 'NUMA Placement: kernel$' 'Mappings with a policy: 0$'
}

# The side tables take 7% of the heap's size, and a program without a full pause needs few of their pages.
check_kernel_leaves_tables_untouched() {
  local placement resident=()
  for placement in local kernel; do
    succeeds "$NUMAGEN" "-XX:NumaGenPlacement=$placement" -Xms512m -XX:+AlwaysPreTouch Footprint || return
    resident+=("$(output | awk '$1 == "Rss:" { print int($2 / 1024) }')")
  done
  ((resident[1] < resident[0] + 10)) || complain "${resident[1]} MB are resident, against ${resident[0]} MB with local"
}

check_large_pages() {
  succeeds with-large-pages 256 "$NUMAGEN" -XX:+UseLargePages -Xms256m -Xmx256m Lifecycle 0 1 2 3 &&
    says 'Page Size: 2M' && lies_on "$EACH_AT_HOME"
}

check_large_pages_change_node() {
  succeeds with-large-pages 256 "$NUMAGEN" -XX:+UseLargePages -Xmx128m Hoarder 0 1 2 3 && says 'Page Size: 2M' &&
    lies_on "$EACH_AT_HOME"
}

# The heap has 128 granules. Migration would make lookups of its own.
check_large_pages_lookups() {
  succeeds with-large-pages 256 "$NUMAGEN" -XX:+UseLargePages -XX:+AlwaysPreTouch -Xms256m -Xmx256m -Xlog:gc+numa=trace \
    -XX:-NumaGenMigration Hoarder 0 1 2 3 && says 'where 128 pages are$' &&
    says_times "$(output | grep -cE '\]\[gc +\] GC\([0-9]+\) Pause')" 'Asking the kernel where'
}

check_local_with_autonuma() {
  succeeds with-autonuma "$NUMAGEN" Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME"
}

check_unknown_node() {
  is_refused "$NUMAGEN" -XX:NumaGenPlacement=node:7 -version && says NumaGenPlacement '0,? 1,? 2,? 3'
}

check_moving_thread() {
  succeeds "$NUMAGEN" Wanderer 0 3 1 2 && lies_on "$EACH_AT_HOME" && used_local_heaps
}

check_moving_thread_without_local_heap() {
  succeeds "$NUMAGEN" -XX:NumaGenLocalHeaps=never Wanderer 0 3 1 2 && lies_on "$EACH_AT_HOME"
}

core regular local "each thread's data stays on its node"
full regular figures_of_g1 "the same figures for G1 with -XX:+UseNUMA"
full regular figures_of_parallel "the same figures for Parallel with -XX:+UseNUMA"
full regular figures_of_zgc "the same figures for ZGC with -XX:+UseNUMA"
full regular local_heaps_always "data stays on its node with local heaps forced on"
full regular local_heaps_never "data stays on its node without local heaps"
full regular huge_pages "data stays on its node with huge pages"
full regular pretouched_heap "data stays on its node in a heap that was touched at start-up"
full regular local_with_autonuma "data stays on its node with NUMA balancing on"
core regular interleave "interleave spreads one thread's data over all nodes"
core regular one_node "node:2 puts all data on node 2"
full regular remote "remote puts each thread's data on another node"
full regular kernel "kernel binds nothing, and data is local by first touch" left_to_first_touch
full regular kernel_leaves_tables_untouched "kernel touches no side table at start-up"
full regular kernel_with_use_numa "kernel is not turned into interleaving by -XX:+UseNUMA" left_to_first_touch -XX:+UseNUMA
full regular large_pages "data stays on its node with explicit large pages"
full regular large_pages_change_node "explicit large pages move with their granule to another node"
full regular large_pages_lookups "a pause asks where all explicit large pages lie in one system call"
core regular unknown_node "an unknown node is refused, and the valid ones are listed"
core regular moving_thread "a local heap follows its thread, even when moved in mid-allocation"
full regular moving_thread_without_local_heap "memory follows a thread that has no local heap"
