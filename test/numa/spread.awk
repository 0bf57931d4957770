# SPDX-License-Identifier: GPL-2.0-only
# Reads a probe's census lines, and prints each node's share of all the data in each phase.
#   nodes    the nodes that must each hold some of it, as in "1,3"
#   minimum  the share in percent that each of them must hold
#   judged   a pattern for the phases to consider

$1 == "census" && $2 ~ judged {
  if (!($2 in total)) phases[++phase_count] = $2
  for (i = 5; i <= NF; i++) {
    total[$2] += $i
    samples[$2, i - 5] += $i
  }
}

END {
  node_count = split(nodes, node, ",")
  for (p = 1; p <= phase_count; p++) {
    printf "  %-10s", phases[p]
    for (n = 1; n <= node_count; n++) {
      share = int(100 * samples[phases[p], node[n]] / total[phases[p]])
      printf "  node %d %3d%%", node[n], share
      if (share < minimum) failed = 1
    }
    print ""
  }
  exit failed || phase_count == 0
}
