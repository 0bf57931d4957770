// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Param;

/**
 * Allocates 24 MB of private objects at the bottom of a deep stack, while the newest of them stay
 * alive. {@link ResourceProfiler} gives the number and the time of the local collections.
 */
public class MinorCollection extends MeteredBenchmark {
    private static final int OBJECTS = 1 << 20;

    /** Frames, each of which holds a reference. */
    @Param({"30", "1000"})
    public int depth;

    /** How much survives each collection. */
    @Param({"1", "32", "256"})
    public int liveKilobytes;

    @Benchmark
    public long run() {
        long sum = descend(depth, new Link(1, null));
        WrongAnswer.unlessEqual(depth + OBJECTS - 1L, sum, "the sum over the frames");
        return sum;
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private long descend(int frames, Link held) {
        return frames == 0 ? churn() : descend(frames - 1, new Link(1, held)) + held.value;
    }

    /** Returns the newest object's value. */
    private long churn() {
        Link[] survivors = new Link[Math.max(1, liveKilobytes * 1024 / Link.BYTES)];
        int slot = 0;
        for (int i = 0; i < OBJECTS; i++) {
            slot = slot + 1 == survivors.length ? 0 : slot + 1;
            survivors[slot] = new Link(i, null);
        }
        return survivors[slot].value;
    }
}
