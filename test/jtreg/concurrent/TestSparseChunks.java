// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Nurseries reuse chunks in which a cycle finds a few survivors, and leave those intact
 * @run main/othervm -Xms128m -Xmx128m -XX:NumaGenStressInterval=256k TestSparseChunks
 * @run main/othervm -Xms128m -Xmx128m -XX:NumaGenStressInterval=256k -XX:+UseCompactObjectHeaders
 *      -XX:NumaGenFakeNodes=2 TestSparseChunks
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReferenceArray;

public class TestSparseChunks {
    private static final int ESCAPES_PER_SURVIVOR = 64;
    private static final int SURVIVORS_PER_ROUND = 100;
    private static final AtomicReferenceArray<Payload> KEPT = new AtomicReferenceArray<>(10_000);

    private static volatile boolean isDone;

    /** Spoils more chunks than the eden has, which is about 43 MB, with survivors in every one. */
    public static void main(String[] args) throws Exception {
        Heap.fullPause();
        Counters start = Counters.read();
        Future<Object> reader = Threads.start(TestSparseChunks::verifyUntilDone);
        for (int seed = 0; start.growthOf("handed_over_bytes") < 60 * MB; ) {
            assertLT(seed, KEPT.length(), "survivors");
            for (int i = 0; i < SURVIVORS_PER_ROUND; i++, seed++) {
                KEPT.set(seed, Payload.create(seed));
                for (int j = 0; j < ESCAPES_PER_SURVIVOR; j++) {
                    Cycles.sink = Payload.create(j);
                }
            }
            Cycles.await("concurrent_cycles", 1);
        }
        isDone = true;
        reader.get();
        assertEquals(0L, start.pausesSince(), "pauses");
        verifyKept();
        Heap.youngPause();
        verifyKept();
    }

    private static Object verifyUntilDone() throws InterruptedException {
        while (!isDone) {
            verifyKept();
            Thread.sleep(10);
        }
        return null;
    }

    private static void verifyKept() {
        for (int seed = 0; seed < KEPT.length() && KEPT.get(seed) != null; seed++) {
            KEPT.get(seed).verify(seed);
        }
    }
}
