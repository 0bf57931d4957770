# SPDX-License-Identifier: GPL-2.0-only
# Containers in which memory cannot be bound.
# shellcheck shell=bash

# falls_back REASON
falls_back() {
  says_times 1 'NUMA binding is off: ' && says "NUMA binding is off: .*($1)" &&
    says 'NUMA Nodes: [0-9]' 'NUMA Placement: kernel$' 'Page Size: 4K' 'Mappings with a policy: 0$' &&
    says_times 0 'Operation not permitted$|\[warning' && lies_on "$EACH_AT_HOME" fresh
}

check_no_libnuma() {
  succeeds without-libnuma "$NUMAGEN" Lifecycle 0 1 2 3 && falls_back libnuma
}

check_seccomp() {
  succeeds in-sandbox mbind,get_mempolicy,set_mempolicy "$NUMAGEN" Lifecycle 0 1 2 3 &&
    falls_back 'mbind|get_mempolicy'
}

check_seccomp_mbind_only() {
  succeeds in-sandbox mbind "$NUMAGEN" Lifecycle 0 1 2 3 && falls_back mbind
}

full regular no_libnuma "without libnuma: first touch, and one line says why"
core regular seccomp "unprivileged, with memory policies denied by seccomp: first touch, and one line says why"
full regular seccomp_mbind_only "unprivileged, with only mbind denied: first touch, and one line says why"
