# SPDX-License-Identifier: GPL-2.0-only
# System call filters that end the process, where a container's would return an error.
# shellcheck shell=bash

# What systemd's SystemCallFilter=~@resources forbids.
RESOURCES=ioprio_set,mbind,migrate_pages,move_pages,sched_setaffinity,sched_setattr,sched_setparam
RESOURCES+=,sched_setscheduler,set_mempolicy,setpriority,setrlimit
SYSTEMD="in-sandbox --kill $RESOURCES"

FORBIDDEN='NUMA binding is off: a system call filter forbids it\. Memory goes to the node that first touches it$'

# The statistics come at exit.
survives_without_libnuma() {
  succeeds "$@" && says '^libnuma is not loaded$' 'minor_collections: '
}

# A VM that had tried the calls would say that they are forbidden.
needs_no_calls() {
  survives_without_libnuma "$@" && says_times 0 'system call filter'
}

gives_up_binding() {
  survives_without_libnuma "$@" && says_times 1 "$FORBIDDEN" && says 'NUMA Placement: kernel$'
}

shows_status() {
  says '^Node +Chunks '
}

check_filter_on_one_node() {
  needs_no_calls "$SYSTEMD" "$NUMAGEN" Filtered GC.numagen && shows_status &&
    needs_no_calls "$SYSTEMD" "$NUMAGEN" -XX:NumaGenPlacement=interleave "$TOUCHED_AT_START" Filtered &&
    needs_no_calls "$NUMAGEN" Filtered
}

check_filter_in_cpuset_of_one_node() {
  needs_no_calls in-cpuset 0-3 2 "$SYSTEMD" "$NUMAGEN" "$TOUCHED_AT_START" Filtered GC.numagen && shows_status &&
    says 'NUMA Nodes: 2$'
}

check_filter_with_kernel() {
  needs_no_calls "$SYSTEMD" "$NUMAGEN" -XX:NumaGenPlacement=kernel "$TOUCHED_AT_START" Filtered GC.numagen &&
    shows_status && says 'NUMA Nodes: 0 1 2 3$' && needs_no_calls "$NUMAGEN" -XX:NumaGenPlacement=kernel Filtered
}

check_filter() {
  gives_up_binding "$SYSTEMD" "$NUMAGEN" Filtered GC.numagen && shows_status
}

check_filter_of_one_call() {
  gives_up_binding in-sandbox --kill sched_setaffinity "$NUMAGEN" "$TOUCHED_AT_START" Filtered &&
    gives_up_binding in-sandbox --kill-thread move_pages "$NUMAGEN" -XX:NumaGenPlacement=node:1 Filtered &&
    gives_up_binding in-sandbox --trap mbind "$NUMAGEN" -XX:NumaGenPlacement=interleave Filtered &&
    gives_up_binding in-sandbox --kill set_mempolicy "$NUMAGEN" Filtered &&
    succeeds in-sandbox --kill reboot "$NUMAGEN" Filtered && reports "0 1 2 3" local
}

check_filter_refuses_pinning() {
  is_refused "$SYSTEMD" "$NUMAGEN" "$SPREAD" -version && says 'NumaGenPinThreads.*system call filter'
}

full single filter_on_one_node "on one node, the VM loads no libnuma and makes no call that systemd's filter kills"
full regular filter_in_cpuset_of_one_node "the same in a cpuset with the memory of one node"
full regular filter_with_kernel "the same on four nodes with the placement kernel"
core regular filter "default flags survive systemd's filter on four nodes, and one line says what is off"
full regular filter_of_one_call "any one fatal NUMA call turns binding off, and a filter of other calls does not"
full regular filter_refuses_pinning "pinning is refused where it would be fatal"
