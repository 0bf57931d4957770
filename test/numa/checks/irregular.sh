# SPDX-License-Identifier: GPL-2.0-only
# The irregular machine: CPUs 0-1 are on node 0, which has no memory, 2-3 on node 1 and 4-5 on node 2.
# Node 3 has memory alone.
# shellcheck shell=bash

check_node_without_memory() {
  succeeds "$NUMAGEN" Lifecycle 0 2 4 && lies_on "0=2 2=1 4=2" && reports "1 2 3" local
}

check_node_without_cpus() {
  succeeds "$NUMAGEN" -XX:NumaGenPlacement=node:3 Lifecycle 0 2 && lies_on "0=3 2=3"
}

check_irregular_interleave() {
  succeeds "$NUMAGEN" -XX:NumaGenPlacement=interleave -Dmegabytes=12 Lifecycle 0 && each_holds 18 1,2,3
}

check_memoryless_node_refused() {
  is_refused "$NUMAGEN" -XX:NumaGenPlacement=node:0 -version && says NumaGenPlacement '1,? 2,? 3'
}

full irregular node_without_memory "a thread on a node without memory uses the nearest node"
full irregular node_without_cpus "node:3 puts all data on a node without CPUs"
full irregular irregular_interleave "interleave uses the nodes that have memory"
full irregular memoryless_node_refused "a node without memory is refused, and the valid ones are listed"
