// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Concurrent cycles free dead public objects without a pause, and keep what any root reaches
 * @run main/othervm -Xms256m -Xmx256m -XX:NumaGenStressInterval=256k TestFreeing
 * @run main/othervm -Xms256m -Xmx256m -XX:NumaGenStressInterval=256k -XX:+UseCompactObjectHeaders
 *      -XX:NumaGenFakeNodes=2 TestFreeing
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertNotNull;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.lang.ref.WeakReference;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

public class TestFreeing {
    private static final Payload[] RING = new Payload[64];

    public static void main(String[] args) throws Exception {
        Holder old = new Holder();
        Heap.fullPause();
        Counters start = Counters.read();

        keepsWhatRootsReach(old);
        freesScatteredEscapes();
        leavesFrozenFramesToPauses();
        assertEquals(0L, start.pausesSince(), "pauses");
    }

    private static byte[] lonePublic(int seed) {
        byte[] bytes = new byte[Cycles.LONE_BYTES];
        bytes[0] = (byte) seed;
        Cycles.sink = bytes;
        Cycles.sink = null;
        return bytes;
    }

    private static void check(int seed, Object lone) {
        assertNotNull(lone, "object " + seed);
        assertEquals((byte) seed, ((byte[]) lone)[0], "contents of object " + seed);
    }

    private static Object holdUntil(CountDownLatch holding, CountDownLatch release)
            throws InterruptedException {
        byte[] held = lonePublic(6);
        Heap.minor();
        holding.countDown();
        release.await();
        return held;
    }

    private static void keepsWhatRootsReach(Holder old) throws Exception {
        byte[] inFrame = lonePublic(1);
        Object[] inPrivateObject = {new Object[] {lonePublic(2)}};
        old.field = lonePublic(3);
        Holder.staticField = lonePublic(4);
        WeakReference<Object> weak = new WeakReference<>(lonePublic(5));
        CountDownLatch holding = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        Future<Object> inBlockedThread = Threads.start(() -> holdUntil(holding, release));
        holding.await();
        int internedHash = System.identityHashCode("x".repeat(Cycles.LONE_BYTES).intern());

        Heap.minor();
        Cycles.await("concurrent_cycles", 2);

        check(1, inFrame);
        check(2, ((Object[]) inPrivateObject[0])[0]);
        check(3, old.field);
        check(4, Holder.staticField);
        check(5, weak.get());
        release.countDown();
        check(6, inBlockedThread.get());
        String interned = "x".repeat(Cycles.LONE_BYTES).intern();
        assertEquals(internedHash, System.identityHashCode(interned), "the string table's entry");
    }

    /** Spoils more chunks than the eden has, which is about 85 MB. */
    private static void freesScatteredEscapes() throws Exception {
        Counters start = Counters.read();
        int seed = 0;
        for (int round = 0; start.growthOf("handed_over_bytes") < 100 * MB; round++) {
            assertLT(round, 100, "rounds");
            for (int i = 0; i < 10_000; i++, seed++) {
                RING[seed % RING.length] = Payload.create(seed);
                Heap.churn(1);
            }
            Cycles.await("concurrent_cycles", 1);
        }
        for (int kept = seed - RING.length; kept < seed; kept++) {
            RING[kept % RING.length].verify(kept);
        }
        // The others were reused, with the few that were still in the ring.
        assertGT(start.growthOf("concurrently_freed_bytes"), 40L * MB, "freed bytes");
    }

    private static void leavesFrozenFramesToPauses() throws Exception {
        CountDownLatch holding = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        FutureTask<Object> task = new FutureTask<>(() -> holdUntil(holding, release));
        Thread.startVirtualThread(task);
        holding.await();
        Cycles.await("abandoned_cycles", 2);
        release.countDown();
        check(6, task.get());
    }
}
