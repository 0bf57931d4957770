# SPDX-License-Identifier: GPL-2.0-only
# Reads a probe's census lines, and prints each node's share of all the data in each phase.
#   nodes    the nodes that must each hold some of it, as in "1,3"
#   minimum  the share in percent that each of them must hold
#   maximum  if set, the share in percent that none of them may exceed
#   judged   a pattern for the phases to consider
#   answered if set, samples on no node are left out, and this share in percent of each census must remain

$1 == "census" && $2 ~ judged {
  if (!($2 in total)) phases[++phase_count] = $2
  asked = 0
  for (i = 5; i <= NF; i++) {
    asked += $i
    samples[$2, i - 5] += $i
  }
  total[$2] += answered ? asked - $NF : asked
  if (100 * (asked - $NF) < answered * asked) {
    print "  too few answers: " $0
    failed = 1
  }
}

END {
  node_count = split(nodes, node, ",")
  for (p = 1; p <= phase_count; p++) {
    printf "  %-10s", phases[p]
    for (n = 1; n <= node_count; n++) {
      share = total[phases[p]] ? 100 * samples[phases[p], node[n]] / total[phases[p]] : 0
      printf "  node %d %3d%%", node[n], share
      if (share < minimum || (maximum && share > maximum)) failed = 1
    }
    print ""
  }
  exit failed || phase_count == 0
}
