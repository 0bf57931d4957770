// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The workloads that the speed targets need.
 *
 * @param given the levels that the user chose. An empty list stands for the default.
 * @param dacapo empty unless the user has a jar of DaCapo
 */
public record TargetPlan(Machine machine, Scale scale, Grid given, Optional<Dacapo> dacapo) {
    public static final int FORKS = 5;

    /** The tight heap, as a multiple of the least in which G1 runs a program. */
    private static final double TIGHT_FACTOR = 2;

    public static final List<String> DACAPO_BENCHMARKS =
            List.of(
                    "biojava",
                    "fop",
                    "h2",
                    "luindex",
                    "lusearch",
                    "pmd",
                    "sunflow",
                    "xalan",
                    "zxing");

    // A workload's class is fixed here, so that no behaviour of NumaGen's can choose an easier
    // target.
    private static final Set<String> MOSTLY_LOCAL =
            Set.of("biojava", "lusearch", "sunflow", "JacksonRoundTrip", "LuceneSearch");
    private static final Set<String> RARELY_ESCAPING =
            Set.of(
                    "Allocation.smallObjects",
                    "Allocation.kilobyteBuffers",
                    "Allocation.megabyteArrays",
                    "EscapeRate percent=0",
                    "LuceneSearch",
                    "Dmm",
                    "Smvm",
                    "Raytracer");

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
        dacapo.ifPresent(
                jar -> DACAPO_BENCHMARKS.forEach(name -> workloads.add(dacapo(jar, name))));
        for (Entry entry : Catalogue.entries()) {
            if (RARELY_ESCAPING.contains(entry.name())) {
                workloads.add(benchmark(entry, Role.FOOTPRINT).withName(entry.name() + " alone"));
            }
        }
        workloads.add(startUp());
        return workloads;
    }

    private static Role roleOfProgram(String name) {
        return MOSTLY_LOCAL.contains(name) ? Role.LOCAL : Role.PROGRAM;
    }

    private static Optional<Role> roleOf(Entry entry) {
        if (entry.group() == Group.KERNELS) {
            return Optional.of(Role.LOCAL);
        }
        if (entry.group() == Group.LIBRARIES) {
            return Optional.of(roleOfProgram(entry.name()));
        }
        return Optional.ofNullable(
                switch (entry.method()) {
                    case "Allocation.kilobyteBuffers", "Allocation.megabyteArrays" ->
                            Role.BANDWIDTH;
                    case "Allocation.smallObjects",
                            "ProducerConsumer.run",
                            "SharedCache.run",
                            "EscapeRate.run",
                            "VirtualThreads.run" ->
                            Role.GENERAL;
                    case "Ring.run" ->
                            entry.parameters().contains("form=RENEWED") ? null : Role.RING;
                    case "VirtualThreads.blocking" -> Role.BLOCKING;
                    case "RequestService.peak" -> entry.parameters().isEmpty() ? Role.PEAK : null;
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
        Grid grid = filledIn(role);
        return entry.plan(scale, grid, role.takesTurns() && grid.fitsInLockstep(machine))
                .withRole(role.key());
    }

    /** At these sizes an iteration is no longer than a turn. */
    private Workload dacapo(Dacapo jar, String name) {
        Role role = roleOfProgram(name);
        return jar.planInLockstep(
                        name, name.equals("fop") ? "default" : "small", scale, filledIn(role))
                .withRole(role.key());
    }

    private Grid filledIn(Role role) {
        Grid defaults = Suite.ALL.grid(machine, scale);
        Grid grid = gridFor(role);
        if (given.threads().isEmpty()) {
            grid = grid.withThreads(defaults.threads());
        }
        boolean isProgram = role == Role.PROGRAM || role == Role.LOCAL;
        List<Double> factors = given.setsHeap() ? given.heapFactors() : List.of(TIGHT_FACTOR);
        return grid.withHeaps(
                given.heapMegabytes().isEmpty() ? defaults.heapMegabytes() : given.heapMegabytes(),
                isProgram ? factors : List.of());
    }

    /** As people start a small program, the VM chooses its own heap. */
    private Workload startUp() {
        Grid grid =
                gridFor(Role.START_UP)
                        .withThreads(List.of())
                        .withHeaps(given.heapMegabytes(), List.of());
        List<String> arguments = List.of(TrivialProgram.class.getName());
        return Workload.plan("StartUp", "program", arguments, null, grid.configurations())
                .withRole(Role.START_UP.key());
    }

    private Grid gridFor(Role role) {
        return given.collectors().isEmpty() ? given.withCollectors(role.collectors()) : given;
    }
}
