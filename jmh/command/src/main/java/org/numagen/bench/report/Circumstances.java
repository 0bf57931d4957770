// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Jdk;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;

/** The lines at the head of a report, which say what was measured and where. */
final class Circumstances {
    private Circumstances() {}

    static List<String> of(Results results) {
        Machine machine = results.machine();
        List<String> lines = new ArrayList<>();
        lines.add(
                "Machine: %s, %s, %s GB, %s, %s"
                        .formatted(
                                machine.cpuModel(),
                                plural(machine.cpus(), "CPU"),
                                Units.fixed(machine.memoryBytes() / (double) (1 << 30), 1),
                                plural(machine.nodes().size(), "NUMA node"),
                                machine.kernel()));
        lines.add("JDK: " + describe(results.jdk()));
        if (results.peerJdk() != null) {
            lines.add("JDK of the collectors marked @peer: " + describe(results.peerJdk()));
        }
        lines.add("Started: " + results.started());
        if (results.kind() == Results.Kind.PROGRAM) {
            lines.add("Command: java " + quoted(results.workloads().getFirst().arguments()));
        }
        Contest.onlySetting(results).ifPresent(setting -> lines.add("Setting: " + setting));
        lines.add(
                "Runs: %s of each, interleaved, in fresh VMs. After ± and in brackets are 95%% confidence intervals."
                        .formatted(forks(results)));
        long inLockstep =
                results.workloads().stream()
                        .filter(workload -> workload.takesTurns() && workload.roundsBegun() > 0)
                        .count();
        if (inLockstep > 0) {
            lines.add(
                    "Lockstep: the VMs of %s took turns, in pre-touched heaps."
                            .formatted(plural((int) inLockstep, "workload")));
        }
        if (results.runsLeft() > 0) {
            lines.add("Unfinished: %s still to do.".formatted(plural(results.runsLeft(), "run")));
        }
        return lines;
    }

    private static String describe(Jdk jdk) {
        return jdk.version() + ", VM checksum " + jdk.vmChecksum();
    }

    private static String forks(Results results) {
        IntSummaryStatistics forks =
                results.workloads().stream()
                        .filter(workload -> workload.roundsBegun() > 0)
                        .mapToInt(results::forksOf)
                        .summaryStatistics();
        if (forks.getCount() == 0) {
            return String.valueOf(results.forks());
        }
        return forks.getMin() + (forks.getMin() == forks.getMax() ? "" : " to " + forks.getMax());
    }

    /** As they would be typed into a shell. */
    private static String quoted(List<String> arguments) {
        return arguments.stream()
                .map(
                        word ->
                                word.matches("[\\w@%+=:,./-]+")
                                        ? word
                                        : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    static String plural(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
