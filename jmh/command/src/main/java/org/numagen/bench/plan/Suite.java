// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Machine;
import org.numagen.jmh.support.NumaNode;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A named choice of benchmarks, with the defaults that go with it. */
public enum Suite {
    QUICK,
    PAPER,
    KERNELS,
    NUMA,
    MICRO,
    LIBRARIES,
    SERVICE,
    ALL;

    /** Beside the kernels and the libraries. */
    private static final Set<String> ALSO_QUICK =
            Set.of(
                    "Allocation.kilobyteBuffers",
                    "Allocation.megabyteArrays",
                    "ProducerConsumer",
                    "SharedCache");

    private static final List<Integer> PAPER_THREADS =
            List.of(1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256);

    public List<Entry> entries() {
        return Catalogue.entries().stream().filter(this::includes).toList();
    }

    private boolean includes(Entry entry) {
        return switch (this) {
            case QUICK ->
                    KERNELS.includes(entry)
                            || LIBRARIES.includes(entry)
                            || ALSO_QUICK.contains(entry.name());
            case PAPER -> KERNELS.includes(entry);
            case NUMA -> entry.group() == Group.NUMA || entry.group() == Group.MIGRATION;
            case ALL -> true;
            default -> entry.group().name().equals(name());
        };
    }

    public Scale scale() {
        return switch (this) {
            case QUICK -> Scale.QUICK;
            case NUMA -> Scale.BRIEF;
            default -> Scale.FULL;
        };
    }

    public int forks() {
        return switch (this) {
            case PAPER -> 10;
            case NUMA -> 2; // As many as fit in half an hour.
            default -> 5;
        };
    }

    public Grid grid(Machine machine, Scale scale) {
        List<Integer> heap = List.of(heapMegabytes(machine, scale));
        if (this == PAPER) {
            return new Grid(
                    Collector.standardFor(machine),
                    paperPlacements(machine),
                    paperThreads(machine),
                    heap,
                    List.of(),
                    List.of(),
                    List.of("-XX:NumaGenPinThreads=spread"));
        }
        return new Grid(
                collectors(machine),
                List.of(),
                List.of(machine.cpus()),
                heap,
                List.of(),
                List.of(),
                List.of());
    }

    private List<Collector> collectors(Machine machine) {
        if (this == NUMA && machine.usableNodes().size() > 1) {
            return List.of(
                    Collector.NUMAGEN,
                    Collector.NUMAGEN_STATIC,
                    Collector.PARALLEL_NUMA,
                    Collector.G1_NUMA,
                    Collector.ZGC); // It turns UseNUMA on by itself.
        }
        return this == QUICK
                ? List.of(Collector.NUMAGEN, Collector.PARALLEL, Collector.G1)
                : Collector.standardFor(machine);
    }

    private static int heapMegabytes(Machine machine, Scale scale) {
        int wanted =
                switch (scale) {
                    case TINY -> 512;
                    case QUICK, MEDIUM -> 1024;
                    case BRIEF, FULL ->
                            Math.clamp(
                                    256L * machine.cpus(), 4096, 24_576); // Keeps compressed oops.
                };
        // Half, because Numa01 runs two VMs.
        return (int) Math.min(wanted, (machine.memoryBytes() >> 29 << 9) / 2);
    }

    /** On one node the policies cannot differ. */
    private static List<String> paperPlacements(Machine machine) {
        List<NumaNode> nodes = machine.usableNodes();
        return nodes.size() > 1
                ? List.of("local", "interleave", "node:" + nodes.getFirst().id())
                : List.of("local");
    }

    private static List<Integer> paperThreads(Machine machine) {
        return Stream.concat(
                        PAPER_THREADS.stream().filter(count -> count < machine.cpus()),
                        Stream.of(machine.cpus()))
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
