// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.migration;

import org.numagen.jmh.numa.Affinity;
import org.numagen.jmh.support.Crew;
import org.numagen.jmh.support.NumaNode;
import org.numagen.jmh.support.ParallelBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/**
 * Threads that are bound to the nodes in turn read old data, which has as many parts as there are
 * threads. Where the parts lie is the collector's doing.
 */
public class Readers extends ParallelBenchmark {
    /** Parts that each thread reads in one operation, so that waking it is a small share. */
    static final int PASSES = 8;

    /** Megabytes per thread: more than a CPU's share of the caches, yet learnt within seconds. */
    @Param("12")
    public int size;

    @Param public Shape shape;

    private Crew crew;
    private Runnable[] parts;
    private int shift;

    /** The first thread loads all parts and each thread reads one, unless noted. */
    public enum Shape {
        PARTS,
        /** Before the warm-up, each thread has read another node's part for just as long. */
        SWAPPED,
        /** Every thread reads all parts in turn. */
        SHARED,
        /** Each thread builds its part itself. */
        OWN,
        ARRAY,
        MAP,
        SMVM,
        LUCENE
    }

    @Setup
    public void start(BenchmarkParams params) {
        IterationParams warmUp = params.getWarmup();
        startOn(
                NumaNode.ofThisMachine().stream().filter(NumaNode::usable).toList(),
                warmUp.getCount() * warmUp.getTime().convertTo(TimeUnit.NANOSECONDS));
    }

    void startOn(List<NumaNode> nodes, long nanosBeforeSwap) {
        crew = new Crew(threadCount());
        parts = new Runnable[crew.size()];
        crew.run(
                member -> {
                    Affinity.bindCurrentThread(nodes.get(member % nodes.size()));
                    if (shape == Shape.OWN) {
                        parts[member] = loader().apply(member);
                    } else if (member == 0) {
                        Arrays.setAll(parts, loader());
                    }
                });
        System.gc(); // Readers allocate too little for the data to grow old by itself.
        if (shape == Shape.SWAPPED) {
            long start = System.nanoTime();
            do {
                run();
            } while (System.nanoTime() - start < nanosBeforeSwap);
            shift = 1;
        }
    }

    /** Loads the part with a given number. */
    IntFunction<Runnable> loader() {
        int bytes = Math.toIntExact((long) size << 20);
        return switch (shape) {
            case PARTS, SWAPPED, SHARED, OWN -> Parts.regions(bytes);
            case ARRAY -> Parts.ofOneArray(bytes, parts.length);
            case MAP -> Parts.ofOneMap(bytes, parts.length);
            case SMVM -> Parts.ofOneMatrix(bytes);
            case LUCENE -> new IndexShards(bytes);
        };
    }

    @Benchmark
    public void run() {
        int step = shape == Shape.SHARED ? 1 : 0;
        crew.run(
                member -> {
                    for (int pass = 0; pass < PASSES; pass++) {
                        parts[(member + shift + step * pass) % parts.length].run();
                    }
                });
        shift = (shift + step * PASSES) % parts.length;
    }

    @TearDown
    public void stop() {
        crew.close();
    }
}
