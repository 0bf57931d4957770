// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Workload;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The levels of each factor. An empty list leaves that factor alone. Placement policies multiply
 * NumaGen only. The heap has both the sizes and the multiples of its minimum as levels.
 */
public record Grid(
        List<Collector> collectors,
        List<String> placements,
        List<Integer> threads,
        List<Integer> heapMegabytes,
        List<Double> heapFactors,
        List<String> vmOptions,
        List<String> numaGenOptions) {
    /** Of the machine's memory. The rest is for all that VMs need beside their heaps. */
    private static final double HEAPS_SHARE = 0.75;

    public static Grid of(List<Collector> collectors) {
        return new Grid(
                collectors, List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
    }

    Grid withCollectors(List<Collector> others) {
        return new Grid(
                others, placements, threads, heapMegabytes, heapFactors, vmOptions, numaGenOptions);
    }

    public Grid withThreads(List<Integer> counts) {
        return new Grid(
                collectors,
                placements,
                counts,
                heapMegabytes,
                heapFactors,
                vmOptions,
                numaGenOptions);
    }

    public Grid withHeaps(List<Integer> megabytes, List<Double> factors) {
        return new Grid(
                collectors, placements, threads, megabytes, factors, vmOptions, numaGenOptions);
    }

    public boolean setsHeap() {
        return !heapMegabytes.isEmpty() || !heapFactors.isEmpty();
    }

    /** With controls for Parallel and the peer JDK, and with the page faults out of the way. */
    private Grid forLockstep() {
        List<Collector> all = new ArrayList<>(collectors);
        if (all.contains(Collector.PARALLEL)) {
            all.add(Collector.CONTROL);
        }
        collectors.stream()
                .filter(Collector::onPeerJdk)
                .limit(1)
                .map(Collector::peerControl)
                .forEach(all::add);
        return withCollectors(all).preTouched();
    }

    public Grid preTouched() {
        List<String> options = new ArrayList<>(vmOptions);
        options.addFirst("-XX:+AlwaysPreTouch");
        return new Grid(
                collectors,
                placements,
                threads,
                heapMegabytes,
                heapFactors,
                options,
                numaGenOptions);
    }

    /**
     * Whether the machine has room for the heaps of all contenders at once, where they are known.
     */
    public boolean fitsInLockstep(Machine machine) {
        long contenders =
                forLockstep().configurations().stream()
                        .map(Configuration::contender)
                        .distinct()
                        .count();
        return heapMegabytes.stream()
                .allMatch(heap -> (contenders * heap << 20) <= HEAPS_SHARE * machine.memoryBytes());
    }

    Workload plan(
            String name,
            String group,
            List<String> arguments,
            Integer loadPercent,
            boolean lockstep) {
        return lockstep
                ? Workload.plan(name, group, arguments, loadPercent, forLockstep().configurations())
                        .inLockstep()
                : Workload.plan(name, group, arguments, loadPercent, configurations());
    }

    /** Every combination, with those of the same setting next to each other. */
    public List<Configuration> configurations() {
        List<Configuration> all = new ArrayList<>();
        heapFactors.stream().distinct().forEach(factor -> addAll(all, null, factor));
        if (!heapMegabytes.isEmpty() || heapFactors.isEmpty()) {
            levels(heapMegabytes).forEach(heap -> addAll(all, heap, null));
        }
        return all;
    }

    private void addAll(List<Configuration> all, Integer heap, Double factor) {
        for (Integer threadCount : levels(threads)) {
            for (Collector collector : levels(collectors)) {
                for (String placement : levels(collector.numaGen() ? placements : List.of())) {
                    all.add(configure(collector, placement, threadCount, heap, factor));
                }
            }
        }
    }

    private static <T> List<T> levels(List<T> given) {
        return given.isEmpty()
                ? Collections.singletonList(null)
                : given.stream().distinct().toList();
    }

    private Configuration configure(
            Collector collector,
            String placement,
            Integer threadCount,
            Integer heap,
            Double factor) {
        List<String> options = new ArrayList<>(collector.options());
        if (placement != null) {
            options.add("-XX:NumaGenPlacement=" + placement);
        }
        if (threadCount != null) {
            // As in the paper, a run on n threads collects on n threads too.
            options.add("-XX:ParallelGCThreads=" + threadCount);
        }
        if (heap != null) {
            options.addAll(List.of("-Xms" + heap + "m", "-Xmx" + heap + "m"));
        }
        options.addAll(vmOptions);
        if (collector.numaGen()) {
            options.addAll(numaGenOptions);
        }
        return new Configuration(
                collector.toString(), placement, threadCount, heap, factor, options);
    }
}
