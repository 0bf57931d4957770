// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Young pauses tenure objects of awkward sizes end to end
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:+AlwaysPreTouch
 *      -XX:MaxTenuringThreshold=1 -XX:ParallelGCThreads=2 TestDenseTenuring
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public class TestDenseTenuring {
    private static final int CHUNK = 256 * KB;
    private static final int TOTAL = 32 * MB;

    public static void main(String[] args) {
        for (int size : new int[] {64 * KB, 86 * KB, 130 * KB, 260 * KB}) {
            Heap.fullPause();
            check(size);
        }
    }

    private static void check(int size) {
        Counters start = Counters.read();
        List<byte[]> arrays = new ArrayList<>();
        while (arrays.size() < TOTAL / size) {
            arrays.add(new byte[size]);
        }
        Heap.youngPause();
        Heap.youngPause();
        assertEquals(0L, start.fullPausesSince(), "full pauses");

        Set<Long> chunks = new HashSet<>();
        for (byte[] array : arrays) {
            assertTrue(Heap.isOld(array), "tenured");
            long address = Heap.addressOf(array);
            for (long chunk = address / CHUNK; chunk <= (address + size) / CHUNK; chunk++) {
                chunks.add(chunk);
            }
        }
        double used = (double) arrays.size() * size / chunks.size() / CHUNK;
        assertGT(used, 0.85, "share of their chunks that arrays of " + size + " bytes use");
    }
}
