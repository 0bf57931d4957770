# SPDX-License-Identifier: GPL-2.0-only
# Reads a probe's census lines: "census PHASE KIND CPU", the samples on each node, and those on none.
# Prints, for each kind of data and phase, the share that a thread has at home: the mean and the lowest.
#   homes    the nodes where each CPU's data belongs, as in "0=0 1=1,3"
#   minimum  the share in percent below which the verdict is failure
#   judged   a pattern for the phases that the verdict covers
#   answered if set, samples on no node are left out, and this share in percent must remain

BEGIN {
  for (i = split(homes, entries, " "); i > 0; i--) {
    split(entries[i], entry, "=")
    home[entry[1]] = entry[2]
  }
}

$1 == "census" {
  phase = $2; kind = $3; cpu = $4
  total = at_home = 0
  for (i = 5; i <= NF; i++) total += $i
  for (i = split(home[cpu], nodes, ","); i > 0; i--) at_home += $(5 + nodes[i])
  if (answered) {
    if (phase ~ judged && 100 * (total - $NF) < answered * total) failures = failures "  too few answers: " $0 "\n"
    total -= $NF
  }
  share = total ? int(100 * at_home / total) : 0

  if (!(phase in phase_seen)) { phase_seen[phase]; phases[++phase_count] = phase }
  if (!(kind in kind_seen)) { kind_seen[kind]; kinds[++kind_count] = kind }
  if (!((kind, phase) in lowest) || share < lowest[kind, phase]) lowest[kind, phase] = share
  sum[kind, phase] += share
  threads[kind, phase]++
  if (phase ~ judged) {
    cpu_judged[cpu]
    if (share < minimum) failures = failures sprintf("  only %d%% on node %s: %s\n", share, home[cpu], $0)
  }
}

END {
  for (k = 1; k <= kind_count; k++) {
    printf "  %-8s", kinds[k]
    for (p = 1; p <= phase_count; p++) {
      cell = kinds[k] SUBSEP phases[p]
      if (cell in threads) printf "  %s %3d%% (min %3d)", phases[p], sum[cell] / threads[cell], lowest[cell]
    }
    print ""
  }
  for (cpu in home) if (!(cpu in cpu_judged)) failures = failures "  no census from CPU " cpu "\n"
  printf "%s", failures
  exit failures != ""
}
