// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The workloads that the speed targets need.
 *
 * @param given the levels that the user chose. An empty list stands for the default.
 */
public record TargetPlan(Machine machine, Scale scale, Grid given) {
    public static final int FORKS = 5;

    /** Such a run lasts for a twentieth of a second, so it is both cheap and easily disturbed. */
    private static final int START_UPS_PER_FORK = 10;

    public static int forksOf(Workload workload, int forks) {
        return Role.START_UP.playedBy(workload) ? START_UPS_PER_FORK * forks : forks;
    }

    public List<Workload> workloads() {
        List<Workload> workloads = new ArrayList<>();
        for (Entry entry : Catalogue.entries()) {
            roleOf(entry).ifPresent(role -> workloads.add(benchmark(entry, role)));
        }
        workloads.add(startUp());
        return workloads;
    }

    private static Optional<Role> roleOf(Entry entry) {
        if (entry.group() == Group.KERNELS || entry.group() == Group.LIBRARIES) {
            return Optional.of(Role.GENERAL);
        }
        return Optional.ofNullable(
                switch (entry.method()) {
                    case "Allocation.kilobyteBuffers", "Allocation.megabyteArrays" ->
                            Role.BANDWIDTH;
                    case "Allocation.smallObjects", "ProducerConsumer.run", "SharedCache.run" ->
                            Role.GENERAL;
                    case "EscapeRate.run", "VirtualThreads.run" -> Role.ESCAPING;
                    case "RequestService.peak" -> Role.PEAK;
                    case "RequestService.openLoop" -> Role.LATENCY;
                    case "MinorCollection.run" ->
                            entry.parameters().equals(List.of("depth=30", "liveKilobytes=1"))
                                    ? Role.MINOR
                                    : null;
                    case "GlobalCollection.young" -> Role.YOUNG_PAUSE;
                    case "GlobalCollection.full" -> Role.FULL_PAUSE;
                    default -> null;
                });
    }

    private Workload benchmark(Entry entry, Role role) {
        Grid defaults = Suite.ALL.grid(machine, scale);
        Grid grid = gridFor(role);
        if (given.threads().isEmpty()) {
            grid = grid.withThreads(defaults.threads());
        }
        if (given.heapMegabytes().isEmpty()) {
            grid = grid.withHeaps(defaults.heapMegabytes());
        }
        return entry.plan(scale, grid).withRole(role.key());
    }

    /** As people start a small program, the VM chooses its own heap. */
    private Workload startUp() {
        Grid grid = gridFor(Role.START_UP).withThreads(List.of());
        List<String> arguments = List.of(TrivialProgram.class.getName());
        return Workload.plan("StartUp", "program", arguments, null, grid.configurations())
                .withRole(Role.START_UP.key());
    }

    private Grid gridFor(Role role) {
        return given.collectors().isEmpty() ? given.withCollectors(role.collectors()) : given;
    }
}
