// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Two threads go on replacing data while 80% of 256 MB is live
 * @run main/othervm/timeout=300 -Xmx256m TestMostlyLiveHeap
 * @run main/othervm/timeout=300 -Xmx256m -XX:NumaGenLocalHeaps=always TestMostlyLiveHeap
 */

import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.util.Arrays;
import java.util.SplittableRandom;

public class TestMostlyLiveHeap {
    private static final int LONGS = 126; // With its header, an array is 1 KB.
    private static final long[][] LIVE = new long[256 * KB * 8 / 10][];
    private static final int THREADS = 2;

    public static void main(String[] args) throws Exception {
        Arrays.setAll(LIVE, TestMostlyLiveHeap::entry);
        Threads.runAll(THREADS, TestMostlyLiveHeap::replaceEntries);
        for (int index = 0; index < LIVE.length; index++) {
            assertTrue(Arrays.equals(entry(index), LIVE[index]), "an entry is intact");
        }
    }

    private static void replaceEntries(int thread) {
        SplittableRandom random = new SplittableRandom(thread);
        for (int i = 0; i < LIVE.length / THREADS; i++) {
            int index = random.nextInt(LIVE.length);
            LIVE[index] = entry(index);
            Heap.churn(2 * KB);
        }
    }

    private static long[] entry(int index) {
        long[] entry = new long[LONGS];
        Arrays.fill(entry, index);
        return entry;
    }
}
