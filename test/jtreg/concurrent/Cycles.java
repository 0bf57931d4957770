// SPDX-License-Identifier: GPL-2.0-only

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;

/** Brings about concurrent cycles, in a VM with NumaGenStressInterval. */
final class Cycles {
    /** Such an object has a chunk to itself, so a cycle that misses it frees it. */
    static final int LONE_BYTES = 200 * KB;

    private static final int PATIENCE = 1000;

    static volatile Object sink;

    private Cycles() {}

    /** Lets garbage escape until the counter has grown by so much. */
    static void await(String counter, long growth) throws InterruptedException {
        Counters start = Counters.read();
        for (int tries = 0; start.growthOf(counter) < growth; tries++) {
            assertLT(tries, PATIENCE, "tries to raise " + counter);
            sink = new byte[LONE_BYTES];
            sink = null;
            Thread.sleep(20);
        }
    }
}
