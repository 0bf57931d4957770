// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import picocli.CommandLine.Option;

import java.util.List;

/** The options of the commands that run known benchmarks, and can therefore resume. */
final class SweepOptions {
    static final String FRESH = "Set unfinished results aside instead of resuming them.";

    @Option(
            names = "--threads",
            split = ",",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Thread counts. Include 1 to get speedups.")
    List<Integer> threads = List.of();

    @Option(
            names = "--heap-factors",
            split = ",",
            paramLabel = "X",
            converter = Converters.Factor.class,
            description =
                    "Heap sizes as multiples of the least in which G1 runs each workload, which is"
                            + " measured first.")
    List<Double> heapFactors = List.of();

    @Option(names = "--fresh", description = FRESH)
    boolean fresh;
}
