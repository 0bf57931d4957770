// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A thread can allocate and publish all the way to StackOverflowError
 * @run main/othervm/timeout=300 -Xmx256m TestStackOverflow
 * @run main/othervm/timeout=300 -Xmx256m -XX:NumaGenLocalHeaps=always TestStackOverflow
 */

import static jdk.test.lib.Asserts.assertGT;

import numagen.testlib.Counters;

public class TestStackOverflow {
    private static Object shared;
    private static int deepest;

    public static void main(String[] args) {
        Counters start = Counters.read();
        for (int round = 0; round < 10; round++) {
            descend(0);
        }
        assertGT(deepest, 1000, "frames");
        assertGT(start.growthOf("minor_collections"), 0L, "minor collections");
    }

    private static void descend(int depth) {
        int[] mine = new int[200 + depth % 100];
        mine[0] = depth;
        if (depth % 64 == 0) {
            shared = new Object[] {mine};
        }
        try {
            descend(depth + 1);
        } catch (StackOverflowError expected) {
            deepest = depth;
        }
        if (mine[0] != depth || mine.length != 200 + depth % 100) {
            throw new AssertionError("frame " + depth + " has lost its array");
        }
    }
}
