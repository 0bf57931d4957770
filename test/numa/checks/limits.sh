# SPDX-License-Identifier: GPL-2.0-only
# What numactl, cpusets and a lack of memory allow. Nodes 0 and 2 are nearest to each other, as are 1 and 3.
# shellcheck shell=bash

check_membind() {
  succeeds numactl --membind=2,3 "$NUMAGEN" Lifecycle 0 1 2 3 && lies_on "0=2 1=3 2=2 3=3" && reports "2 3" local
}

check_membind_to_one_node() {
  succeeds numactl --cpunodebind=0 --membind=1 "$NUMAGEN" Lifecycle 0 && lies_on 0=1 && says 'NUMA Nodes: 1$'
}

check_cpunodebind() {
  succeeds numactl --cpunodebind=1,2 "$NUMAGEN" Lifecycle 1 2 && lies_on "1=1 2=2"
}

check_numactl_interleave() {
  succeeds numactl --interleave=1,2 "$NUMAGEN" -Dmegabytes=12 Lifecycle 0 && each_holds 30 1,2 && lies_on 0=1,2 &&
    says 'NUMA Placement: interleave$'
}

check_numactl_preferred() {
  succeeds numactl --preferred=3 "$NUMAGEN" Lifecycle 0 && lies_on 0=3 && says 'NUMA Placement: node:3$'
}

check_numactl_localalloc() {
  succeeds numactl --localalloc "$NUMAGEN" Lifecycle 0 3 && lies_on "0=0 3=3" && reports "0 1 2 3" local
}

check_flag_overrides_numactl() {
  succeeds numactl --preferred=3 "$NUMAGEN" -XX:NumaGenPlacement=local Lifecycle 0 && lies_on 0=0
}

# QEMU cannot leave holes in the node ids, but a cpuset can.
check_sparse_cpuset() {
  succeeds in-cpuset 1,3 1,3 "$NUMAGEN" Lifecycle 1 3 && lies_on "1=1 3=3" && reports "1 3" local
}

check_cpuset_without_own_memory() {
  succeeds in-cpuset 0-1 2-3 "$NUMAGEN" Lifecycle 0 1 && lies_on "0=2 1=3" && reports "2 3" local
}

check_forbidden_node() {
  is_refused in-cpuset 1,3 1,3 "$NUMAGEN" -XX:NumaGenPlacement=node:2 -version && says NumaGenPlacement '1,? 3'
}

# spills_to NODE [COMMAND_PREFIX...]: the thread on node 1 keeps 144 MB, more than that node has free.
# The margins are wide, since the kernel holds back tens of megabytes, and how many depends on what ran before.
spills_to() {
  succeeds with-full-node 1 140 "${@:2}" "$NUMAGEN" -Dmegabytes=64 Lifecycle 1 &&
    each_holds 10 "1,$1" fresh && lies_on "1=1,$1"
}

check_full_node() {
  spills_to 3
}

check_full_node_in_cpuset() {
  spills_to 2 in-cpuset 0-3 0-2
}

check_full_node_with_membind() {
  spills_to 2 numactl --membind=0-2
}

check_heap_on_one_node() {
  succeeds "$NUMAGEN" -Xmx128m Hoarder 0 1 2 3 && shows_shares "$EACH_AT_HOME"
}

full regular membind "numactl --membind: data lies on the nearest allowed node"
full regular membind_to_one_node "numactl --membind to one node, away from the CPUs"
full regular cpunodebind "numactl --cpunodebind: data stays on its node"
full regular numactl_interleave "numactl --interleave is honoured"
full regular numactl_preferred "numactl --preferred is honoured"
full regular numactl_localalloc "numactl --localalloc is the default placement"
full regular flag_overrides_numactl "an explicit policy overrides numactl --preferred"
core regular sparse_cpuset "a cpuset with nodes 1 and 3 only: data stays on its node"
full regular cpuset_without_own_memory "a cpuset without its CPUs' nodes: data lies on the nearest allowed one"
full regular forbidden_node "a node outside the cpuset is refused, and the allowed ones are listed"
full regular full_node "a full node spills to the nearest one"
full regular full_node_in_cpuset "a full node spills to the nearest one in the cpuset"
full regular full_node_with_membind "a full node spills to the nearest one that numactl --membind allows"
full regular heap_on_one_node "one thread can use the heap that threads on other nodes have left"
