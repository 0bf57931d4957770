// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Large objects are born private: they keep private objects alive and their owner
 *      frees them
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always TestLargePrivateObjects
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertNotEquals;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Publication;
import numagen.testlib.Threads;

public class TestLargePrivateObjects {
    private static final int LENGTH = 50 * KB;

    private static Object[] shared;

    public static void main(String[] args) throws Exception {
        Heap.youngPause();
        Counters start = Counters.read();
        for (int i = 0; i < 400; i++) {
            byte[] garbage = new byte[MB / 2 + i];
            assertEquals((byte) 0, garbage[MB / 4]++, "recycled memory is zeroed");
        }
        assertEquals(0L, start.pausesSince(), "pauses for garbage of three times the heap");

        Object[] array = new Object[LENGTH];
        array[LENGTH - 1] = Payload.create(1);
        long address = Heap.addressOf(array);
        long payloadAddress = Heap.addressOf(array[LENGTH - 1]);
        Heap.minor();
        assertEquals(address, Heap.addressOf(array), "a large object stays in place");
        assertNotEquals(payloadAddress, Heap.addressOf(array[LENGTH - 1]), "its contents move");

        Counters beforeStore = Counters.read();
        shared = array;
        Publication.assertHappenedSince(beforeStore, 1 + Payload.OBJECTS);
        Heap.minor();
        Threads.inAnotherThread(() -> (Payload) shared[LENGTH - 1]).verify(1);
    }
}
