# SPDX-License-Identifier: GPL-2.0-only
# -XX:NumaGenPinThreads, judged by the affinity that the kernel reports for each thread.
# shellcheck shell=bash

SPREAD=-XX:NumaGenPinThreads=spread

check_no_pinning() {
  succeeds "$NUMAGEN" Affinities siblings 2 && may_run_on 0-3 0-3
}

check_spread() {
  succeeds "$NUMAGEN" $SPREAD Affinities siblings 8 && share_out 0 0 1 1 2 2 3 3
}

check_spread_descendants() {
  succeeds "$NUMAGEN" $SPREAD Affinities descendants 4 && share_out 0 1 2 3
}

check_spread_within_taskset() {
  succeeds taskset -c 3-4 "$NUMAGEN" $SPREAD Affinities siblings 4 && share_out 3 3 4 4
}

# Pinning any of these threads elsewhere would take its data along.
check_spread_keeps_own_binding() {
  succeeds "$NUMAGEN" $SPREAD Lifecycle 3 2 && lies_on "2=2 3=3"
}

# Two threads take both CPUs of the device's node, so the third goes to the nearest node that has CPUs.
check_near_disk() {
  succeeds "$NUMAGEN" -XX:NumaGenPinThreads=near:nvme0n1 Affinities siblings 3 && may_run_on 2-3 2-3 4-5
}

check_near_network() {
  succeeds "$NUMAGEN" -XX:NumaGenPinThreads=near:eth0 Affinities siblings 2 && may_run_on 4-5 4-5
}

check_near_within_taskset() {
  succeeds taskset -c 2-3 "$NUMAGEN" -XX:NumaGenPinThreads=near:eth0 Affinities siblings 2 && may_run_on 2-3 2-3
}

check_unknown_device() {
  is_refused "$NUMAGEN" -XX:NumaGenPinThreads=near:eth9 -version && says NumaGenPinThreads eth0 nvme0n1
}

full regular no_pinning "no thread is pinned by default"
core regular spread "spread shares threads out evenly over the nodes"
full regular spread_descendants "spread also shares out threads that pinned threads start"
full regular spread_keeps_own_binding "spread leaves alone a thread that has bound itself"
full irregular spread_within_taskset "spread stays within the process's affinity"
full irregular near_disk "near:DISK prefers the disk's node, and spills over to the nearest"
full irregular near_network "near:INTERFACE prefers the network device's node"
full irregular near_within_taskset "near:DEVICE stays within the process's affinity"
full irregular unknown_device "an unknown device is refused, and the valid ones are listed"
