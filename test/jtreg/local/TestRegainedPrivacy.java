// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A pause gives a thread back the holders that only its frames lead to, so that what it
 *      stores in them dies locally
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      TestRegainedPrivacy
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always -Xbatch
 *      -XX:-TieredCompilation -XX:+UseCompactObjectHeaders -XX:NumaGenFakeNodes=2
 *      TestRegainedPrivacy
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:-NumaGenVerify
 *      TestRegainedPrivacy unaided
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

public class TestRegainedPrivacy {
    private static final int SLOTS = 8;
    private static final int BUFFER_BYTES = 2 * KB;

    private interface Ring {
        /** Returns the buffer that has had to make room, or null. */
        byte[] add(int slot, byte[] buffer);
    }

    private static volatile Ring shared;

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            // The ring is older than the thread's first local heap, and no one asks for a pause.
            Ring ring = array();
            use(ring, 512 * MB);
            assertDiesLocally(ring);
            return;
        }
        List<Supplier<Ring>> rings =
                List.of(
                        TestRegainedPrivacy::array,
                        TestRegainedPrivacy::map,
                        TestRegainedPrivacy::deque);
        for (Supplier<Ring> ring : rings) {
            check(ring, Heap::youngPause);
            check(ring, Heap::fullPause);
        }
        Threads.inAnotherThread(TestRegainedPrivacy::collectBeforeWork);
    }

    private static void check(Supplier<Ring> rings, Runnable pause) {
        Ring ring = rings.get();
        shared = ring;
        shared = null;
        use(ring, 8 * MB);
        Counters start = Counters.read();
        pause.run();
        assertGT(start.growthOf("regained_bytes"), 0L, "bytes regained");
        assertDiesLocally(ring);
    }

    /** Only a full pause could ever give the ring back, so this one has to. */
    private static Object collectBeforeWork() {
        Ring ring = array();
        System.gc();
        assertDiesLocally(ring);
        return null;
    }

    private static void assertDiesLocally(Ring ring) {
        Counters start = Counters.read();
        use(ring, 64 * MB);
        assertGT(
                start.growthOf("died_locally_bytes"), 56L * MB, "bytes of 64 MB that died locally");
    }

    private static void use(Ring ring, int bytes) {
        for (int i = 0; i < bytes / BUFFER_BYTES; i++) {
            byte[] buffer = new byte[BUFFER_BYTES];
            buffer[0] = (byte) i;
            byte[] oldest = ring.add(i % SLOTS, buffer);
            if (oldest != null) {
                assertEquals((byte) (i - SLOTS), oldest[0], "a buffer's mark");
            }
        }
    }

    private static Ring array() {
        byte[][] array = new byte[SLOTS][];
        return (slot, buffer) -> {
            byte[] oldest = array[slot];
            array[slot] = buffer;
            return oldest;
        };
    }

    private static Ring map() {
        Map<Integer, byte[]> map = new HashMap<>();
        return map::put;
    }

    private static Ring deque() {
        Deque<byte[]> deque = new ArrayDeque<>();
        return (_, buffer) -> {
            deque.addLast(buffer);
            return deque.size() > SLOTS ? deque.removeFirst() : null;
        };
    }
}
