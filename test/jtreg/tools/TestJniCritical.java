// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An array stays in place during a JNI critical section, and no collection waits for it
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestJniCritical
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:-UseTLAB -XX:NumaGenFakeNodes=2
 *      TestJniCritical
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never -XX:+UseCompactObjectHeaders
 *      TestJniCritical
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertThrows;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

@SuppressWarnings("restricted")
public class TestJniCritical {
    private static final Random RANDOM = new Random(1);
    private static final List<int[]> PUBLISHED = new ArrayList<>();
    private static Object sink;

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniCritical");
        pausesInAnotherThread();
        for (int length : new int[] {100, 40 * KB, 300 * KB}) {
            everyCollection(length, () -> {});
            everyCollection(length, Heap::youngPause);
            everyCollection(length, Heap::fullPause);
            everyCollection(length, TestJniCritical::lastResort);
        }
        arraysBetweenPublishedOnes();
        if (Heap.hasLocalHeaps()) {
            arrayStaysPrivate();
        }
        PUBLISHED.clear();
        Heap.fullPause();
        assertLT(Heap.used(), 4L * MB, "heap in use once nothing is pinned");
    }

    private static void lastResort() {
        assertThrows(OutOfMemoryError.class, () -> sink = new byte[64 * MB]);
    }

    /** The critical section ends only after the pauses have. */
    private static void pausesInAnotherThread() throws Exception {
        CompletableFuture<Void> pinned = new CompletableFuture<>();
        CompletableFuture<Void> paused = new CompletableFuture<>();
        Future<int[]> pinner =
                Threads.start(
                        () -> {
                            int[] array = new int[100];
                            incrementWhilePinned(
                                    array,
                                    () -> {
                                        pinned.complete(null);
                                        paused.join();
                                    });
                            return array;
                        });
        pinned.join();
        Heap.youngPause();
        System.gc();
        paused.complete(null);
        assertAllEqual(1, pinner.get());
    }

    /**
     * JNI forbids running Java code in a critical section, but libraries do it, and G1 lets them.
     */
    private static void everyCollection(int length, Runnable ageing) {
        Heap.youngPause();
        // Garbage below the array invites compaction to move it.
        sink = new int[][] {new int[length], new int[length]};
        Payload before = Payload.create(1);
        int[] array = new int[length];
        Payload after = Payload.create(2);
        ageing.run();
        sink = null;
        incrementWhilePinned(
                array,
                () -> {
                    Heap.churn(2 * MB);
                    Heap.youngPause();
                    Heap.youngPause();
                    Heap.fullPause();
                    lastResort();
                });
        Heap.youngPause();
        assertAllEqual(1, array);
        before.verify(1);
        after.verify(2);
    }

    /** Gaps that are nearly filled leave the smallest holes in the pinned chunks. */
    private static void arraysBetweenPublishedOnes() {
        Heap.youngPause();
        for (int i = 0; i < 10_000; i++) {
            int[] array = new int[RANDOM.nextInt(130, 200)];
            if (i % 4 == 0) {
                PUBLISHED.add(array);
            }
        }
        pinEveryHundredthFrom(0);
        for (int i = 0; i < PUBLISHED.size(); i++) {
            assertAllEqual(i % 100 == 0 ? 1 : 0, PUBLISHED.get(i));
        }
    }

    private static void pinEveryHundredthFrom(int index) {
        if (index < PUBLISHED.size()) {
            incrementWhilePinned(PUBLISHED.get(index), () -> pinEveryHundredthFrom(index + 100));
        } else {
            Heap.fullPause();
        }
    }

    private static void arrayStaysPrivate() {
        Runnable nothing = () -> {};
        Heap.youngPause();
        Counters start = Counters.read();
        for (int i = 0; i < 1000; i++) {
            incrementWhilePinned(new int[KB], nothing);
        }
        Heap.minor();
        assertGT(start.growthOf("died_locally_bytes"), 3L * MB, "bytes that died locally");
        assertEquals(0L, start.growthOf("surrendered_bytes"), "bytes surrendered");
    }

    private static void assertAllEqual(int expected, int[] array) {
        assertTrue(Arrays.stream(array).allMatch(value -> value == expected), "writes were lost");
    }

    /** Pins the array, runs the action, and then increments every element. */
    private static native void incrementWhilePinned(int[] array, Runnable action);
}
