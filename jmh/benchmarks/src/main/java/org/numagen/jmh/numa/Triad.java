// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.Crew;
import org.numagen.jmh.support.NumaNode;
import org.numagen.jmh.support.ParallelBenchmark;
import org.numagen.jmh.support.UnsuitableMachine;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

import java.util.Arrays;
import java.util.List;

/**
 * STREAM's Triad, a = b + 3c, over heap arrays. A thread allocates while bound to its memory's
 * node, and then moves to the node that it runs on. Where the arrays really lie is the collector's
 * doing.
 */
public class Triad extends ParallelBenchmark {
    private static final double SCALAR = 3;

    /** Megabytes over all arrays, which is also what one operation moves. */
    @Param("768")
    public int size;

    @Param({"ONE_MEMORY", "CROSSED", "SPLIT"})
    public TriadLayout layout;

    /** The share of the threads that are remote, in the layout ONE_MEMORY. */
    @Param("0")
    public int remotePercent;

    private Crew crew;
    private Vectors[] vectors;

    private record Vectors(double[] a, double[] b, double[] c) {
        static Vectors of(int length) {
            Vectors vectors =
                    new Vectors(new double[length], new double[length], new double[length]);
            Arrays.setAll(vectors.b, i -> i);
            Arrays.fill(vectors.c, 2);
            return vectors;
        }

        void triad() {
            for (int i = 0; i < a.length; i++) {
                a[i] = b[i] + SCALAR * c[i];
            }
        }
    }

    @Setup
    public void start() {
        startOn(NumaNode.ofThisMachine().stream().filter(NumaNode::usable).toList());
    }

    void startOn(List<NumaNode> nodes) {
        int remoteThreads = Math.ceilDiv(threadCount() * remotePercent, 100);
        if (nodes.size() < layout.nodesNeeded(remoteThreads)) {
            throw new UnsuitableMachine(
                    "needs two NUMA nodes, and this machine has " + nodes.size());
        }
        int length = Math.toIntExact(((long) size << 20) / (3L * Double.BYTES * threadCount()));
        crew = new Crew(threadCount());
        vectors = new Vectors[crew.size()];
        crew.run(
                member -> {
                    TriadLayout.Seat seat = layout.seat(member, remoteThreads);
                    Affinity.bindCurrentThread(nodes.get(seat.memoryNode()));
                    vectors[member] = Vectors.of(length);
                    Affinity.bindCurrentThread(nodes.get(seat.cpuNode()));
                });
    }

    @Benchmark
    public void run() {
        crew.run(member -> vectors[member].triad());
    }

    @TearDown
    public void checkAndStop() {
        crew.close();
        for (Vectors each : vectors) {
            for (int i = 0; i < each.a.length; i++) {
                WrongAnswer.unlessClose(i + 2 * SCALAR, each.a[i], "an element of the triad");
            }
        }
    }
}
