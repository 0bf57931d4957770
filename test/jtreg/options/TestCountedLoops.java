// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A pause does not wait for the end of a compiled, counted loop
 * @run main/othervm -Xbatch TestCountedLoops
 */

import static jdk.test.lib.Asserts.assertLT;

import numagen.testlib.ChildVm;
import numagen.testlib.Heap;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.util.Arrays;

public class TestCountedLoops {
    private static final int ROUNDS = 2_000_000_000;
    private static final int[] PROGRESS = new int[64];

    public static void main(String[] args) throws Throwable {
        Tier.C2.prepare(Tier.method(TestCountedLoops.class, "count"), () -> count(10_000));
        Arrays.fill(PROGRESS, 0);
        Threads.start(() -> count(ROUNDS));
        while (progress() == 0) {
            Thread.sleep(1);
        }
        Heap.youngPause();
        assertLT(progress(), ROUNDS - PROGRESS.length, "rounds done by the end of the pause");

        assertPolls("-XX:+UseCountedLoopSafepoints", true, 1000);
        assertPolls("-XX:LoopStripMiningIter=50", true, 50);
        assertPolls("-XX:-UseCountedLoopSafepoints", false, 0);
    }

    /** The division makes the whole loop last for many seconds. */
    private static long count(int rounds) {
        long sum = 1;
        for (int round = 0; round < rounds; round++) {
            sum = Long.MAX_VALUE / (sum | 1) + round;
            PROGRESS[round & 63] = round;
        }
        return sum;
    }

    private static int progress() {
        return Arrays.stream(PROGRESS).max().orElseThrow();
    }

    private static void assertPolls(String option, boolean polls, int iterations) throws Exception {
        ChildVm.startRelease(option + " -XX:+PrintFlagsFinal")
                .shouldHaveExitValue(0)
                .shouldMatch("UseCountedLoopSafepoints += " + polls)
                .shouldMatch("LoopStripMiningIter += " + iterations + " ");
    }
}
