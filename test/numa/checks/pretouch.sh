# SPDX-License-Identifier: GPL-2.0-only
# Which nodes get a heap that is touched at start-up, and which threads touch it.
# shellcheck shell=bash

TOUCHED_MB=192
TOUCHED_PAGES=$((TOUCHED_MB * 256))
TOUCHED_HEAP="-Xms${TOUCHED_MB}m -Xmx${TOUCHED_MB}m -XX:+AlwaysPreTouch TouchedHeap $TOUCHED_MB"

# is_dealt PERCENT...: the share of the whole heap on each node, give or take a few granules. Zero is exact.
is_dealt() {
  local node=0 percent pages
  read -ra pages < <(output | sed -n 's/^census touched heap 0 //p') || complain "there is no census" || return
  for percent in "$@"; do
    if ((percent == 0 ? pages[node] > 0 : (100 * pages[node] / TOUCHED_PAGES - percent) ** 2 > 4 ** 2)); then
      complain "the nodes hold ${pages[*]:0:4} of $TOUCHED_PAGES pages, not $* percent"
      return
    fi
    node=$((node + 1))
  done
}

# On small pages, each page of the heap is one fault of the thread that touched it.
workers_touched_heap() {
  output | awk -v pages=$TOUCHED_PAGES '
    /^faults [0-9]+ NumaGen Worker/ { faults += $2; busy += $2 > pages / 20 }
    END { exit !(faults > 0.9 * pages && busy > 1) }' || complain "the workers did not share the page faults"
}

# dealt_by_cpus [COMMAND_PREFIX...]: two of the CPUs are on node 1, and one is on node 2.
dealt_by_cpus() {
  succeeds with-small-pages taskset -c 2-4 "$@" "$NUMAGEN" "$TOUCHED_HEAP" && is_dealt 0 67 33 0 && workers_touched_heap
}

# The CPUs of node 0, which has no memory, count for node 2.
check_pretouch_skips_memory_only_node() {
  succeeds "$NUMAGEN" "$TOUCHED_HEAP" && is_dealt 0 33 67 0 &&
    succeeds "$NUMAGEN" -XX:NumaGenPlacement=node:3 "$TOUCHED_HEAP" && is_dealt 0 0 0 100
}

check_pretouch_in_cpuset() {
  succeeds in-cpuset 1,3 0-3 "$NUMAGEN" "$TOUCHED_HEAP" && is_dealt 0 50 0 50 &&
    succeeds numactl --cpunodebind=2 "$NUMAGEN" "$TOUCHED_HEAP" && is_dealt 0 0 100 0
}

full irregular pretouch_by_cpus "workers touch the heap, which is dealt in proportion to the allowed CPUs" dealt_by_cpus
full irregular pretouch_by_cpus_docker "the same with Docker's denials" dealt_by_cpus "$DOCKER"
full irregular pretouch_by_cpus_no_libnuma "the same without libnuma" dealt_by_cpus without-libnuma
full irregular pretouch_skips_memory_only_node "a node without CPUs gets none of a touched heap, unless it is asked for"
full regular pretouch_in_cpuset "nodes whose CPUs are not allowed get none of a touched heap"
