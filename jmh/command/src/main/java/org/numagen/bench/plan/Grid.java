// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Configuration;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The levels of each factor. An empty list leaves that factor alone. Placement policies multiply
 * NumaGen only.
 */
public record Grid(
        List<Collector> collectors,
        List<String> placements,
        List<Integer> threads,
        List<Integer> heapMegabytes,
        List<String> vmOptions,
        List<String> numaGenOptions) {
    public static Grid of(List<Collector> collectors) {
        return new Grid(collectors, List.of(), List.of(), List.of(), List.of(), List.of());
    }

    Grid withCollectors(List<Collector> others) {
        return new Grid(others, placements, threads, heapMegabytes, vmOptions, numaGenOptions);
    }

    public Grid withThreads(List<Integer> counts) {
        return new Grid(collectors, placements, counts, heapMegabytes, vmOptions, numaGenOptions);
    }

    public Grid withHeaps(List<Integer> megabytes) {
        return new Grid(collectors, placements, threads, megabytes, vmOptions, numaGenOptions);
    }

    /** Every combination, with those of the same setting next to each other. */
    public List<Configuration> configurations() {
        List<Configuration> all = new ArrayList<>();
        for (Integer heap : levels(heapMegabytes)) {
            for (Integer threadCount : levels(threads)) {
                for (Collector collector : levels(collectors)) {
                    for (String placement : levels(collector.numaGen() ? placements : List.of())) {
                        all.add(configure(collector, placement, threadCount, heap));
                    }
                }
            }
        }
        return all;
    }

    private static <T> List<T> levels(List<T> given) {
        return given.isEmpty()
                ? Collections.singletonList(null)
                : given.stream().distinct().toList();
    }

    private Configuration configure(
            Collector collector, String placement, Integer threadCount, Integer heap) {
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
        return new Configuration(collector.toString(), placement, threadCount, heap, options);
    }
}
