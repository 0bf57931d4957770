# SPDX-License-Identifier: GPL-2.0-only
# Containers in which memory cannot be bound.
# shellcheck shell=bash

# falls_back REASON: first touch places fresh memory. Reused memory is local only if the collector has learnt where it lies.
falls_back() {
  says_times 1 'NUMA binding is off: ' && says "NUMA binding is off: .*($1)" &&
    says 'NUMA Nodes: [0-9]' 'NUMA Placement: kernel$' 'Page Size: 4K' 'Mappings with a policy: 0$' &&
    says_times 0 'Operation not permitted$|\[warning' && lies_on "$EACH_AT_HOME" 'fresh|reused'
}

check_no_libnuma() {
  succeeds without-libnuma "$NUMAGEN" Lifecycle 0 1 2 3 && falls_back libnuma
}

# What Docker's default profile denies.
DOCKER="in-sandbox mbind,get_mempolicy,set_mempolicy,move_pages,migrate_pages"

check_seccomp() {
  succeeds "$DOCKER" "$NUMAGEN" Lifecycle 0 1 2 3 && falls_back 'mbind|get_mempolicy' &&
    says_times 1 'NUMA page lookup is off: move_pages is denied' && lies_on "$EACH_AT_HOME"
}

check_seccomp_emigrant() {
  succeeds "$DOCKER" "$NUMAGEN" -Xmn128m -XX:NumaGenLocalHeaps=always Emigrant && lies_on 1=1
}

# The VM thread takes memory without pages for other threads. Its first writer may be on the right node by chance.
check_seccomp_after_shrinking() {
  for _ in 1 2 3; do
    succeeds "$DOCKER" "$NUMAGEN" -Xms8m -XX:MinHeapFreeRatio=0 -XX:MaxHeapFreeRatio=0 -XX:NumaGenLocalHeaps=always \
      Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME" || return
  done
}

# Nothing can correct a wrong home here.
check_seccomp_pretouched() {
  succeeds "$DOCKER" "$NUMAGEN" -Xms512m -XX:+AlwaysPreTouch "$@" Lifecycle 0 1 2 3 && lies_on "$EACH_AT_HOME"
}

check_seccomp_mbind_only() {
  succeeds in-sandbox mbind "$NUMAGEN" Lifecycle 0 1 2 3 && falls_back mbind &&
    says_times 0 'NUMA page lookup is off'
}

full regular no_libnuma "without libnuma: first touch, and one line says why"
core regular seccomp "unprivileged, with Docker's denials: data stays on its node, and the log says what is off"
full regular seccomp_emigrant "with Docker's denials, a thread that changes node does not misplace its former node's memory"
full regular seccomp_after_shrinking "with Docker's denials, fresh memory that a pause takes for a thread lies on its node"
core regular seccomp_pretouched "with Docker's denials, data stays on its node in a heap that was touched at start-up"
full regular seccomp_taken_in_pause "the same for large arrays whose memory a pause has taken for their threads" \
  check_seccomp_pretouched -Xms8m -Xmn1m
full regular seccomp_mbind_only "unprivileged, with only mbind denied: first touch, and one line says why"
